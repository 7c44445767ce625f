// Which rows of weights describe an empty point to the side to move.
import { KEYS, threatAt } from "./board";
import { CARO, EMPTY, RENJU, THREAT_COUNT, WALL } from "./codes";
import { THREAT_PAIRS, THREAT_ROW } from "./network-shape";
import { rule } from "./shapes";

const LINE_OF_KEY = i32(memory.data(2 * 65536 * 2, 2));
const HALF_LINE_OF_CELLS = i32(memory.data(256));
let isBuilt = false;

export function prepareFeatures(): void {
  if (isBuilt) return;
  isBuilt = true;
  for (let viewer = 0; viewer < 2; viewer++) {
    for (let cells = 0; cells < 256; cells++) store<u8>(cells, halfLineOf(cells, viewer), HALF_LINE_OF_CELLS);
    for (let key = 0; key < 65536; key++) {
      const left = i32(load<u8>(key & 255, HALF_LINE_OF_CELLS));
      const right = i32(load<u8>(key >> 8, HALF_LINE_OF_CELLS));
      const high = max(left, right);
      store<u16>(((viewer << 16) | key) << 1, ((high * (high + 1)) >> 1) + min(left, right), LINE_OF_KEY);
    }
  }
}

/** Bijective base 3, nearest cell first: the digits are 1 empty, 2 own and 3 other, and a wall ends the number. */
function halfLineOf(cells: i32, viewer: i32): i32 {
  let half = 0;
  for (let shift = 0; shift < 8; shift += 2) {
    const content = (cells >> shift) & 3;
    if (content === WALL) break;
    half = half * 3 + (content === EMPTY ? 1 : 2 + ((content - 1) ^ viewer));
  }
  return half;
}

/** @inline */
export function lineAt(cell: i32, direction: i32, viewer: i32): i32 {
  const key = i32(load<u16>((cell << 4) + (direction << 2), KEYS));
  return load<u16>(((viewer << 16) | key) << 1, LINE_OF_KEY);
}

/** @inline */
export function variantOf(viewer: i32): i32 {
  if (rule < RENJU) return rule;
  return rule === RENJU ? RENJU + viewer : CARO + 1;
}

/** @inline */
export function threatRowAt(cell: i32, viewer: i32, variant: i32): i32 {
  return THREAT_ROW + variant * THREAT_PAIRS + threatAt(cell, viewer) * THREAT_COUNT + threatAt(cell, viewer ^ 1);
}

/** A point with no stone within four cells on any of its lines takes no part in the network. @inline */
export function seesStone(cell: i32): bool {
  const keys = load<u64>(cell << 4, KEYS);
  const moreKeys = load<u64>(cell << 4, KEYS + 8);
  return (((keys ^ (keys >> 1)) | (moreKeys ^ (moreKeys >> 1))) & 0x0000555500005555) !== 0;
}
