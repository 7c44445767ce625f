import { Board, type Colour, type Size, type Stone } from "../../game/board.ts";
import { winningRow } from "../../game/five.ts";
import type { Point } from "../../game/point.ts";
import type { Position } from "../../game/position.ts";
import type { Random } from "../../game/random.ts";
import type { Rule } from "../../game/rule.ts";

/** Stones dropped at random, with a few dead ones and no five. Black gets more, so that fouls are common. */
export function randomPosition(size: Size, rule: Rule, density: number, random: Random): Position {
  const board = new Board(size);
  const stones: Record<Stone, Point[]> = { black: [], white: [], dead: [] };
  const blackShare = 0.4 + 0.35 * random.fraction();
  for (const point of board.emptyPoints()) {
    if (random.fraction() >= density) continue;
    const colour: Colour = random.fraction() < blackShare ? "black" : "white";
    const stone = random.below(40) === 0 ? "dead" : colour;
    if (winningRow(board, point, colour, rule)) continue;
    board.place(point, stone);
    stones[stone].push(point);
  }
  return { width: size.width, height: size.height, rule, ...stones, toMove: random.pick(["black", "white"]) };
}
