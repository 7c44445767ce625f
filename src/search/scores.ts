import { DRAWN, LOSES_IN_2, MAX_EVAL, WINS_IN_1 } from "../kernel/assembly/codes.ts";

/** A win `n` plies from the root scores `MATE - n`. Such a score is always proven against every defence. */
export const MATE = 4000;
export const INFINITE = MATE + 1;
/** A win against every defence that was tried, when some were left out. */
export const PRESUMED = MAX_EVAL + 1;

/** Depth is fixed point; this is one ply. */
export const PLY = 32;

export function winAt(ply: number): number {
  return MATE - ply;
}

export function lossAt(ply: number): number {
  return ply - MATE;
}

export function isWin(score: number): boolean {
  return score > PRESUMED;
}

export function isLoss(score: number): boolean {
  return score < -PRESUMED;
}

/** The plies from the root to a proven result. */
export function pliesToEnd(score: number): number {
  return MATE - Math.abs(score);
}

/** The score of a status from DRAWN on. */
export function certainScore(status: number, ply: number): number {
  if (status === DRAWN) return 0;
  return status === LOSES_IN_2 ? lossAt(ply + 2) : winAt(ply + 1 + 2 * (status - WINS_IN_1));
}
