// A manager may suspend or kill a bot at any moment, so there is no lock. No file is ever changed: a writer adds one
// that holds all it has read, and only then removes those. Two writers at once leave two files, and lose nothing.
import { access, constants, mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Lesson } from "../engine/lessons.ts";
import { formatPoint, parseMoves } from "../game/notation.ts";
import type { Point } from "../game/point.ts";
import { decodeText } from "../records/encoding.ts";
import { tidyText } from "../records/lines.ts";
import { withoutRepeats } from "./without-repeats.ts";

export const STORE_FOLDER = "pentad-lessons";
const VERSION = 1;
const HEADER = /^\s*pentad lessons (\d+)[ \t]*$/im;
const LESSON = /^[0-9a-f]{12} [a-z][1-9]\d?$/;
const FINISHED = ".lessons";
const UNFINISHED = ".part";

/** A file of them is under 280 KiB, which leaves room in 8 MiB for many writers at once. */
export const MAX_LESSONS = 16_384;
const MAX_FILE_BYTES = 2 ** 20;
/** Unfinished files that are older, or beyond the newest few, were left by a killed writer. */
const ABANDONED_MS = 60_000;
const MAX_UNFINISHED = 8;
const READ_ATTEMPTS = 5;

interface Contents {
  /** Oldest first. */
  readonly lines: string[];
  /** The files that a new one with these lines would replace. */
  readonly spent: string[];
}

/** The lessons in a manager's folder. Nothing here rejects: a fault is a warning, and play goes on from memory. */
export class LessonStore {
  private readonly folder: string;
  private readonly warn: (text: string) => void;
  /** One string, which is far smaller than a map and quick enough to scan. */
  private known = "";
  private unsaved: string[] = [];
  private work: Promise<void> | undefined;

  constructor(managersFolder: string, warn: (text: string) => void) {
    this.folder = join(managersFolder, STORE_FOLDER);
    this.warn = withoutRepeats(warn);
  }

  /** The reading and writing under way, if any. */
  get pending(): Promise<void> | undefined {
    return this.work;
  }

  /** Reads what is there now, in the background. */
  refresh(): void {
    this.enqueue(async () => {
      this.known = (await this.read()).lines.join("\n");
      await unlessMissing(access(this.folder, constants.W_OK));
    });
  }

  recall(key: string): Point[] {
    const lines = `${this.known}\n${this.unsaved.join("\n")}`.matchAll(new RegExp(`${key} (\\w+)`, "g"));
    return Array.from(lines, ([, move]) => parseMoves(move)[0]);
  }

  /** Saves it in the background. Returns whether it is new. */
  add({ key, move }: Lesson): boolean {
    if (this.recall(key).map(formatPoint).includes(formatPoint(move))) return false;
    this.unsaved.push(`${key} ${formatPoint(move)}`);
    this.enqueue(() => this.save());
    return true;
  }

  private enqueue(task: () => Promise<void>): void {
    const work = (this.work ?? Promise.resolve())
      .then(task)
      .catch(({ code, message }: NodeJS.ErrnoException) => {
        this.warn(`cannot keep lessons (${code ?? message}) in ${this.folder}`);
      })
      .then(() => {
        if (this.work === work) this.work = undefined;
      });
    this.work = work;
  }

  private async save(): Promise<void> {
    const added = [...this.unsaved];
    if (added.length === 0) return;
    await mkdir(this.folder, { recursive: true });
    const { lines, spent } = await this.read();
    const kept = [...new Set([...lines, ...added])].slice(-MAX_LESSONS).join("\n");
    const path = join(this.folder, `${Date.now()}-${Math.random().toString(36).slice(2, 10)}`);
    await this.remove(abandonedAmong(await readdir(this.folder)));
    await writeFile(path + UNFINISHED, `pentad lessons ${VERSION}\n${kept}\n`, { flag: "wx" });
    await rename(path + UNFINISHED, path + FINISHED);
    this.known = kept;
    this.unsaved = this.unsaved.slice(added.length);
    await this.remove(spent);
  }

  /** Windows cannot remove a file that another bot is reading. The next writer will. */
  private async remove(names: readonly string[]): Promise<void> {
    await Promise.allSettled(names.map((name) => rm(join(this.folder, name))));
  }

  private async read(): Promise<Contents> {
    const lines = new Set<string>();
    const spent: string[] = [];
    const seen = new Set<string>();
    // A file that has gone since the listing has a successor, which the next listing shows.
    for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
      const listed = (await unlessMissing(readdir(this.folder))) ?? [];
      const names = listed.filter((name) => name.endsWith(FINISHED) && !seen.has(name)).sort();
      if (names.length === 0) break;
      for (const name of names) {
        seen.add(name);
        const found = await unlessMissing(this.readLines(name));
        for (const line of found ?? []) lines.add(line);
        if (found) spent.push(name);
      }
    }
    return { lines: [...lines].slice(-MAX_LESSONS), spent };
  }

  /** What is sound in a file; `undefined` if it must be left alone. */
  private async readLines(name: string): Promise<string[] | undefined> {
    const path = join(this.folder, name);
    const file = await stat(path);
    if (!file.isFile() || file.size > MAX_FILE_BYTES) {
      this.warn(`${name} in ${STORE_FOLDER} is not a file of at most 1 MiB; it is left alone`);
      return undefined;
    }
    const text = tidyText(decodeText(await readFile(path)));
    const version = Number(text.match(HEADER)?.[1]);
    if (version > VERSION) {
      this.warn(`${name} in ${STORE_FOLDER} has version ${version}, from a newer Pentad; it is left alone`);
      return undefined;
    }
    const lines =
      text
        .replace(HEADER, "")
        .toLowerCase()
        .match(/\S(.*\S)?/g) ?? [];
    const sound = lines.filter((line) => LESSON.test(line));
    if (version !== VERSION || sound.length < lines.length) {
      this.warn(`${name} in ${STORE_FOLDER} is damaged; ${sound.length} of its lessons are kept`);
    }
    return sound;
  }
}

/** A name starts with the time at which its file was begun. */
function abandonedAmong(names: readonly string[]): string[] {
  const newestFirst = names
    .filter((name) => name.endsWith(UNFINISHED))
    .sort()
    .reverse();
  return newestFirst.filter(
    (name, index) => index >= MAX_UNFINISHED || Date.now() - Number.parseInt(name, 10) > ABANDONED_MS,
  );
}

function unlessMissing<Value>(attempt: Promise<Value>): Promise<Value | undefined> {
  return attempt.catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return undefined;
    throw error;
  });
}
