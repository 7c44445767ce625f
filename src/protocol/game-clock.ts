import type { Limits } from "../engine/thought.ts";

/** Managers send the largest 32-bit number for "no limit". */
const UNLIMITED_MS = 2 ** 31 - 1;

const DEFAULT_MOVE_MS = 1000;

/** `timeout_turn 0`: long enough to see a threat, too short for a person to notice. */
const FASTEST: TimeBudget = { limits: { moveTime: 10 }, deadline: 50 };

/** Kept from a move's limit for the reply to reach the manager. Windows timers tick only every 16 ms. */
const REPLY_MS = process.platform === "win32" ? 24 : 8;
/** Kept as well, for the search to stop by itself before the deadline stops it. */
const STOP_MS = 6;
/** A long move can spare more against a stall of the machine. */
const STALL_SHARE = 0.01;
/** A busy machine may hold a reply back for a few of its scheduler's turns. A short move can spare only a share. */
const BUSY_MS = 25;
const BUSY_SHARE = 0.06;

/** Kept from the match clock, against a stall. */
const MATCH_RESERVE_MS = 60;
/** Not even a late search may use up the match. */
const MATCH_DEADLINE_SHARE = 0.8;

/** When the match clock is short, a search gets this much of an even share of it, and its reply the rest. */
const SEARCH_SHARE = 0.5;

export interface TimeBudget {
  readonly limits: Pick<Limits, "moveTime" | "timeLeft" | "increment">;
  /** Milliseconds after which a move must go out, whatever the search is doing. */
  readonly deadline?: number;
}

/** The manager's time limits, and what they leave for a search. All in milliseconds. */
export class GameClock {
  private turnLimit: number | undefined;
  private matchLimit: number | undefined;
  private increment = 0;
  private timeLeft: number | undefined;
  /** Whether the manager has stated `timeLeft` since the last move. Otherwise it is our own reckoning. */
  private isStated = false;

  setTurnLimit(time: number): void {
    this.turnLimit = time < UNLIMITED_MS ? time : undefined;
  }

  setMatchLimit(time: number): void {
    this.matchLimit = time > 0 && time < UNLIMITED_MS ? time : undefined;
    this.startGame();
  }

  setTimeLeft(time: number): void {
    this.timeLeft = time < UNLIMITED_MS ? time : undefined;
    this.isStated = true;
  }

  setIncrement(time: number): void {
    this.increment = time;
  }

  startGame(): void {
    if (!this.isStated) this.timeLeft = this.matchLimit;
  }

  chargeMove(time: number): void {
    if (this.timeLeft !== undefined) this.timeLeft += this.increment - time;
    this.isStated = false;
  }

  /**
   * For a move of which `spent` has already gone. `hasOtherLimit` says that nodes or depth will end the search.
   * `laterMoves` is how many more the clock would have to pay for if the board filled up.
   */
  budget(spent: number, hasOtherLimit: boolean, laterMoves = 0): TimeBudget {
    const turn = this.turnBudget(spent, hasOtherLimit);
    if (this.timeLeft === undefined) return turn;
    const timeLeft = Math.max(0, this.timeLeft * (1 - STALL_SHARE) - spent - MATCH_RESERVE_MS);
    // The search plans on a share of what is left, which in a long game would come to nothing.
    const kept = laterMoves * Math.max(0, REPLY_MS - this.increment);
    const most = Math.max(timeLeft - kept, (SEARCH_SHARE * timeLeft) / (laterMoves + 1));
    const moveLimit = kept > 0 && { moveTime: Math.min(turn.limits.moveTime ?? Infinity, most) };
    return {
      limits: { ...turn.limits, ...moveLimit, timeLeft, increment: this.increment },
      deadline: Math.min(turn.deadline ?? Infinity, timeLeft * MATCH_DEADLINE_SHARE),
    };
  }

  private turnBudget(spent: number, hasOtherLimit: boolean): TimeBudget {
    if (this.turnLimit === 0) return FASTEST;
    if (this.turnLimit === undefined) {
      return { limits: hasOtherLimit || this.timeLeft !== undefined ? {} : { moveTime: DEFAULT_MOVE_MS } };
    }
    const reserve = REPLY_MS + this.turnLimit * STALL_SHARE + Math.min(BUSY_MS, this.turnLimit * BUSY_SHARE);
    const deadline = Math.max(0, this.turnLimit - reserve - spent);
    return { limits: { moveTime: Math.max(0, deadline - STOP_MS) }, deadline };
  }
}
