// What passes through the queue. Each side checks what it takes out, as anything may have been put in.
import { Game } from "../../game/game.ts";
import { parseMoves } from "../../game/notation.ts";
import { formatMatchLine, type MatchLine, parseMatchLine } from "../../records/match-line.ts";
import { square } from "../../records/placing.ts";
import { boardSide, MAX_NAME_LENGTH, readOptions, ruleName, wholeNumber } from "../options.ts";
import type { Entrant, GameTask, PlayedGame } from "../task.ts";

export const QUEUE_NAME = "pentad";
export const JOB_VERSION = 1;

export interface GameJob {
  readonly version: typeof JOB_VERSION;
  /** Names one run of one match. */
  readonly run: string;
  readonly task: GameTask;
}

/** A worker's reason for leaving a game to others. */
export interface Refusal {
  readonly refusal: string;
}

/** A running match renews this key, so the games of one that was killed are soon known to be unwanted. */
export function leaseKey(run: string): string {
  return `${QUEUE_NAME}:running:${run}`;
}

type Fields = Readonly<Record<string, unknown>>;

function expecting<Value>(what: string, holds: (value: unknown) => boolean): (value: unknown) => Value {
  return (value) => {
    if (!holds(value)) throw new RangeError(what);
    return value as Value;
  };
}

/** A line break would let the queue send an engine any command it likes. */
const isLine = (value: unknown): value is string => typeof value === "string" && !/[\p{Cc}\p{Zl}\p{Zp}]/u.test(value);
const amount = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const flag = expecting<boolean>("true or false", (value) => typeof value === "boolean");

/** As `readOptions`, but nothing may be left out. */
function readWhole<Whole extends object>(readers: Parameters<typeof readOptions<Whole>>[0], value: unknown): Whole {
  const whole = readOptions<Whole>(readers, Object(value));
  const missing = Object.keys(readers).find((key) => !(key in whole));
  if (missing) throw new Error(`${missing} is missing`);
  return whole;
}

function readEntrant(value: unknown): Entrant {
  const name = expecting<string>("a name", (each) => isLine(each) && each.length <= 2 * MAX_NAME_LENGTH);
  const info = expecting<string[]>("a list of lines", (each) => Array.isArray(each) && each.every(isLine));
  const limits = { turnTime: amount, matchTime: amount, memory: amount, nodes: amount };
  return readWhole<Entrant>({ name, ...limits, info, relaunch: flag }, value);
}

/** Throws if the job is not one that this version can play. */
export function readJob(data: unknown): GameJob {
  const { version, run, task: given } = Object(data) as Fields;
  if (typeof version === "number" && version > JOB_VERSION) {
    throw new Error(`its job format is version ${version}, which needs a newer Pentad`);
  }
  if (version !== JOB_VERSION || !isLine(run)) throw new Error("it is not a game from pentad match");
  const pair = expecting<[unknown, unknown]>("two engines", (each) => Array.isArray(each) && each.length === 2);
  const readers = {
    game: wholeNumber(1, Number.MAX_SAFE_INTEGER),
    size: boardSide,
    rule: ruleName,
    swap2: flag,
    drawAfter: amount,
    tolerance: amount,
    startTime: amount,
    opening: expecting<string>("move text", isLine),
    entrants: (value: unknown): [Entrant, Entrant] => [readEntrant(pair(value)[0]), readEntrant(pair(value)[1])],
  };
  const task = readWhole<GameTask>(readers, given);
  replay(task, task.opening);
  return { version, run, task };
}

/** Throws unless this is a result of the very game that was asked for. */
export function readResult(data: unknown, task: GameTask): PlayedGame {
  const { line: given, log, warning } = Object(data) as Fields;
  // Where a log is kept is not for a worker to say.
  const line = parseMatchLine(formatMatchLine({ ...(Object(given) as MatchLine), log: undefined }));
  const [first, second] = task.entrants.map(({ name }) => name);
  const seats = (black: string, white: string): boolean => line.black === black && line.white === white;
  const isSameGame =
    line.game === task.game &&
    line.size === task.size &&
    line.rule === task.rule &&
    (task.swap2
      ? line.opener === first && (seats(first, second) || seats(second, first))
      : line.opening === task.opening && seats(first, second));
  if (!isSameGame) throw new Error("it is the result of another game");

  const { outcome } = replay(task, line.moves);
  const isRightResult = outcome
    ? line.reason === outcome.reason && line.result === (outcome.winner ?? "draw")
    : !["five", "foul", "full"].includes(line.reason);
  if (!isRightResult) throw new Error("its moves do not give its result");
  const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
  return { line, log: text(log), warning: text(warning) };
}

function replay({ size, rule }: GameTask, moves: string): Game {
  return new Game(square(size), rule, parseMoves(moves));
}
