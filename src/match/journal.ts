import { appendFileSync } from "node:fs";
import { LineFile } from "../host/line-file.ts";
import { formatMatchLine, type MatchLine, parseMatchLine } from "../records/match-line.ts";

/** `games.jsonl`: a line is added as each game ends. */
export class Journal {
  private readonly file: LineFile;

  constructor(path: string) {
    this.file = new LineFile(path);
  }

  append(line: MatchLine): void {
    appendFileSync(this.file.path, `${formatMatchLine(line)}\n`);
  }

  /**
   * Passes on each game so far, then cuts off a torn last line. Any other damage, or a `RangeError` from `onGame`,
   * becomes a `RecordError`, and the file is left as it is.
   */
  recover(onGame: (line: MatchLine) => void): void {
    this.file.recover((text) => onGame(parseMatchLine(text)));
  }

  /** In the order in which they ended, and one at a time, however long the file is. */
  *games(): Generator<MatchLine, void> {
    for (const { text } of this.file.lines()) yield parseMatchLine(text);
  }
}
