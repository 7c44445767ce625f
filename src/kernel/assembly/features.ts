// Which rows of weights describe an empty point to the side to move, and which head reads the position.
import { emptyCount, KEYS, shapesAt, tallyOf } from "./board";
import { CARO, EMPTY, RENJU, WALL } from "./codes";
import { height, width } from "./grid";
import { CROSSING_PAIRS, CROSSING_ROW, CROSSINGS, SITUATIONS } from "./network-shape";
import { FIVE_SHAPE, FOUR_SHAPE, OPEN_FOUR_SHAPE, rule, SHAPE_COUNT } from "./shapes";
import { ALL_FOURS, FOUR_THREES, WINNING_FOURS } from "./threats";

/** The stones on the board when the second and the third stage of a game begin. */
const MIDDLE_GAME = 18;
const LATE_GAME = 40;
/** The crossings whose strongest shape is at most a four. */
const PLAIN_CROSSINGS = 56;

const LINE_OF_KEY = i32(memory.data(2 * 65536 * 2, 2));
const HALF_LINE_OF_CELLS = i32(memory.data(256));
const CROSSING_OF_SHAPES = i32(memory.data(SHAPE_COUNT << 12));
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
  for (let shapes = 0; shapes < SHAPE_COUNT << 12; shapes++) store<u8>(shapes, crossingOf(shapes), CROSSING_OF_SHAPES);
}

/** In order of the strongest shape, then the next. Beside an open four one more shape counts; beside a five or foul, none. */
function crossingOf(shapes: i32): i32 {
  let first = 0;
  let second = 0;
  let third = 0;
  for (let shift = 0; shift < 16; shift += 4) {
    const shape = (shapes >> shift) & 15;
    third = max(third, min(second, shape));
    second = max(second, min(first, shape));
    first = max(first, shape);
  }
  if (first === OPEN_FOUR_SHAPE) return PLAIN_CROSSINGS + min(second, FOUR_SHAPE);
  if (first > OPEN_FOUR_SHAPE) return first === FIVE_SHAPE ? CROSSINGS - 2 : CROSSINGS - 1;
  return (first * (first + 1) * (first + 2)) / 6 + (second * (second + 1)) / 2 + third;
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
export function crossingRowAt(cell: i32, viewer: i32, variant: i32): i32 {
  const own = i32(load<u8>(shapesAt(cell, viewer), CROSSING_OF_SHAPES));
  const other = i32(load<u8>(shapesAt(cell, viewer ^ 1), CROSSING_OF_SHAPES));
  return CROSSING_ROW + variant * CROSSING_PAIRS + own * CROSSINGS + other;
}

export function headNumberOf(viewer: i32): i32 {
  const stones = width * height - emptyCount;
  const stage = i32(stones >= MIDDLE_GAME) + i32(stones >= LATE_GAME);
  const hasFour = (tallyOf(viewer) & ALL_FOURS) !== 0;
  const isThreatened = (tallyOf(viewer ^ 1) & (WINNING_FOURS | FOUR_THREES)) !== 0;
  return variantOf(viewer) * SITUATIONS + stage * 4 + i32(hasFour) * 2 + i32(isThreatened);
}

/** A point with no stone within four cells on any of its lines takes no part in the network. @inline */
export function seesStone(cell: i32): bool {
  const keys = load<u64>(cell << 4, KEYS);
  const moreKeys = load<u64>(cell << 4, KEYS + 8);
  return (((keys ^ (keys >> 1)) | (moreKeys ^ (moreKeys >> 1))) & 0x0000555500005555) !== 0;
}
