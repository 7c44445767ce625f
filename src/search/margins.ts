// The formulas behind the search's prunings and reductions. Everything is an integer, so that play repeats exactly.
import { CELL_LIMIT, NAT } from "../kernel/assembly/codes.ts";
import { PLY } from "./scores.ts";
import type { Tunables } from "./tunables.ts";

const LOG_UNIT = 32;
const LOGS = Int32Array.from({ length: CELL_LIMIT }, (_, at) => Math.round(LOG_UNIT * Math.log(Math.max(1, at))));

function perPly(amount: number, depth: number): number {
  return ((amount * depth) / PLY) | 0;
}

/** How far a search of this depth may bring the score below the static evaluation. */
export function futilityMargin(tunables: Tunables, depth: number, isImproving: boolean, isThreatened: boolean): number {
  const margin = tunables.futilityBase + perPly(tunables.futilityPerPly, depth);
  return margin - (isImproving ? tunables.futilityImproving : 0) + (isThreatened ? tunables.futilityThreatened : 0);
}

/** How far it may bring the score above it, short of a win by fours. */
export function razorMargin(tunables: Tunables, depth: number): number {
  return tunables.razorBase + perPly(tunables.razorPerPly, depth);
}

export function moveQuota(tunables: Tunables, depth: number): number {
  return (tunables.quotaBase + perPly(tunables.quotaPerPly, depth)) >> 4;
}

/** A move that surprises the policy more than this is not worth a search of this depth. */
export function surpriseLimit(tunables: Tunables, depth: number): number {
  return tunables.surpriseLimitBase + perPly(tunables.surpriseLimitPerPly, depth);
}

export function lateMoveReduction(tunables: Tunables, depth: number, moveNumber: number, surprise: number): number {
  const lateness = LOGS[((depth / PLY) | 0) + 1] * LOGS[moveNumber];
  const forLateness = ((tunables.reductionForLateness * lateness) / (LOG_UNIT * LOG_UNIT)) | 0;
  return tunables.reductionBase + forLateness + (((tunables.reductionPerNat * surprise) / NAT) | 0);
}

export function singularMargin(tunables: Tunables, depth: number): number {
  return perPly(tunables.singularMarginPerPly, depth);
}
