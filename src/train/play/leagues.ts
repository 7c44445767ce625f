import { randomOpening } from "../../engine/openings/random-opening.ts";
import { square } from "../../game/board.ts";
import type { Point } from "../../game/point.ts";
import { positionAfter } from "../../game/position.ts";
import type { Random } from "../../game/random.ts";
import type { Rule } from "../../game/rule.ts";
import { QUIET } from "../../kernel/assembly/codes.ts";
import type { Kernel } from "../../kernel/kernel.ts";

export interface League {
  readonly rule: Rule;
  readonly size: number;
}

/** Each league, as often as its share of the games. */
export const LEAGUES: readonly League[] = [
  ...Array<League>(6).fill({ rule: "freestyle", size: 15 }),
  ...Array<League>(3).fill({ rule: "freestyle", size: 20 }),
  ...Array<League>(4).fill({ rule: "standard", size: 15 }),
  ...Array<League>(5).fill({ rule: "renju", size: 15 }),
  { rule: "caro", size: 15 },
  { rule: "standard-caro", size: 15 },
];

export const SHORTEST_OPENING = 2;
const LONGEST_OPENING = 8;
/** An opening's static evaluation is within this of even: about two wins to one. */
const MOST_IMBALANCE = 150;

/** A few random stones that the network, with no search, finds roughly even. */
export function evenOpening({ rule, size }: League, kernel: Kernel, random: Random): Point[] {
  const board = square(size);
  for (;;) {
    const stones = SHORTEST_OPENING + random.below(LONGEST_OPENING - SHORTEST_OPENING + 1);
    const opening = randomOpening(board, stones, random);
    kernel.setUp(positionAfter(board, rule, opening));
    if (kernel.calls.status() === QUIET && Math.abs(kernel.calls.evaluate()) <= MOST_IMBALANCE) return opening;
  }
}
