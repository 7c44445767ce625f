export const MAX_LINE_BYTES = 64 * 1024;

/** Stands for a line that was over the limit, and so was not kept. */
export const OVERLONG: unique symbol = Symbol("overlong line");

export type SplitLine = string | typeof OVERLONG;

const LF = 0x0a;
const CR = 0x0d;

/** Cuts bytes into trimmed lines at LF, CR or both, in fixed memory. Blank lines are dropped. */
export class LineSplitter {
  private readonly line: Uint8Array;
  private readonly decoder = new TextDecoder();
  /** Goes on counting past the end of `line`. */
  private length = 0;

  constructor(maxLineBytes: number = MAX_LINE_BYTES) {
    this.line = new Uint8Array(maxLineBytes);
  }

  /** The lines that this chunk completes. The chunk is not kept. */
  push(chunk: Uint8Array): SplitLine[] {
    const lines: SplitLine[] = [];
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index];
      if (byte === LF || byte === CR) lines.push(...this.flush());
      else if (this.length++ < this.line.length) this.line[this.length - 1] = byte;
    }
    return lines;
  }

  /** The line in hand, if any: input may end without a line ending. */
  flush(): SplitLine[] {
    const { length } = this;
    this.length = 0;
    if (length > this.line.length) return [OVERLONG];
    const text = this.decoder.decode(this.line.subarray(0, length)).trim();
    return text === "" ? [] : [text];
  }
}
