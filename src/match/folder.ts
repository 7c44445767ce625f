import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lockFolder } from "../host/folder-lock.ts";
import { MIB } from "../host/memory-budget.ts";
import { dashed } from "../host/option-readers.ts";
import type { MatchLine } from "../records/match-line.ts";
import { Journal } from "./journal.ts";
import type { Hypotheses } from "./statistics.ts";
import type { Conditions, Entrant, PlayedGame } from "./task.ts";

const SETTINGS_VERSION = 1;
export const BUILT_IN = "built-in";

/** All that decides which games are played, and how. Times are milliseconds and memory is bytes. */
export interface Settings extends Conditions {
  readonly engines: readonly (Entrant & { readonly command: string | readonly string[] })[];
  readonly games: number;
  readonly gauntlet: boolean;
  readonly sprt: Hypotheses | null;
  /** A hash of the user's openings, or `BUILT_IN`. */
  readonly openings: string;
}

interface Stored {
  readonly version: number;
  readonly settings: Settings;
  /** Kept so that a newer Pentad, with other openings of its own, can finish the match. */
  readonly builtInOpenings?: readonly string[];
}

/** The files of a match, held by one runner at a time. */
export class MatchFolder {
  readonly journal: Journal;
  readonly reportPath: string;
  readonly close: () => void;
  private readonly path: string;
  private readonly settingsPath: string;
  private readonly stored: Stored | undefined;

  /** Throws, with nothing changed, if the folder holds a match with other settings. */
  constructor(path: string, settings: Settings, mayExtend: boolean) {
    this.path = path;
    this.settingsPath = join(path, "match.json");
    this.reportPath = join(path, "report.html");
    const journalPath = join(path, "games.jsonl");
    this.journal = new Journal(journalPath);
    try {
      mkdirSync(path, { recursive: true });
    } catch (error) {
      throw new Error(`cannot make the folder ${path}: ${(error as Error).message}`, { cause: error });
    }
    this.stored = existsSync(this.settingsPath) ? readStored(this.settingsPath) : undefined;
    if (this.stored) checkSame(this.stored.settings, settings, mayExtend, path);
    else if (existsSync(journalPath)) throw new Error(`${path} has games but no match.json; choose another folder`);
    this.close = lockFolder(path, "a match");
  }

  get builtInOpenings(): readonly string[] | undefined {
    return this.stored?.builtInOpenings;
  }

  /** Passes on the games so far, and saves the settings. If a game cannot be read, it throws and changes nothing. */
  resume(settings: Settings, builtInOpenings: readonly string[] | undefined, onGame: (line: MatchLine) => void): void {
    // A new journal must not be there before its settings are.
    if (!this.stored) this.saveSettings(settings, builtInOpenings);
    this.journal.recover(onGame);
    if (this.stored) this.saveSettings(settings, builtInOpenings);
  }

  private saveSettings(settings: Settings, builtInOpenings: readonly string[] | undefined): void {
    const stored: Stored = { version: SETTINGS_VERSION, settings, builtInOpenings };
    writeFileSync(`${this.settingsPath}.new`, `${JSON.stringify(stored, null, 2)}\n`, { flush: true });
    renameSync(`${this.settingsPath}.new`, this.settingsPath);
  }

  /** Returns the path of the log, if there is one. */
  record({ line, log }: PlayedGame): string | undefined {
    if (log === undefined) {
      this.journal.append(line);
      return undefined;
    }
    const name = `logs/game-${line.game}.txt`;
    mkdirSync(join(this.path, "logs"), { recursive: true });
    writeFileSync(join(this.path, name), log);
    this.journal.append({ ...line, log: name });
    return join(this.path, name);
  }
}

function readStored(path: string): Stored {
  let stored: Partial<Stored> | null;
  try {
    stored = JSON.parse(readFileSync(path, "utf8").trim());
  } catch (error) {
    throw new Error(`cannot read ${path}: ${(error as Error).message}`, { cause: error });
  }
  if (Number(stored?.version) > SETTINGS_VERSION) {
    throw new Error(`${path} is in format version ${stored?.version}, which needs a newer Pentad`);
  }
  const isListOf = (type: string, list: unknown): boolean =>
    Array.isArray(list) && list.length > 0 && list.every((each) => each !== null && typeof each === type);
  const isSound =
    stored?.version === SETTINGS_VERSION &&
    isListOf("object", stored.settings?.engines) &&
    (stored.settings?.openings !== BUILT_IN || isListOf("string", stored.builtInOpenings));
  if (!isSound) throw new Error(`${path} is not the settings of a match`);
  return stored as Stored;
}

function checkSame(before: Settings, now: Settings, mayExtend: boolean, folder: string): void {
  const isLonger = now.games >= before.games;
  const extended = isLonger ? { ...before, games: now.games, sprt: now.sprt } : before;
  const changes = differences(mayExtend ? extended : before, now);
  if (changes.length === 0) return;
  const remedy = differences(extended, now).length === 0 ? "add --extend to play on" : "choose another folder";
  throw new Error(`${folder} holds a match with different settings (${changes.join("; ")}): ${remedy}`);
}

function differences({ engines: before, ...restBefore }: Settings, { engines: now, ...rest }: Settings): string[] {
  const changed = (old: object, current: object, prefix = ""): string[] =>
    Object.entries(current).flatMap(([key, value]) => {
      const [was, is] = [shown(key, Reflect.get(old, key)), shown(key, value)];
      if (was === is) return [];
      return key === "openings" ? "the openings differ" : `${prefix}${dashed(key)} was ${was}, not ${is}`;
    });
  if (before.length !== now.length) return [`it had ${before.length} engines, not ${now.length}`];
  const ofEngines = now.flatMap((engine, index) => changed(before[index], engine, `engine ${index + 1}: `));
  return [...changed(restBefore, rest), ...ofEngines];
}

/** In the units that the user typed. */
function shown(key: string, value: unknown): string {
  if (typeof value !== "number") return JSON.stringify(value);
  return String(value / (key === "memory" ? MIB : /Time$|tolerance/.test(key) ? 1000 : 1));
}
