import { type Colour, isOnBoard, MAX_SIDE, MIN_SIDE } from "../game/board.ts";
import { parseMoves } from "../game/notation.ts";
import { RULES, type Rule } from "../game/rule.ts";

export const MATCH_LINE_VERSION = 1;

export const RESULTS = ["black", "white", "draw"] as const;
export type Result = Colour | "draw";

/** The first three are the rules' own endings; the last four are the loser's fault. */
export const REASONS = ["five", "foul", "full", "adjudicated", "time", "memory", "crash", "illegal"] as const;
export type Reason = (typeof REASONS)[number];

/** One game of a match, as a line of `games.jsonl` holds it. */
export interface MatchLine {
  readonly version: typeof MATCH_LINE_VERSION;
  /** Its place in the schedule, from 1. Games 1 and 2 share an opening, as do 3 and 4, and so on. */
  readonly game: number;
  readonly size: number;
  readonly rule: Rule;
  readonly black: string;
  readonly white: string;
  /** As `h8i9`. Under Swap2, the three or five stones from which a colour was picked. */
  readonly opening: string;
  /** As `h8i9j10`, with the opening. A foul is in it; a move that was illegal or late is not. */
  readonly moves: string;
  readonly result: Result;
  readonly reason: Reason;
  /** Milliseconds, one for each of `moves`: 0 for a given opening. A reply of several stones counts at its first. */
  readonly times: readonly number[];
  /** Under Swap2, the engine that placed the first three stones. */
  readonly opener?: string;
  /** What the loser did wrong, in words. */
  readonly detail?: string;
  /** The file with the exchange, from the match's folder. */
  readonly log?: string;
}

/** Without its line ending. */
export function formatMatchLine(line: MatchLine): string {
  const { version, game, size, rule, black, white, opening, moves, result, reason, times, opener, detail, log } = line;
  const facts = { version, game, size, rule, black, white, opener, opening, moves };
  return JSON.stringify({ ...facts, result, reason, detail, log, times });
}

/** Checks the form of a line, and does not replay it. Throws a `SyntaxError` that names the fault. */
export function parseMatchLine(text: string): MatchLine {
  const fields = parseObject(text);
  const { version } = fields;
  if (typeof version === "number" && version > MATCH_LINE_VERSION) {
    throw new SyntaxError(`this game is in format version ${version}, which needs a newer Pentad`);
  }
  const expect = (key: keyof MatchLine, what: string, holds: (value: unknown) => boolean): void => {
    if (!holds(fields[key])) throw new SyntaxError(`"${key}" should be ${what}`);
  };
  const expectOneOf = (key: keyof MatchLine, values: readonly unknown[]): void =>
    expect(key, values.join(" or "), (value) => values.includes(value));

  expectOneOf("version", [MATCH_LINE_VERSION]);
  expect("game", "a number from 1 up", isWholeWithin(1, Number.MAX_SAFE_INTEGER));
  expect("size", `a number from ${MIN_SIDE} to ${MAX_SIDE}`, isWholeWithin(MIN_SIDE, MAX_SIDE));
  expectOneOf("rule", RULES);
  for (const key of ["black", "white", "opening", "moves"] as const) expect(key, "text", isText);
  expectOneOf("result", RESULTS);
  expectOneOf("reason", REASONS);
  expect("times", "a list of milliseconds", (value) => Array.isArray(value) && value.every(isTime));
  for (const key of ["opener", "detail", "log"] as const) {
    expect(key, "text", (value) => value === undefined || isText(value));
  }

  const line = fields as unknown as MatchLine;
  const moves = parseMoves(line.moves);
  const board = { width: line.size, height: line.size };
  expect("moves", `on a ${line.size}x${line.size} board`, () => moves.every((move) => isOnBoard(board, move)));
  expect("opening", 'the start of "moves"', () => line.moves.startsWith(line.opening));
  expect("times", "as long as the game", () => line.times.length === moves.length);
  return line;
}

function parseObject(text: string): Readonly<Record<string, unknown>> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new SyntaxError("this is not a whole line of JSON");
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new SyntaxError("a game should be a JSON object");
  }
  return value as Record<string, unknown>;
}

function isText(value: unknown): boolean {
  return typeof value === "string";
}

function isTime(value: unknown): boolean {
  return typeof value === "number" && value >= 0;
}

function isWholeWithin(least: number, most: number): (value: unknown) => boolean {
  return (value) => typeof value === "number" && Number.isInteger(value) && value >= least && value <= most;
}
