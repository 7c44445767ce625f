import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { MIB } from "../../host/memory-budget.ts";
import { guard, release } from "../process/guardian.ts";
import type { Launch } from "../process/launch.ts";
import { inspectTree, killTree } from "../process/tree.ts";

const FLOOD_BYTES = 4 * MIB;
const MAX_COMPLAINT = 2000;
/** A stray child can hold a dead bot's pipes open for ever. */
const LAST_WORDS_MS = 250;

const IS_WINDOWS = process.platform === "win32";

/** A line just as it came: managers differ over the very details that a referee smooths away. */
export interface RawLine {
  /** Without its ending, but not trimmed. */
  readonly text: string;
  readonly ending: string;
  readonly fromStderr: boolean;
  /** Milliseconds between its first byte and its last, if it came in pieces. */
  readonly splitBy?: number;
}

export interface Ears {
  readonly lineEnding: RegExp;
  /** Whether stderr is mixed into the replies. */
  readonly hearsStderr: boolean;
}

/** The bot under test. */
export class Subject {
  /** Output that no line ending has followed yet. */
  unfinished = "";
  /** The end of its stderr. */
  complaints = "";
  /** How it ended, once it has and all its output is in. */
  ending: string | undefined;
  hasFlooded = false;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly pid: number;
  private readonly ears: Ears;
  private readonly ended: Promise<void>;
  private readonly lines: RawLine[] = [];
  private linesTaken = 0;
  private unfinishedSince = 0;
  private bytesHeard = 0;
  private descendants: readonly number[] = [];
  private hasExited = false;
  private wake: (() => void) | undefined;

  static async launch({ program, args, cwd }: Launch, ears: Ears): Promise<Subject> {
    const child = spawn(program, args, { cwd, detached: !IS_WINDOWS, windowsHide: true });
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    return new Subject(child, child.pid, ears);
  }

  private constructor(child: ChildProcessWithoutNullStreams, pid: number, ears: Ears) {
    this.child = child;
    this.pid = pid;
    this.ears = ears;
    guard(pid);
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => this.admit(chunk) && this.hear(chunk));
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => this.admit(chunk) && this.hearComplaint(chunk));
    this.ended = this.awaitEnd();
  }

  write(text: string): void {
    this.child.stdin.write(text);
  }

  closeInput(): void {
    this.child.stdin.end();
  }

  /** `undefined` if none has come by the deadline, or none ever will. */
  async nextLine(deadline: number): Promise<RawLine | undefined> {
    await this.waitUntil(() => this.linesTaken < this.lines.length || this.hasFlooded, deadline);
    return this.linesTaken < this.lines.length && !this.hasFlooded ? this.lines[this.linesTaken++] : undefined;
  }

  async exitsBy(deadline: number): Promise<boolean> {
    await this.waitUntil(() => false, deadline);
    return this.hasExited;
  }

  async measureMemory(): Promise<number | undefined> {
    if (this.hasExited) return undefined;
    const { pids, bytes } = await inspectTree(this.pid);
    this.descendants = pids.slice(1);
    return bytes;
  }

  /** Freezes the bot for a moment, where the system has a signal for it. */
  async suspendFor(milliseconds: number): Promise<void> {
    if (IS_WINDOWS) return;
    this.child.kill("SIGSTOP");
    await this.exitsBy(performance.now() + milliseconds);
    this.child.kill("SIGCONT");
  }

  async kill(): Promise<void> {
    if (!IS_WINDOWS) await this.measureMemory();
    if (!this.hasExited) killTree(this.pid, this.descendants);
    await this.ended;
  }

  private async waitUntil(holds: () => boolean, deadline: number): Promise<void> {
    while (!holds() && this.ending === undefined && performance.now() < deadline) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, deadline - performance.now());
      });
      clearTimeout(timer);
    }
  }

  private admit(chunk: string): boolean {
    this.bytesHeard += chunk.length;
    this.hasFlooded = this.bytesHeard > FLOOD_BYTES;
    if (this.hasFlooded) for (const stream of [this.child.stdout, this.child.stderr]) stream.pause();
    this.wake?.();
    return !this.hasFlooded;
  }

  private hear(chunk: string): void {
    const now = performance.now();
    let splitBy = this.unfinished === "" ? undefined : now - this.unfinishedSince;
    const pieces = (this.unfinished + chunk).split(new RegExp(`(${this.ears.lineEnding.source})`));
    for (let at = 0; at + 1 < pieces.length; at += 2) {
      this.lines.push({ text: pieces[at], ending: pieces[at + 1], fromStderr: false, splitBy });
      splitBy = undefined;
    }
    if (splitBy === undefined) this.unfinishedSince = now;
    this.unfinished = pieces[pieces.length - 1];
  }

  private hearComplaint(chunk: string): void {
    this.complaints = (this.complaints + chunk).slice(-MAX_COMPLAINT);
    if (!this.ears.hearsStderr) return;
    for (const text of chunk.match(/[^\r\n]+/g) ?? []) this.lines.push({ text, ending: "\n", fromStderr: true });
  }

  private async awaitEnd(): Promise<void> {
    const closed = once(this.child, "close");
    const [code, signal] = await once(this.child, "exit");
    this.hasExited = true;
    // On Windows a dead process has no tree, and its number may already be another's.
    if (!IS_WINDOWS) killTree(this.pid, this.descendants);
    release(this.pid);
    const timer = setTimeout(() => {
      for (const stream of [this.child.stdout, this.child.stderr]) stream.destroy();
    }, LAST_WORDS_MS);
    await closed;
    clearTimeout(timer);
    this.ending = signal ? `was ended by ${signal}` : `exited with code ${code}`;
    this.wake?.();
  }
}
