import { MAX_LINE_LENGTH } from "./limits.ts";
import { RecordError } from "./record-error.ts";

export interface Line {
  /** From 1, counting the blank ones. */
  readonly number: number;
  /** Trimmed, and never empty. */
  readonly text: string;
}

/** With LF for every line ending, and without what editors and `cat` leave behind: BOMs and a closing Ctrl-Z. */
export function tidyText(text: string): string {
  const ended = text.endsWith("\x1a") ? text.slice(0, -1) : text;
  return ended.replace(/\r\r?\n|\r/g, "\n").replaceAll("\ufeff", "");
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
