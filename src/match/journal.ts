import { appendFileSync, closeSync, existsSync, openSync, readSync, truncateSync } from "node:fs";
import { MAX_LINE_LENGTH } from "../records/limits.ts";
import { formatMatchLine, type MatchLine, parseMatchLine } from "../records/match-line.ts";
import { RecordError } from "../records/record-error.ts";

const LF = 0x0a;

interface RawLine {
  readonly text: string;
  readonly number: number;
  readonly offset: number;
  readonly isEnded: boolean;
}

/** `games.jsonl`: a line is added as each game ends, so a kill can cost at most the end of the last one. */
export class Journal {
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  append(line: MatchLine): void {
    appendFileSync(this.path, `${formatMatchLine(line)}\n`);
  }

  /**
   * Passes on each game so far, then cuts off a torn last line. Any other damage, or a `RangeError` from `onGame`,
   * becomes a `RecordError`, and the file is left as it is.
   */
  recover(onGame: (line: MatchLine) => void): void {
    let last: RawLine | undefined;
    const take = ({ text, number }: RawLine): void => {
      try {
        onGame(parseMatchLine(text));
      } catch (error) {
        const isDamage = error instanceof SyntaxError || error instanceof RangeError;
        throw isDamage ? new RecordError(error.message, number, this.path) : error;
      }
    };
    for (const line of this.rawLines()) {
      if (last) take(last);
      last = line;
    }
    if (!last) appendFileSync(this.path, "");
    else if (isTorn(last)) truncateSync(this.path, last.offset);
    else {
      take(last);
      if (!last.isEnded) appendFileSync(this.path, "\n");
    }
  }

  /** In the order in which they ended, and one at a time, however long the file is. */
  *games(): Generator<MatchLine, void> {
    for (const { text } of this.rawLines()) yield parseMatchLine(text);
  }

  private *rawLines(): Generator<RawLine, void> {
    if (!existsSync(this.path)) return;
    const descriptor = openSync(this.path, "r");
    const buffer = Buffer.alloc(MAX_LINE_LENGTH);
    try {
      let [offset, number] = [0, 0];
      for (;;) {
        const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
        if (chunk.length === 0) return;
        const end = chunk.lastIndexOf(LF) + 1 || chunk.length;
        for (let start = 0; start < end; ) {
          const next = chunk.indexOf(LF, start) + 1 || end;
          const text = chunk.toString("utf8", start, next).trim();
          number++;
          if (text !== "") yield { text, number, offset: offset + start, isEnded: chunk[next - 1] === LF };
          start = next;
        }
        offset += end;
      }
    } finally {
      closeSync(descriptor);
    }
  }
}

/** The start of a line, or the zeros that a power cut leaves. A mistyped line, or two run together, must not be lost. */
function isTorn({ text, isEnded }: RawLine): boolean {
  if (!/^[{\0]/.test(text) || /\}\s*\{"version"/.test(text) || (isEnded && text.endsWith("}"))) return false;
  try {
    JSON.parse(text);
    return false;
  } catch {
    return true;
  }
}
