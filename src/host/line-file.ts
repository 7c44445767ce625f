import { appendFileSync, closeSync, existsSync, openSync, readSync, truncateSync } from "node:fs";
import { MAX_LINE_LENGTH } from "../records/limits.ts";
import { RecordError } from "../records/record-error.ts";

const LF = 0x0a;

interface RawLine {
  readonly text: string;
  readonly number: number;
  readonly offset: number;
  readonly isEnded: boolean;
}

/** A file that grows by one line of JSON at a time, so a kill can cost at most the end of the last one. */
export class LineFile {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  /**
   * Passes on each line so far, then cuts off a torn last one. A `SyntaxError` or `RangeError` from `onLine` becomes a
   * `RecordError`, and the file is left as it is.
   */
  recover(onLine: (text: string, offset: number) => void): void {
    let last: RawLine | undefined;
    const take = ({ text, number, offset }: RawLine): void => {
      try {
        onLine(text, offset);
      } catch (error) {
        const isDamage = error instanceof SyntaxError || error instanceof RangeError;
        throw isDamage ? new RecordError(error.message, number, this.path) : error;
      }
    };
    for (const line of this.lines()) {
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

  /** From the line that starts at byte `offset`, one at a time, however long the file is. */
  *lines(offset = 0): Generator<RawLine, void> {
    if (!existsSync(this.path)) return;
    const descriptor = openSync(this.path, "r");
    const buffer = Buffer.alloc(MAX_LINE_LENGTH);
    try {
      let number = 0;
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
