import { MOST_HISTORY_BITS } from "../kernel/assembly/codes.ts";

export const MIB = 2 ** 20;

export const MIN_TABLE_BYTES = MIB;
export const MAX_TABLE_BYTES = 1024 * MIB;

/** What Gomocup allows, and so what is assumed until a limit is given. */
export const DEFAULT_MEMORY_BYTES = 350 * MIB;

/**
 * The most that Node, two heaps, compiled code, the kernel and the weights take, even after hundreds of games. Linux counts
 * 26 MiB more of a binary that it has cached in large pieces, as it does one that was unpacked in a single write.
 */
function runtimeBytes(platform: NodeJS.Platform): number {
  return (platform === "win32" ? 180 : 140) * MIB;
}

/** The lowest limit on the whole process that can be kept. */
export function memoryFloor(platform: NodeJS.Platform = process.platform): number {
  return runtimeBytes(platform) + MIN_TABLE_BYTES;
}

/** What each thread after the first adds: a heap, compiled code, and a kernel with every rule's tables. */
const HELPER_BYTES = 30 * MIB;
/** Room for a thread's histories at their largest. They grow with the table, and so are paid for out of it. */
const HISTORY_BYTES = 3 * 2 ** MOST_HISTORY_BITS;

export interface MemoryPlan {
  readonly threads: number;
  readonly tableBytes: number;
}

/** The most threads, then the largest table, that keep the whole process within `limit` bytes; or else the least. */
export function planWithin(limit: number, wantedThreads = 1, platform: NodeJS.Platform = process.platform): MemoryPlan {
  const room = limit - runtimeBytes(platform);
  // Helpers are of no use without a table to share, so they get at most two thirds.
  const helpers = Math.max(0, Math.min(wantedThreads - 1, Math.floor((room * 2) / 3 / HELPER_BYTES)));
  // A tenth is held back because a larger heap is collected later, and huge pages round every mapping up.
  const spare = 0.9 * (room - helpers * HELPER_BYTES) - (helpers + 1) * HISTORY_BYTES;
  const tableBytes = Math.min(MAX_TABLE_BYTES, Math.max(MIN_TABLE_BYTES, Math.floor(spare / MIB) * MIB));
  return { threads: helpers + 1, tableBytes };
}

/** What Node and the first search thread reserve beside the table, and what each further thread does. */
const RUNTIME_SPACE = 1400 * MIB;
const HELPER_SPACE = 300 * MIB;
/** The C library makes do with less than it usually reserves, so there is always room for this much. */
const LEAST_CRAMPED_TABLE_BYTES = 32 * MIB;

/** The part of a plan that fits in `space` bytes of address space: V8 ends the process if it cannot start a thread. */
export function planInSpace({ threads, tableBytes }: MemoryPlan, space = Infinity): MemoryPlan {
  const room = Math.max(0, space - RUNTIME_SPACE);
  const helpers = Math.min(threads - 1, Math.floor(room / 2 / HELPER_SPACE));
  const spare = Math.floor((room - helpers * HELPER_SPACE) / MIB) * MIB;
  return { threads: helpers + 1, tableBytes: Math.min(tableBytes, Math.max(LEAST_CRAMPED_TABLE_BYTES, spare)) };
}
