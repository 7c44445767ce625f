import { MAX_LINE_LENGTH } from "./limits.ts";
import { RecordError } from "./record-error.ts";

export interface Line {
  /** From 1, counting the blank ones. */
  readonly number: number;
  /** Trimmed, and never empty. */
  readonly text: string;
}

/** Never between a CR and its LF. */
const PIECE = /.{1,65536}(?:\r?\n)?/gs;

/** With LF for every line ending, and without what editors and `cat` leave behind: BOMs and a closing Ctrl-Z. */
export function tidyText(text: string): string {
  const ended = text.endsWith("\x1a") ? text.slice(0, -1) : text;
  if (!/[\r\ufeff]/.test(ended)) return ended;
  // `replace` holds some 40 bytes for each match until its result is read, and a file can have millions.
  return Array.from(ended.matchAll(PIECE), ([piece]) => tidyPiece(piece)).join("");
}

function tidyPiece(piece: string): string {
  const withLf = ["\r\r\n", "\r\n", "\r"].reduce((text, ending) => text.split(ending).join("\n"), piece);
  return withLf.split("\ufeff").join("");
}

/** The lines of tidy text that are not blank. */
export function* linesOf(text: string): Generator<Line, void> {
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    if (end - start > MAX_LINE_LENGTH) {
      throw new RecordError(`this line is over the limit of ${MAX_LINE_LENGTH} characters`, number);
    }
    const trimmed = text.slice(start, end).trim();
    if (trimmed !== "") yield { number, text: trimmed };
    start = end + 1;
  }
}
