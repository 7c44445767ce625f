// Which rows of weights describe an empty point to the side to move, and which head reads the position.
import { contentOf, emptyCount, KEYS, shapesAt, tallyOf } from "../board/board";
import { cellIn, height, width } from "../board/grid";
import { FIVE_SHAPE, FOUR_SHAPE, OPEN_FOUR_SHAPE, rule, SHAPE_COUNT } from "../board/shapes";
import { ALL_FOURS, FOUR_THREES, WINNING_FOURS } from "../board/threats";
import { CARO, CELL_LIMIT, EMPTY, RENJU, WALL } from "../codes";
import { CROSSING_PAIRS, CROSSING_ROW, CROSSINGS, DIAGONAL_ROW, SITUATIONS, STONE_ROW } from "./constants";

/** The stones on the board when the second and the third stage of a game begin. */
const MIDDLE_GAME = 18;
const LATE_GAME = 40;
/** The crossings whose strongest shape is at most a four. */
const PLAIN_CROSSINGS = 56;

/** Masks for nibbles, bytes and cells, then each direction's first row. V8 would build a literal anew in each turn of a loop. */
const CONSTANTS = i32(memory.data(64, 16));

/** Per viewer, by two cells of a half line: their digits, 3 to the power of their number, and 15 if a wall ends them. */
const PAIR_TABLES = i32(memory.data(2 * 48, 16));
const CROSSING_OF_SHAPES = i32(memory.data(SHAPE_COUNT << 12));
let isBuilt = false;

export function prepareFeatures(): void {
  if (isBuilt) return;
  isBuilt = true;
  v128.store(CONSTANTS, i8x16.splat(15));
  v128.store(CONSTANTS, i16x8.splat(255), 16);
  v128.store(CONSTANTS, i16x8.splat(0x5555), 32);
  v128.store(CONSTANTS, i64x2.splat(0x1000100010001 + ((i64(DIAGONAL_ROW) * 0x10001) << 32)), 48);
  for (let viewer = 0; viewer < 2; viewer++) for (let cells = 0; cells < 16; cells++) describePair(cells, viewer);
  for (let shapes = 0; shapes < SHAPE_COUNT << 12; shapes++)
    store<u8>(shapes, deriveCrossing(shapes), CROSSING_OF_SHAPES);
}

/** In order of the strongest shape, then the next. Beside an open four one more shape counts; beside a five or foul, none. */
function deriveCrossing(shapes: i32): i32 {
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

/** A half line is in bijective base 3, nearest cell first: 1 is empty, 2 own and 3 other, and a wall ends the number. */
function describePair(cells: i32, viewer: i32): void {
  let digits = 0;
  let power = 1;
  for (let shift = 0; shift < 4; shift += 2) {
    const content = (cells >> shift) & 3;
    if (content === WALL) break;
    digits = digits * 3 + (content === EMPTY ? 1 : 2 + ((content - 1) ^ viewer));
    power *= 3;
  }
  store<u8>(viewer * 48 + cells, digits, PAIR_TABLES);
  store<u8>(viewer * 48 + cells, power, PAIR_TABLES + 16);
  store<u8>(viewer * 48 + cells, power < 9 ? 15 : 0, PAIR_TABLES + 32);
}

/** @inline */
export function crossingOfShapes(shapes: i32): i32 {
  return load<u8>(shapes, CROSSING_OF_SHAPES);
}

/** @inline */
export function variantOf(viewer: i32): i32 {
  if (rule < RENJU) return rule;
  return rule === RENJU ? RENJU + viewer : CARO + 1;
}

/**
 * Writes each cell's rows as uint16: those of its four lines to `lineRows`, and its crossing's or stone's to `ownRows`.
 * They count from 1, and 0 stands for none.
 */
export function writeRows(viewer: i32, cells: i32, count: i32, lineRows: i32, ownRows: i32): void {
  const tables = PAIR_TABLES + viewer * 48;
  const nibbles = v128.load(CONSTANTS);
  const bytes = v128.load(CONSTANTS, 16);
  // Two cells at a time. What is read and written past an odd count does no harm.
  for (let index = 0; index < count; index += 2) {
    const first = v128.load((cellIn(cells, index) & (CELL_LIMIT - 1)) << 4, KEYS);
    const second = v128.load((cellIn(cells, index + 1) & (CELL_LIMIT - 1)) << 4, KEYS);
    const keys = i16x8.shuffle(first, second, 0, 2, 4, 6, 8, 10, 12, 14);
    const near = v128.and(keys, nibbles);
    const far = v128.or(v128.and(i16x8.shr_u(keys, 4), nibbles), i8x16.swizzle(v128.load(tables, 32), near));
    const nearDigits = i8x16.swizzle(v128.load(tables), near);
    const farPower = i8x16.swizzle(v128.load(tables, 16), far);
    const farDigits = i8x16.swizzle(v128.load(tables), far);
    const left = v128.and(i16x8.add(i16x8.mul(nearDigits, farPower), farDigits), bytes);
    const right = i16x8.add(i16x8.mul(i16x8.shr_u(nearDigits, 8), i16x8.shr_u(farPower, 8)), i16x8.shr_u(farDigits, 8));
    const high = i16x8.max_s(left, right);
    const lines = i16x8.add(i16x8.shr_u(i16x8.add(i16x8.mul(high, high), high), 1), i16x8.min_s(left, right));
    // A point with no stone within four cells on any of its lines takes no part in the network.
    const stones = v128.and(v128.xor(keys, i16x8.shr_u(keys, 1)), v128.load(CONSTANTS, 32));
    const isAlone = i64x2.eq(stones, i64x2.splat(0));
    v128.store(lineRows + index * 8, v128.andnot(i16x8.add(lines, v128.load(CONSTANTS, 48)), isAlone));
  }
  const crossings = 1 + CROSSING_ROW + variantOf(viewer) * CROSSING_PAIRS;
  for (let index = 0; index < count; index++) {
    const cell = cellIn(cells, index);
    const content = contentOf(cell);
    let row = 0;
    if (content === EMPTY) {
      const own = crossingOfShapes(shapesAt(cell, viewer));
      const other = crossingOfShapes(shapesAt(cell, viewer ^ 1));
      row = (crossings + own * CROSSINGS + other) & -i32(load<u16>(lineRows + index * 8) !== 0);
    } else {
      store<u64>(lineRows + index * 8, 0);
      if (content !== WALL) row = 1 + STONE_ROW + ((content - 1) ^ viewer);
    }
    store<u16>(ownRows + index * 2, row);
  }
}

export function headNumberOf(viewer: i32): i32 {
  const stones = width * height - emptyCount;
  const stage = i32(stones >= MIDDLE_GAME) + i32(stones >= LATE_GAME);
  const hasFour = (tallyOf(viewer) & ALL_FOURS) !== 0;
  const isThreatened = (tallyOf(viewer ^ 1) & (WINNING_FOURS | FOUR_THREES)) !== 0;
  return variantOf(viewer) * SITUATIONS + stage * 4 + i32(hasFour) * 2 + i32(isThreatened);
}
