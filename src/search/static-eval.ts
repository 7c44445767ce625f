import { MAX_EVAL, MAX_PLY, QUIET } from "../kernel/assembly/codes.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { evaluationOf } from "../kernel/packed.ts";
import { uncertaintyOf } from "./margins.ts";
import { LOWER, UPPER } from "./transposition-table.ts";
import type { Tunables } from "./tunables.ts";

/** A gap between two evaluations counts up to this much, and so does a move's surprise. */
const MOST_GAP = 300;
const MOST_SURPRISE = 200;
/** These are in units of evaluation at the usual uncertainty. */
const MOST_MISS = 44;
const MOST_LEAD = 200;
const LEAD_PER_NAT = 36;
/** By the corrected value's lead over beta: the chance of a cutoff in 256ths, as logged searches show it. */
const CUTOFF_CHANCES = Int32Array.from({ length: 2 * MOST_LEAD + 1 }, (_, at) =>
  Math.round(256 / (1 + Math.exp((MOST_LEAD - at) / LEAD_PER_NAT))),
);

function within(limit: number, amount: number): number {
  return Math.max(-limit, Math.min(limit, amount));
}

/**
 * The static evaluations along the search's path. Each is the network's value, corrected by the position before it,
 * by the move between them, and by the correction history.
 */
export class StaticEvalStack {
  private readonly calls: Kernel["calls"];
  private readonly tunables: Tunables;
  /** By ply: the network's value, the corrected one, and the best guess once the table has had its say. */
  private readonly values = new Int32Array(MAX_PLY);
  private readonly corrected = new Int32Array(MAX_PLY);
  private readonly estimates = new Int32Array(MAX_PLY);
  /** By ply: how much the move being tried there surprised the policy. */
  readonly surprises = new Int32Array(MAX_PLY);

  constructor({ calls }: Kernel, tunables: Tunables) {
    this.calls = calls;
    this.tunables = tunables;
  }

  startAtRoot(): void {
    this.values[0] = this.corrected[0] = this.estimates[0] = this.calls.evaluate();
  }

  /** A side that must block a four is not evaluated. */
  skip(ply: number): void {
    this.values[ply] = 0 - this.values[ply - 1];
    this.corrected[ply] = 0 - this.corrected[ply - 1];
    this.estimates[ply] = 0 - this.estimates[ply - 1];
    this.surprises[ply] = 0;
  }

  correct(ply: number, netOutput: number, status: number, correction: number): number {
    const { tunables, values } = this;
    const value = evaluationOf(netOutput);
    // `*` can make -0, after which V8 would do all of this in floating point.
    const inUsualUnits =
      Math.imul(tunables.gainFromSurprise, Math.min(MOST_SURPRISE, this.surprises[ply - 1])) +
      Math.imul(tunables.trustInHistory, correction);
    const change =
      Math.imul(tunables.trustInParent, within(MOST_GAP, 0 - values[ply - 1] - value)) +
      Math.imul(tunables.trustInParentCorrection, within(MOST_GAP, values[ply - 1] - this.estimates[ply - 1])) +
      (Math.imul(inUsualUnits >> 4, uncertaintyOf(netOutput)) >> 4);
    const corrected = within(
      MAX_EVAL,
      value + ((change + 128) >> 8) + (status === QUIET ? 0 : tunables.gainFromThreat),
    );
    values[ply] = value;
    this.corrected[ply] = this.estimates[ply] = corrected;
    return corrected;
  }

  /** Moves the corrected value towards an earlier search's score, if its bound rules that value out. */
  refine(ply: number, score: number, bound: number): number {
    const corrected = this.corrected[ply];
    if (!rulesOut(score, bound, corrected)) return corrected;
    this.estimates[ply] = corrected + ((this.tunables.trustInTable * (score - corrected)) >> 8);
    return this.estimates[ply];
  }

  isImproving(ply: number): boolean {
    return ply >= 2 && this.corrected[ply] > this.corrected[ply - 2];
  }

  /**
   * Learns from a node's score in two ways: from how far its bound lies beyond the corrected value, and from how
   * unexpected its side of beta was. Errors are remembered in proportion to the network's uncertainty.
   */
  updateHistory(ply: number, netOutput: number, score: number, bound: number, beta: number, isPv: boolean): void {
    const { tunables } = this;
    const corrected = this.corrected[ply];
    const uncertainty = uncertaintyOf(netOutput);
    const isRuledOut = rulesOut(score, bound, corrected);
    const miss = isRuledOut ? within(MOST_MISS, (((score - corrected) << 8) / uncertainty) | 0) : 0;
    const lead = within(MOST_LEAD, (((corrected - beta) << 8) / uncertainty) | 0);
    const upset = isPv ? 0 : (score >= beta ? 256 : 0) - CUTOFF_CHANCES[MOST_LEAD + lead];
    const error =
      (Math.imul(tunables.correctionForMiss, miss) + Math.imul(tunables.correctionForUpset, upset) + 128) >> 8;
    this.calls.updateCorrectionHistory(error, isRuledOut ? tunables.correctionDecay : tunables.correctionDecay >> 1);
  }
}

function rulesOut(score: number, bound: number, value: number): boolean {
  return (bound & (score > value ? LOWER : UPPER)) !== 0;
}
