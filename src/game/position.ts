import { Board, type Colour, opponentOf, type Size } from "./board.ts";
import { winningRow } from "./five.ts";
import { foulAt } from "./foul.ts";
import { formatMoves } from "./notation.ts";
import type { Point } from "./point.ts";
import type { Rule } from "./rule.ts";

/** A position as plain data. The numbers of black and white stones need not match. */
export interface Position extends Size {
  readonly rule: Rule;
  readonly black: readonly Point[];
  readonly white: readonly Point[];
  readonly dead?: readonly Point[];
  readonly toMove: Colour;
}

export function colourOfMove(index: number): Colour {
  return index % 2 === 0 ? "black" : "white";
}

/** The position after `moves`, played in turn with Black first. */
export function positionAfter({ width, height }: Size, rule: Rule, moves: readonly Point[]): Position {
  return {
    width,
    height,
    rule,
    black: moves.filter((_, index) => colourOfMove(index) === "black"),
    white: moves.filter((_, index) => colourOfMove(index) === "white"),
    toMove: colourOfMove(moves.length),
  };
}

/** The position after one more move, which is not checked. */
export function withMove(position: Position, move: Point): Position {
  const { toMove } = position;
  return { ...position, [toMove]: [...position[toMove], move], toMove: opponentOf(toMove) };
}

/** Throws a `RangeError` if a stone is off the board or shares its point. */
export function boardOf(position: Position): Board {
  const board = new Board(position);
  for (const point of position.black) board.place(point, "black");
  for (const point of position.white) board.place(point, "white");
  for (const point of position.dead ?? []) board.place(point, "dead");
  return board;
}

/** Throws a `RangeError` if the position is impossible, or leaves no point to play. */
export function countStones(position: Position): number {
  if (boardOf(position).isFull) throw new RangeError("the board is full");
  return position.black.length + position.white.length + (position.dead?.length ?? 0);
}

/** Whether `colour` may play on `point` without losing by a foul. */
export function isLegal(board: Board, point: Point, colour: Colour, rule: Rule): boolean {
  return board.isEmpty(point) && !(rule === "renju" && colour === "black" && foulAt(board, point));
}

/** Throws a `RangeError` if the position is impossible, or someone has won it already. */
export function checkNoFive(position: Position): void {
  const board = boardOf(position);
  for (const colour of ["black", "white"] as const) {
    for (const stone of position[colour]) {
      const row = winningRow(board, stone, colour, position.rule);
      if (row) throw new RangeError(`the game is over: ${colour} has won with ${formatMoves(row, " ")}`);
    }
  }
}
