import { EVAL_SCALE } from "../kernel/assembly/codes.ts";
import type { Score } from "./thought.ts";

/** From 0 to 1, with a draw as half a win. Only a forced result is exactly 0 or 1. */
export function winChance(score: Score): number {
  if (score.kind !== "estimate") return score.kind === "win" ? 1 : 0;
  return 1 / (1 + Math.exp(-score.value / EVAL_SCALE));
}

/** The same as a whole percentage, which rounding does not make a certainty. */
export function winPercent(score: Score): number {
  const percent = Math.round(100 * winChance(score));
  return score.kind === "estimate" ? Math.min(99, Math.max(1, percent)) : percent;
}
