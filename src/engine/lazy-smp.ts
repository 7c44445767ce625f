// Lazy SMP: helpers search the same position as the main search thread, and speed it up through the table that they share.
import type { Position } from "../game/position.ts";
import type { SearchResult } from "../search/iterative-deepening.ts";
import { isLoss, isWin } from "../search/scores.ts";
import type { TableState } from "../search/transposition-table.ts";
import type { Tunables } from "../search/tunables.ts";

/** What every thread searches. It can be sent to another thread. */
export interface SearchTask {
  readonly position: Position;
  readonly tunables: Tunables;
  readonly lineCount: number;
  /** Cells that may not be played. */
  readonly excluded: readonly number[];
  /** The one cell that may be played, if there is no choice to make. */
  readonly onlyCell?: number;
  readonly table: TableState;
  /** The memory of the threads' `BusyTable`, if there is more than one thread. */
  readonly busy?: ArrayBufferLike;
}

/** The helpers, as the main search thread sees them. A search never waits for one. */
export interface Helpers {
  /** Resolves once each has started, or has failed to. */
  readonly started: Promise<unknown>;
  /** For `SearchTask.busy`. */
  readonly busy?: ArrayBufferLike;
  start(task: SearchTask): void;
  /** What they have searched since `start`. */
  readonly nodes: number;
  /** Tells them to stop, and returns the best that each has found. */
  finish(): SearchResult[];
}

/** The main search thread's result, unless a helper proved more or saw further. */
export function bestResult(own: SearchResult, others: readonly SearchResult[]): SearchResult {
  return others.reduce((best, other) => (outranks(other, best) ? other : best), own);
}

function outranks(challenger: SearchResult, holder: SearchResult): boolean {
  const [{ score }] = challenger.lines;
  const [{ score: held }] = holder.lines;
  if (isWin(score) || isWin(held)) return score > held;
  // A proven loss is one of every move, so no depth improves on it, and it must not be taken back.
  if (isLoss(held)) return false;
  return challenger.depth > holder.depth;
}
