import type { SearchResult } from "./search.ts";

/** In milliseconds. */
export interface TimeLimits {
  readonly moveTime?: number;
  readonly timeLeft?: number;
  readonly increment?: number;
}

/** A move is planned this share of the match clock. Games are decided early, so early moves rightly get the most. */
const SHARE_OF_CLOCK = 1 / 14;
/** However unsure the search is, a move takes at most this many times its plan, and this share of the clock. */
const MOST_OVER_PLAN = 3.5;
const MOST_OF_CLOCK = 0.3;
/** A depth takes about as long as all before it, so none is started after this share of the plan. */
const LAST_START = 0.6;
/** A fall in the score of this much since two depths ago doubles the plan. */
const WORRYING_FALL = 120;
/** An only move is still searched this deep, for a score worth reporting. */
const ONLY_MOVE_DEPTH = 4;

/** Decides how long one move may take. */
export class Clock {
  /** The search must end by this many milliseconds. */
  readonly deadline: number;
  private readonly plan: number;
  private readonly scores: number[] = [];
  private bestCell = 0;
  /** A fading count of the changes of best move. */
  private unrest = 0;

  constructor({ moveTime = Number.POSITIVE_INFINITY, timeLeft, increment = 0 }: TimeLimits) {
    const left = Math.max(0, timeLeft ?? Number.POSITIVE_INFINITY);
    const plan = left * SHARE_OF_CLOCK + increment;
    this.deadline = Math.min(moveTime, plan * MOST_OVER_PLAN, left * MOST_OF_CLOCK);
    // With time to spare for the game, what a move leaves unused is simply lost.
    this.plan = plan >= moveTime ? Number.POSITIVE_INFINITY : plan;
  }

  /** Call after each completed depth. */
  allowsAnotherDepth({ lines: [best], livingMoves, depth }: SearchResult, elapsed: number): boolean {
    this.unrest = this.unrest * 0.7 + (best.cells[0] === this.bestCell ? 0 : 1);
    this.bestCell = best.cells[0];
    const fall = (this.scores.at(-2) ?? best.score) - best.score;
    this.scores.push(best.score);
    if (livingMoves === 1 && depth >= ONLY_MOVE_DEPTH && Number.isFinite(this.deadline)) return false;
    const worry = 1 + Math.max(0, Math.min(1, fall / WORRYING_FALL));
    return elapsed < this.plan * LAST_START * (0.7 + 0.6 * this.unrest) * worry;
  }
}
