/** What is wrong with a file, as `openings.txt:7: 9,-12 is off a 15x15 board`. */
export class RecordError extends Error {
  override readonly name = "RecordError";
  /** The message without its place. */
  readonly problem: string;
  /** From 1. A binary file has no lines. */
  readonly line: number | undefined;
  readonly fileName: string | undefined;

  constructor(problem: string, line?: number, fileName?: string) {
    super(located(problem, line, fileName));
    this.problem = problem;
    this.line = line;
    this.fileName = fileName;
  }
}

export function located(problem: string, line?: number, fileName?: string): string {
  if (fileName === undefined) return line === undefined ? problem : `line ${line}: ${problem}`;
  return `${fileName}${line === undefined ? "" : `:${line}`}: ${problem}`;
}

/** Runs a reader, and adds the file's name to what it finds wrong. */
export function inFile<T>(fileName: string | undefined, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw withFileName(error, fileName);
  }
}

export function withFileName(error: unknown, fileName: string | undefined): unknown {
  return error instanceof RecordError ? new RecordError(error.problem, error.line, fileName) : error;
}

const MAX_EXCERPT = 24;

/** A file's own text, made short and harmless enough to show on a terminal. */
export function excerpt(text: string): string {
  return `"${harmless(text.slice(0, MAX_EXCERPT))}${text.length > MAX_EXCERPT ? "..." : ""}"`;
}

/** A parser's `SyntaxError`, which may quote the file, as a fault of this line. Any other error stays as it is. */
export function atLine(error: unknown, line: number): unknown {
  return error instanceof SyntaxError ? new RecordError(harmless(error.message), line) : error;
}

function harmless(text: string): string {
  return text.replace(/\s/g, " ").replace(/\p{C}/gu, "?");
}
