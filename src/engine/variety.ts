import type { Random } from "../game/random.ts";
import { PRESUMED } from "../search/scores.ts";
import type { SearchLine } from "../search/search.ts";

export const VARIETY_LINES = 3;
/** About 5 % of winning chance in an even position. */
const NEAR_EQUAL = 40;

/** Puts first a random one of the lines that are nearly as good as the best. A won or lost game is played straight. */
export function withVariedBest(lines: readonly SearchLine[], random: Random): readonly SearchLine[] {
  const best = lines[0].score;
  if (Math.abs(best) + NEAR_EQUAL >= PRESUMED) return lines;
  const chosen = random.pick(lines.filter(({ score }) => score >= best - NEAR_EQUAL));
  return [chosen, ...lines.filter((line) => line !== chosen)];
}
