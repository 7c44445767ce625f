import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { MIB } from "../../host/memory-budget.ts";
import type { Reason } from "../../records/match-line.ts";
import { LineSplitter, OVERLONG, type SplitLine } from "../../wire/line-splitter.ts";
import { guard, release } from "./guardian.ts";
import type { Launch } from "./launch.ts";
import { Transcript, withoutControls } from "./transcript.ts";
import { inspectTree, killTree } from "./tree.ts";

/** More than this between two requests, on stdout and stderr together, is a flood. */
const FLOOD_BYTES = 16 * MIB;
const FLOOD_LINES = 100_000;

/** As long as Gomocup's judge waits after END. */
const END_GRACE_MS = 500;
/** A dead engine's last words may still be in its pipes, which a stray child can hold open for ever. */
const LAST_WORDS_MS = 250;
const MAX_TIMER_MS = 2 ** 31 - 1;
const MAX_REMARK = 120;

const IS_WINDOWS = process.platform === "win32";

/** Something that an engine did, and loses the game for. */
export class Fault extends Error {
  override readonly name = "Fault";
  readonly reason: Extract<Reason, "time" | "memory" | "crash" | "illegal">;

  constructor(reason: Fault["reason"], message: string) {
    super(message);
    this.reason = reason;
  }
}

export interface Question<Answer> {
  readonly lines: readonly string[];
  /** What is awaited, for a message: "move". */
  readonly awaited: string;
  /** Milliseconds; may be `Infinity`. */
  readonly within: number;
  /** Called for each line but MESSAGE and DEBUG, until it returns an answer or throws a `Fault`. */
  readonly read: (line: string) => Answer | undefined;
}

export interface Answered<Answer> {
  readonly answer: Answer;
  /** Milliseconds from the question. */
  readonly time: number;
}

interface Listener {
  hear(line: string): void;
  fail(fault: Fault): void;
}

/** A running engine: lines in, lines out, and an end that leaves nothing behind. */
export class BrainProcess {
  readonly name: string;
  /** Where the exchange is noted. The two players of a game share one. */
  transcript: Transcript;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly pid: number;
  private readonly exited: Promise<void>;
  private listener: Listener | undefined;
  private fault: Fault | undefined;
  private lastComplaint: string | undefined;
  private descendants: readonly number[] = [];
  private bytesHeard = 0;
  private linesHeard = 0;
  private hasExited = false;

  /** Rejects with a plain `Error` if the system cannot run the program: that is not a way to lose a game. */
  static async launch(name: string, launch: Launch, transcript = new Transcript()): Promise<BrainProcess> {
    const { program, args, cwd } = launch;
    try {
      // In a group or console of its own, so that Ctrl-C reaches only us, and is not taken for a crash.
      const child = spawn(program, args, { cwd, detached: !IS_WINDOWS, windowsHide: true });
      if (child.pid === undefined) throw (await once(child, "error"))[0];
      return new BrainProcess(name, child, child.pid, transcript);
    } catch (error) {
      throw new Error(`cannot start ${program}: ${causeOf(error as NodeJS.ErrnoException, launch)}`, { cause: error });
    }
  }

  private constructor(name: string, child: ChildProcessWithoutNullStreams, pid: number, transcript: Transcript) {
    this.name = name;
    this.child = child;
    this.pid = pid;
    this.transcript = transcript;
    guard(pid);
    this.listenTo(child.stdout, (line) => this.hear(line));
    this.listenTo(child.stderr, (line) => this.hearComplaint(line));
    // A broken pipe is followed by an exit or by silence, and either says more.
    child.stdin.on("error", () => {});
    this.exited = new Promise((resolve) => {
      child.once("exit", (code, signal) => void this.afterExit(code, signal).then(resolve));
    });
  }

  get isAlive(): boolean {
    return !this.hasExited && this.fault === undefined;
  }

  send(lines: readonly string[]): void {
    for (const line of lines) this.transcript.add(this.name, "<", line);
    const end = IS_WINDOWS ? "\r\n" : "\n";
    if (lines.length > 0) this.child.stdin.write(lines.join(end) + end);
  }

