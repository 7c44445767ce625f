export const MIB = 2 ** 20;

export const MIN_TABLE_BYTES = MIB;
const MAX_TABLE_BYTES = 1024 * MIB;

/** What Gomocup allows, and so what is assumed until a limit is given. */
export const DEFAULT_MEMORY_BYTES = 350 * MIB;

/** The most that everything but the table takes: Node, two heaps, compiled code, the kernel and the weights. */
function runtimeBytes(platform: NodeJS.Platform): number {
  return (platform === "win32" ? 180 : 94) * MIB;
}

/** The lowest limit on the whole process that can be kept. */
export function memoryFloor(platform: NodeJS.Platform = process.platform): number {
  return runtimeBytes(platform) + MIN_TABLE_BYTES;
}

/** The largest table with which the whole process stays within `limit` bytes; below the floor, the smallest. */
export function tableBytesWithin(limit: number, platform: NodeJS.Platform = process.platform): number {
  // A tenth is held back because a larger heap is collected later, and huge pages round every mapping up.
  const spare = 0.9 * (limit - runtimeBytes(platform));
  return Math.min(MAX_TABLE_BYTES, Math.max(MIN_TABLE_BYTES, Math.floor(spare / MIB) * MIB));
}
