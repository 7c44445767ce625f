import { type Board, type Colour, centreOf, opponentOf } from "../game/board.ts";
import { rowThrough, winningRow } from "../game/five.ts";
import { DIRECTIONS, type Point } from "../game/point.ts";
import { boardOf, isLegal, type Position } from "../game/position.ts";

/**
 * A move found without a search, for when there is no time for one: a five, else a block, else the point on the longest
 * rows. It is a foul only if every empty point is one. Throws a `RangeError` on a full board.
 */
export function quickMove(position: Position): Point {
  const { rule, toMove } = position;
  const board = boardOf(position);
  const centre = centreOf(board);
  const worth = (point: Point): number => {
    const offCentre = Math.hypot(point.x - centre.x, point.y - centre.y) / 100;
    if (!touchesStone(board, point)) return -offCentre;
    if (winningRow(board, point, toMove, rule)) return 2e6;
    if (winningRow(board, point, opponentOf(toMove), rule)) return 1e6;
    return rowWorth(board, point, toMove) + rowWorth(board, point, opponentOf(toMove)) - offCentre;
  };
  const ranked = board
    .emptyPoints()
    .map((point) => ({ point, worth: worth(point) }))
    .sort((a, b) => b.worth - a.worth);
  if (ranked.length === 0) throw new RangeError("the board is full");
  return (ranked.find(({ point }) => isLegal(board, point, toMove, rule)) ?? ranked[0]).point;
}

function touchesStone(board: Board, { x, y }: Point): boolean {
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) if (board.stoneAt({ x: x + dx, y: y + dy })) return true;
  }
  return false;
}

function rowWorth(board: Board, point: Point, colour: Colour): number {
  return DIRECTIONS.reduce((sum, direction) => sum + rowThrough(board, point, direction, colour).length ** 3, 0);
}
