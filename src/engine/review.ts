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
  let position = start;
  let expected: Line | undefined;
  for (const [index, move] of moves.entries()) {
    expected ??= await bestLine(analyst, position);
    const { line: played, reply } = await lineThrough(analyst, position, move);
    let best = samePoint(expected.moves[0], move) ? played : expected;
    // The move that was made has been seen a ply further, so its rival gets the same look before it is blamed.
    if (best.score.kind === "estimate" && markOf(best.score, played.score)) {
      best = (await lineThrough(analyst, position, best.moves[0])).line;
    }
    if (winChance(played.score) >= winChance(best.score) && best.score.kind === "estimate") best = played;
    let mark = markOf(best.score, played.score);
    if (mark === "missed-win" && (await isStillWon(analyst, position, played))) mark = undefined;
    // A proven win is not lost by playing its first move, whatever the next search fails to see.
    const isProven = expected.score.kind === "win" && best === played && played.score.kind !== "win";
    const lines = isProven ? { played: expected, best: expected } : { played, best };
    yield { number: index + 1, colour: position.toMove, move, ...lines, ...(mark && { mark }) };
    if (!reply) return;
    position = withMove(position, move);
    expected = reply;
  }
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

/** The line that starts with `move`, and the opponent's part of it unless the game ends there. */
async function lineThrough(analyst: Analyst, position: Position, move: Point): Promise<{ line: Line; reply?: Line }> {
  const ending = endingAt(position, move);
  if (ending) return { line: { score: ending, moves: [move] } };
  const reply = await bestLine(analyst, withMove(position, move));
  return { line: { score: seenFromBefore(reply.score), moves: [move, ...reply.moves] }, reply };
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
