// Going through a game for its mistakes and missed wins.
import type { Colour } from "../game/board.ts";
import { winningRow } from "../game/five.ts";
import { type Point, samePoint } from "../game/point.ts";
import { boardOf, isLegal, type Position, withMove } from "../game/position.ts";
import type { Solution } from "../search/solver/solver.ts";
import type { Line, Score, Thought } from "./thought.ts";
import { winChance } from "./win-chance.ts";

/** A `Brain` and a `Solver`, or an `Engine`, with the limits for one position already chosen. */
export interface Analyst {
  think(position: Position): Thought | Promise<Thought>;
  solve(position: Position): Solution | Promise<Solution>;
}

export type Mark = "mistake" | "blunder" | "missed-win";

/** Its scores are all from the side that made the move. */
export interface ReviewedMove {
  /** From 1. */
  readonly number: number;
  readonly colour: Colour;
  readonly move: Point;
  /** The move that was made, and the play that should follow it. */
  readonly played: Line;
  /** The best line found, which is `played` if there is none better. */
  readonly best: Line;
  readonly mark?: Mark;
}

/** How much of its win chance a move must give up. */
const MISTAKE_LOSS = 0.15;
const BLUNDER_LOSS = 0.3;
/** Walking into a forced loss is a mistake too, unless the chance was already below this. */
const LEAST_HOPE = 0.05;

/**
 * Judges `moves`, played in turn from `start`, one by one; leave the loop to stop it. It ends at a five, a foul or a
 * full board. Throws a `RangeError` at a move that is off the board or on a stone.
 */
export async function* reviewGame(
  analyst: Analyst,
  start: Position,
  moves: readonly Point[],
): AsyncGenerator<ReviewedMove, void> {
  const positions = [start];
  for (const move of moves) {
    const position = positions[positions.length - 1];
    if (endingAt(position, move)) break;
    positions.push(withMove(position, move));
  }
  const searched: Line[] = [];
  const searchAt = async (index: number): Promise<Line> => {
    searched[index] ??= await bestLine(analyst, positions[index]);
    return searched[index];
  };
  // A player may find a win that the search missed, and the move before it is then the one that lost.
  const bestAt = async (index: number): Promise<Line> => {
    const own = await searchAt(index);
    if (own.score.kind !== "estimate" || index + 1 === positions.length) return own;
    const reply = await searchAt(index + 1);
    return reply.score.kind === "loss" ? lineBefore(moves[index], reply) : own;
  };

  for (const [index, move] of moves.slice(0, positions.length).entries()) {
    const position = positions[index];
    const expected = await bestAt(index);
    const played = await lineThrough(position, move, () => bestAt(index + 1));
    const judgement = await judge(analyst, position, played, expected);
    yield { number: index + 1, colour: position.toMove, move, ...judgement };
  }
}

async function judge(
  analyst: Analyst,
  position: Position,
  played: Line,
  expected: Line,
): Promise<Pick<ReviewedMove, "played" | "best" | "mark">> {
  if (samePoint(expected.moves[0], played.moves[0])) {
    // A proven result stands, whatever the next search fails to see.
    const line = played.score.kind === "estimate" && expected.score.kind !== "estimate" ? expected : played;
    return { played: line, best: line };
  }
  let best = expected;
  if (best.score.kind === "estimate" && markOf(best.score, played.score)) {
    // The move that was made has been seen a ply further, so its rival gets the same look before it is blamed.
    const [rival] = best.moves;
    best = await lineThrough(position, rival, () => bestLine(analyst, withMove(position, rival)));
  }
  if (best.score.kind === "estimate" && winChance(played.score) >= winChance(best.score))
    return { played, best: played };
  const mark = markOf(best.score, played.score);
  const isExcused = !mark || (mark === "missed-win" && (await isStillWon(analyst, position, played)));
  return isExcused ? { played, best } : { played, best, mark };
}

function markOf(best: Score, played: Score): Mark | undefined {
  if (best.kind === "win" && played.kind !== "win") return "missed-win";
  const loss = winChance(best) - winChance(played);
  if (loss >= BLUNDER_LOSS) return "blunder";
  const isLosingMove = played.kind === "loss" && best.kind !== "loss" && winChance(best) >= LEAST_HOPE;
  return loss >= MISTAKE_LOSS || isLosingMove ? "mistake" : undefined;
}

/** The solver sees long wins that the search does not. */
async function bestLine(analyst: Analyst, position: Position): Promise<Line> {
  const [line] = (await analyst.think(position)).lines;
  if (line.score.kind !== "estimate") return line;
  const { verdict, line: moves } = await analyst.solve(position);
  // A line that ends in a foul is one ply short of the five that it stands for.
  return verdict === "win" ? { score: { kind: "win", plies: moves.length | 1 }, moves } : line;
}

/** The line that starts with `move`. The reply is asked for unless the game ends there. */
async function lineThrough(position: Position, move: Point, reply: () => Promise<Line>): Promise<Line> {
  const ending = endingAt(position, move);
  return ending ? { score: ending, moves: [move] } : lineBefore(move, await reply());
}

function lineBefore(move: Point, reply: Line): Line {
  return { score: seenFromBefore(reply.score), moves: [move, ...reply.moves] };
}

function endingAt(position: Position, move: Point): Score | undefined {
  const { toMove, rule } = position;
  const isLastPoint = boardOf(withMove(position, move)).emptyPoints().length === 0;
  const board = boardOf(position);
  if (winningRow(board, move, toMove, rule)) return { kind: "win", plies: 1 };
  if (!isLegal(board, move, toMove, rule)) return { kind: "loss", plies: 1 };
  return isLastPoint ? { kind: "estimate", value: 0 } : undefined;
}

function seenFromBefore(score: Score): Score {
  if (score.kind === "estimate") return { kind: "estimate", value: 0 - score.value };
  return { kind: score.kind === "win" ? "loss" : "win", plies: score.plies + 1 };
}

/** A slower win is no missed one. It is easier to see from the winner's side, after the best reply. */
async function isStillWon(
  analyst: Analyst,
  position: Position,
  { score, moves: [move, reply] }: Line,
): Promise<boolean> {
  const after = withMove(position, move);
  if (score.kind === "loss" || !reply || endingAt(after, reply)) return false;
  return (await bestLine(analyst, withMove(after, reply))).score.kind === "win";
}