  /** Rejects with a `Fault` if the engine is late, ends or floods. Lines that come between questions are only noted. */
  ask<Answer>({ lines, awaited, within, read }: Question<Answer>): Promise<Answered<Answer>> {
    return new Promise((resolve, reject) => {
      if (this.fault) return reject(this.fault);
      let strayLine: string | undefined;
      const late = (): Fault => {
        const instead = strayLine === undefined ? "" : `; its last line was ${remark(strayLine)}`;
        return new Fault("time", `gave no ${awaited} within ${Math.round(within) / 1000} s${instead}`);
      };
      const finish = (): void => {
        clearTimeout(timer);
        this.listener = undefined;
      };
      const fail = (error: unknown): void => {
        finish();
        reject(error);
      };
      const hear = (line: string): void => {
        const time = performance.now() - askedAt;
        try {
          const answer = read(line);
          if (answer === undefined) strayLine = line;
          else if (time > within) fail(late());
          else {
            finish();
            resolve({ answer, time });
          }
        } catch (error) {
          fail(error);
        }
      };
      const timer = within < MAX_TIMER_MS ? setTimeout(() => fail(late()), Math.ceil(within) + 1) : undefined;
      this.listener = { hear, fail };
      this.bytesHeard = 0;
      this.linesHeard = 0;
      const askedAt = performance.now();
      this.send(lines);
    });
  }

  /** Resident bytes, with its children's where the system tells; `undefined` if it tells nothing. */
  async measureMemory(): Promise<number | undefined> {
    const { pids, bytes } = await inspectTree(this.pid);
    if (this.hasExited) return bytes;
    this.descendants = pids.slice(1);
    guard(this.pid, this.descendants);
    return bytes;
  }

  /** Says END, and kills whatever is left after a moment. */
  async end(): Promise<void> {
    if (this.isAlive) {
      await this.findDescendants();
      this.send(["END"]);
      this.child.stdin.end();
      await within(END_GRACE_MS, this.exited);
    }
    await this.kill();
  }

  async kill(): Promise<void> {
    await this.findDescendants();
    if (!this.hasExited) killTree(this.pid, this.descendants);
    await this.exited;
  }

  /** Notes its children, so that they are killed with it even if they have left its group. */
  async findDescendants(): Promise<void> {
    if (!this.hasExited && !IS_WINDOWS) await this.measureMemory();
  }

  private listenTo(stream: NodeJS.ReadableStream, onLine: (line: string) => void): void {
    const splitter = new LineSplitter();
    const pass = (lines: readonly SplitLine[]): void => {
      this.linesHeard += lines.length;
      for (const line of lines) onLine(line === OVERLONG ? "(a line too long to keep)" : line);
    };
    stream.on("data", (chunk: Buffer) => {
      if (this.fault) return;
      this.bytesHeard += chunk.length;
      pass(splitter.push(chunk));
      if (this.bytesHeard <= FLOOD_BYTES && this.linesHeard <= FLOOD_LINES) return;
      this.fail(new Fault("crash", `flooded its output with over ${FLOOD_BYTES / MIB} MiB or ${FLOOD_LINES} lines`));
      void this.kill();
    });
    stream.on("end", () => pass(splitter.flush()));
    stream.on("error", () => {});
  }

  private hear(line: string): void {
    this.transcript.add(this.name, ">", line);
    if (!/^(MESSAGE|DEBUG)\b/i.test(line)) this.listener?.hear(line);
  }

  private hearComplaint(line: string): void {
    this.transcript.add(this.name, "!", line);
    this.lastComplaint = line;
  }

  private async afterExit(code: number | null, signal: NodeJS.Signals | null): Promise<void> {
    this.hasExited = true;
    // On Windows a dead process has no tree, and its number may already be another's.
    if (!IS_WINDOWS) killTree(this.pid, this.descendants);
    release(this.pid);
    const { stdout, stderr } = this.child;
    const open = [stdout, stderr].filter((stream) => !stream.closed);
    await within(LAST_WORDS_MS, Promise.allSettled(open.map((stream) => once(stream, "close"))));
    for (const stream of open) stream.destroy();
    const ending = signal ? `was ended by ${signal}` : `exited with code ${code}`;
    const lastWords = this.lastComplaint === undefined ? "" : `; its stderr ended with ${remark(this.lastComplaint)}`;
    this.fail(new Fault("crash", ending + lastWords));
  }

  private fail(fault: Fault): void {
    this.fault ??= fault;
    this.listener?.fail(this.fault);
  }
}

/** An engine's line, fit to stand in a message. */
export function remark(line: string): string {
  return `"${withoutControls(line.slice(0, MAX_REMARK))}${line.length > MAX_REMARK ? "..." : ""}"`;
}

function causeOf({ code, message }: NodeJS.ErrnoException, { program, cwd }: Launch): string {
  if (IS_WINDOWS && /\.(bat|cmd)$/i.test(program)) return 'a batch file needs "cmd /c" before it';
  if (code === "EACCES") return "it is not executable (a script needs its interpreter before it, or chmod +x)";
  if (code !== "ENOENT") return message;
  if (!existsSync(program)) return "there is no such program";
  return cwd === undefined || existsSync(cwd) ? "its interpreter is missing" : `there is no folder ${cwd}`;
}

/** Waits for a promise, but only so long. */
function within(milliseconds: number, promise: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    void promise.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
