import { Random } from "../game/random.ts";
import type { Sample } from "./samples.ts";

/** The samples of one game. */
export interface Lessons {
  readonly opening: Uint16Array;
  readonly samples: readonly Sample[];
}

export interface Split {
  readonly training: Sample[];
  readonly validation: Sample[];
}

const VALIDATION_SHARE = 0.03;

/** Games from one opening resemble each other, so an opening goes whole to one side. */
export function splitByOpening(games: Iterable<Lessons>): Split {
  const split: Split = { training: [], validation: [] };
  for (const { opening, samples } of games) {
    const seed = opening.reduce((hash, cell) => Math.imul(hash, 1021) + cell, 0);
    split[new Random(seed).fraction() < VALIDATION_SHARE ? "validation" : "training"].push(...samples);
  }
  return split;
}
