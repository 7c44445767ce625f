// The formulas behind the search's prunings and reductions. Everything is an integer, so that play repeats exactly.
import { CELL_LIMIT, FACES_FOUR, FACES_FOUR_THREE, FACES_THREE, NAT, QUIET } from "../kernel/assembly/codes.ts";
import { PLY } from "./scores.ts";
import type { Tunables } from "./tunables.ts";

const LOG_UNIT = 32;
const LOGS = Int32Array.from({ length: CELL_LIMIT }, (_, at) => Math.round(LOG_UNIT * Math.log(Math.max(1, at))));

function perPly(amount: number, depth: number): number {
  return ((amount * depth) / PLY) | 0;
}

/** How far a search of this depth may bring the score below the static evaluation. */
export function futilityMargin(
  tunables: Tunables,
  depth: number,
  beta: number,
  isImproving: boolean,
  isThreatened: boolean,
): number {
  const margin =
    tunables.futilityBase +
    perPly(tunables.futilityPerPly, depth) +
    ((tunables.futilityForImbalance * Math.abs(beta)) >> 8);
  return Math.max(
    0,
    margin - (isImproving ? tunables.futilityImproving : 0) + (isThreatened ? tunables.futilityThreatened : 0),
  );
}

/** How far it may bring the score above it, short of a win by fours. */
export function razorMargin(tunables: Tunables, depth: number): number {
  return tunables.razorBase + perPly(tunables.razorPerPly, depth);
}

export function failHighReduction(tunables: Tunables, surplus: number): number {
  return Math.min(tunables.failHighMostReduction, (tunables.failHighReduction * surplus) >> 8);
}

export function moveQuota(tunables: Tunables, depth: number, isImproving: boolean): number {
  return (tunables.quotaBase + perPly(tunables.quotaPerPly, depth) + (isImproving ? tunables.quotaImproving : 0)) >> 4;
}

/** A move that surprises the policy more than this is not worth a search of this depth. */
export function surpriseLimit(tunables: Tunables, depth: number, isPv: boolean, isThreatened: boolean): number {
  const limit = tunables.surpriseLimitBase + perPly(tunables.surpriseLimitPerPly, depth);
  return limit + (isPv ? tunables.surpriseLimitOnPv : 0) + (isThreatened ? tunables.surpriseLimitThreatened : 0);
}

/** What a later move's reduction gains from the threat that it answers, and from the one that it makes. */
export function threatReduction(tunables: Tunables, status: number, replyStatus: number): number {
  if (replyStatus === FACES_FOUR)
    return status === QUIET ? tunables.reductionForFour : tunables.reductionForCounterFour;
  if (status !== QUIET) return tunables.reductionForDefence;
  return replyStatus === FACES_THREE || replyStatus === FACES_FOUR_THREE ? tunables.reductionForThree : 0;
}

export function lateMoveReduction(tunables: Tunables, depth: number, moveNumber: number, surprise: number): number {
  const lateness = LOGS[((depth / PLY) | 0) + 1] * LOGS[moveNumber];
  const forLateness = ((tunables.reductionForLateness * lateness) / (LOG_UNIT * LOG_UNIT)) | 0;
  return tunables.reductionBase + forLateness + (((tunables.reductionPerNat * surprise) / NAT) | 0);
}

export function singularMargin(tunables: Tunables, depth: number): number {
  return perPly(tunables.singularMarginPerPly, depth);
}
