import type { Board } from "./board.ts";
import { rowThrough, winningRow } from "./five.ts";
import { DIRECTIONS, type Point, step } from "./point.ts";

export type Foul = "double-four" | "double-three" | "overline";

/** The renju foul that Black would commit on the empty `point`, if any. */
export function foulAt(board: Board, point: Point): Foul | undefined {
  if (winningRow(board, point, "black", "renju")) return undefined;
  return board.withStone(point, "black", () => {
    const fours = DIRECTIONS.reduce((sum, direction) => sum + countFours(board, point, direction), 0);
    if (fours >= 2) return "double-four";
    if (hasTwoRealThrees(board, point)) return "double-three";
    if (DIRECTIONS.some((direction) => rowThrough(board, point, direction, "black").length > 5)) return "overline";
    return undefined;
  });
}

/** Every point that renju forbids to Black, row by row. */
export function forbiddenPoints(board: Board): Point[] {
  return board.emptyPoints().filter((point) => foulAt(board, point) !== undefined);
}

/** The empty points that touch either end of Black's row through `point`. */
function openEnds(board: Board, point: Point, direction: Point): Point[] {
  const row = rowThrough(board, point, direction, "black");
  return [-1, row.length].map((distance) => step(row[0], direction, distance)).filter((end) => board.isEmpty(end));
}

function countFivePoints(board: Board, point: Point, direction: Point): number {
  return openEnds(board, point, direction).filter((end) => rowThrough(board, end, direction, "black").length === 5)
    .length;
}

/** Four adjacent stones with exactly five at either end:  . X X X X .  */
function isStraightFour(board: Board, point: Point, direction: Point): boolean {
  return rowThrough(board, point, direction, "black").length === 4 && countFivePoints(board, point, direction) === 2;
}

/** A straight four counts once; any other line with two ways to five holds two fours:  X . X X X . X  */
function countFours(board: Board, point: Point, direction: Point): number {
  return isStraightFour(board, point, direction) ? 1 : countFivePoints(board, point, direction);
}

/** A three is real only if a move that neither wins nor fouls turns it into a straight four. */
function hasTwoRealThrees(board: Board, point: Point): boolean {
  const threes = DIRECTIONS.map((direction) =>
    openEnds(board, point, direction).filter((end) =>
      board.withStone(end, "black", () => isStraightFour(board, point, direction)),
    ),
  ).filter((fourPoints) => fourPoints.length > 0);
  if (threes.length < 2) return false;
  const isPlayable = (end: Point): boolean => !winningRow(board, end, "black", "renju") && !foulAt(board, end);
  return threes.filter((fourPoints) => fourPoints.some(isPlayable)).length >= 2;
}
