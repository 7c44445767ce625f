import type { Score } from "../../engine/thought.ts";
import { winPercent } from "../../engine/win-chance.ts";
import { words } from "./words.ts";

/** Counting only the winner's. */
export function movesIn(plies: number): number {
  return Math.ceil(plies / 2);
}

export function scoreText(score: Score): string {
  if (score.kind === "estimate") return `${winPercent(score)}%`;
  return (score.kind === "win" ? words().winIn : words().lossIn)(movesIn(score.plies));
}
