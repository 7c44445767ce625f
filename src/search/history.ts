import { CELL_LIMIT, MAX_PLY, NO_CELL, QUIET } from "../kernel/assembly/codes.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { PLY } from "./scores.ts";
import type { Tunables } from "./tunables.ts";

/** Of the moves that failed at a node, only the first few are marked down. */
const FAILURES_KEPT = 8;

/**
 * What one search has learned about moves, as corrections to the policy in its own units. A `side` is the start of
 * the mover's part in a table by colour and cell.
 */
export class History {
  private readonly calls: Kernel["calls"];
  private readonly bonuses: Int32Array;
  private readonly tunables: Tunables;
  /** By ply: the move that last refuted a sibling. */
  private readonly killers = new Int32Array(MAX_PLY + 2);
  /** By side and the opponent's last move: the move that last refuted it. */
  private readonly counters = new Int32Array(2 * CELL_LIMIT);
  private readonly failures = new Int32Array(MAX_PLY * FAILURES_KEPT);

  constructor({ calls, orderBonuses }: Kernel, tunables: Tunables) {
    this.calls = calls;
    this.bonuses = orderBonuses;
    this.tunables = tunables;
  }

  clear(): void {
    this.bonuses.fill(0);
    this.killers.fill(NO_CELL);
    this.counters.fill(NO_CELL);
  }

  /** A node's grandchildren start with no killer. */
  enter(ply: number): void {
    this.killers[ply + 2] = NO_CELL;
  }

  /** As the kernel's `listMoves`, with the killer and the counter moved up. */
  listMoves(ply: number, status: number, wantsAll: boolean, side: number, lastCell: number): number {
    const { bonuses, tunables } = this;
    const part = partOf(side, status);
    const killer = part + (status === QUIET ? this.killers[ply] : NO_CELL);
    const counter = part + this.counters[side + lastCell];
    const counterBonus = status === QUIET ? tunables.counterBonus : tunables.counterBonusThreatened;
    bonuses[killer] += tunables.killerBonus;
    bonuses[counter] += counterBonus;
    const coverage = this.calls.listMoves(ply, status, wantsAll ? 1 : 0);
    bonuses[killer] -= tunables.killerBonus;
    bonuses[counter] -= counterBonus;
    return coverage;
  }

  noteTried(ply: number, index: number, cell: number): void {
    if (index < FAILURES_KEPT) this.failures[ply * FAILURES_KEPT + index] = cell;
  }

  /** The policy is corrected only where it was wrong: when `failed` moves came before the one that refuted. */
  noteCutoff(
    ply: number,
    status: number,
    side: number,
    lastCell: number,
    cell: number,
    failed: number,
    depth: number,
  ): void {
    const { tunables } = this;
    if (status === QUIET) this.killers[ply] = cell;
    this.counters[side + lastCell] = cell;
    if (failed === 0) return;
    const part = partOf(side, status);
    const step = tunables.historyStep + (((tunables.historyStepPerPly * depth) / PLY) | 0);
    this.pull(part + cell, tunables.historyMostBonus, step);
    for (let index = Math.min(failed, FAILURES_KEPT) - 1; index >= 0; index--) {
      this.pull(part + this.failures[ply * FAILURES_KEPT + index], 0 - tunables.historyMostPenalty, step);
    }
  }

  /** Moves a bonus `step` 256ths of the way to `target`. */
  private pull(at: number, target: number, step: number): void {
    this.bonuses[at] += ((target - this.bonuses[at]) * Math.min(step, 256) + 128) >> 8;
  }
}

/** A good defence says little about a point's worth in quiet play, so the two are kept apart. */
function partOf(side: number, status: number): number {
  return status === QUIET ? side : side + 2 * CELL_LIMIT;
}
