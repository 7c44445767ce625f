import { Board, type Colour, type Size } from "./board.ts";
import { foulAt } from "./foul.ts";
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

/** Throws a `RangeError` if a stone is off the board or shares its point. */
export function boardOf(position: Position): Board {
  const board = new Board(position);
  for (const point of position.black) board.place(point, "black");
  for (const point of position.white) board.place(point, "white");
  for (const point of position.dead ?? []) board.place(point, "dead");
  return board;
}

/** Whether `colour` may play on `point` without losing by a foul. */
export function isLegal(board: Board, point: Point, colour: Colour, rule: Rule): boolean {
  return board.isEmpty(point) && !(rule === "renju" && colour === "black" && foulAt(board, point));
}
