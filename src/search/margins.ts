// The formulas behind the search's prunings and reductions. Everything is an integer, so that play repeats exactly.

import {
  CELL_LIMIT,
  FACES_FOUR,
  FACES_FOUR_THREE,
  FACES_THREE,
  GRADES,
  GRADES_PER_NAT,
  NAT,
  QUIET,
} from "../kernel/assembly/codes.ts";
import { gradeOf } from "../kernel/packed.ts";
import { PLY } from "./scores.ts";
import type { Tunables } from "./tunables.ts";

/** A lead or a deficit counts up to the first of these for reductions, and up to the second for a move's chances. */
const MOST_LEAD = 512;
const TELLING_LEAD = 200;
const SHALLOW = 2 * PLY;
/** Every move but a block costs some depth, so that every line ends. */
const MOST_EXTENSION = PLY - 4;
const LOG_UNIT = 32;
const LOGS = Int32Array.from({ length: CELL_LIMIT }, (_, at) => Math.round(LOG_UNIT * Math.log(Math.max(1, at))));

function perPly(amount: number, depth: number): number {
  return ((amount * depth) / PLY) | 0;
}

/** The middle grade of the network's uncertainty. The margins are stated for it. */
const USUAL_GRADE = GRADES / 2;
const UNCERTAINTIES = Int32Array.from({ length: GRADES }, (_, grade) =>
  Math.round(256 * Math.exp((grade - USUAL_GRADE) / GRADES_PER_NAT)),
);

/** In 256ths of the usual uncertainty. */
export function uncertaintyOf(netOutput: number): number {
  return UNCERTAINTIES[gradeOf(netOutput)];
}

/** In 256ths. At a `weight` of 256 it is in proportion to the uncertainty, and at 0 it ignores it. */
function scaleOf(netOutput: number, weight: number): number {
  return 256 + ((weight * (uncertaintyOf(netOutput) - 256)) >> 8);
}

/** The first plies of a search move a score the most. */
function grownWithDepth(perShallowPly: number, perDeepPly: number, depth: number): number {
  return perPly(perShallowPly, Math.min(depth, SHALLOW)) + perPly(perDeepPly, Math.max(0, depth - SHALLOW));
}

/** How far a search of this depth may bring the score below the estimate. */
export function futilityMargin(
  tunables: Tunables,
  depth: number,
  netOutput: number,
  isImproving: boolean,
  isThreatened: boolean,
  isCutNode: boolean,
): number {
  const margin =
    tunables.futilityBase +
    grownWithDepth(tunables.futilityPerPly, tunables.futilityPerDeepPly, depth) -
    (isImproving ? tunables.futilityImproving : 0) -
    (isCutNode ? tunables.futilityAtCutNode : 0) +
    (isThreatened ? tunables.futilityThreatened : 0);
  return Math.max(0, (margin * scaleOf(netOutput, tunables.futilityByUncertainty)) >> 8);
}

/** How far it may bring the score above it, short of a win by fours. */
export function razorMargin(tunables: Tunables, depth: number, netOutput: number): number {
  const margin = tunables.razorBase + grownWithDepth(tunables.razorPerPly, tunables.razorPerDeepPly, depth);
  return (margin * scaleOf(netOutput, tunables.razorByUncertainty)) >> 8;
}

/** How far the estimate lies above a bar. The less sure the network is, the less that counts. */
export function leadOver(tunables: Tunables, bar: number, estimate: number, netOutput: number): number {
  const lead = (((estimate - bar) << 8) / scaleOf(netOutput, tunables.leadByUncertainty)) | 0;
  return Math.max(-MOST_LEAD, Math.min(MOST_LEAD, lead));
}

export function failHighReduction(tunables: Tunables, lead: number): number {
  return Math.min(tunables.failHighMostReduction, (tunables.failHighReduction * lead) >> 8);
}

/** The depth that a node's moves get back: for answering a threat, and where the network is unsure. */
export function extension(tunables: Tunables, status: number, netOutput: number, isPv: boolean): number {
  const forUncertainty = (tunables.extensionForUncertainty * (gradeOf(netOutput) - USUAL_GRADE)) >> 3;
  const forThreat = status === FACES_THREE ? tunables.threeExtension : tunables.fourThreeExtension;
  return Math.min(
    MOST_EXTENSION,
    forUncertainty + (status === QUIET ? 0 : forThreat) + (isPv ? tunables.extensionOnPv : 0),
  );
}

/** A shallow search's score beyond beta is partly luck, so less of it is passed on. */
export function doubtedCutoff(tunables: Tunables, score: number, beta: number, depth: number): number {
  return score - ((((score - beta) * tunables.failHighDoubt) / (depth + SHALLOW)) | 0);
}

/** The log-odds that a move beats alpha, before anything is known of the move, in units of `1 / NAT`. */
export function chancesAt(tunables: Tunables, lead: number, isCutNode: boolean): number {
  const forLead = (tunables.chancesForLead * Math.max(-TELLING_LEAD, Math.min(TELLING_LEAD, lead))) >> 8;
  return tunables.chancesBase + forLead + (isCutNode ? tunables.chancesAtCutNode : 0);
}

export function moveCountLimit(tunables: Tunables, depth: number, isImproving: boolean): number {
  return (
    (tunables.moveCountBase +
      perPly(tunables.moveCountPerPly, depth) +
      (isImproving ? tunables.moveCountImproving : 0)) >>
    4
  );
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
