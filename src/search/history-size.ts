import { LEAST_HISTORY_BITS, MOST_HISTORY_BITS } from "../kernel/assembly/codes.ts";

const TABLE_BYTES_PER_WEIGHT = 16;

/**
 * The histories grow with the transposition table, and so with the search. In small ones a long search's contexts
 * share their weights, and large ones cost a short search more in cache misses than they gain.
 */
export function historyBitsFor(tableBytes: number): number {
  const bits = Math.round(Math.log2(tableBytes / TABLE_BYTES_PER_WEIGHT));
  return Math.max(LEAST_HISTORY_BITS, Math.min(MOST_HISTORY_BITS, bits));
}
