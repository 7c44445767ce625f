// The stones, and for every empty point its line keys, shapes and threats, kept up to date move by move.
// Stones and walls get keys and shapes too, which mean nothing: it is quicker not to ask what a neighbour is.
import { BLACK, CELL_BITS, CELL_LIMIT, EMPTY, MAX_STONES, NO_THREAT, ROW, WALL, WHITE } from "../codes";
import {
  appendCells,
  BITMAP_BYTES,
  CELL_COUNT,
  FIRST_CELL,
  flipBit,
  height,
  neighbourIn,
  STEPS,
  setSize,
  width,
} from "./grid";
import { reach, selectRule, shapesOfKey, TABLES, table } from "./shapes";
import { selectThreats, tallyOfThreat, threatOfShapes } from "./threats";

export const CONTENTS = i32(memory.data(CELL_COUNT));
export const KEYS = i32(memory.data(CELL_COUNT * 16, 64));
/** Four bits a direction: Black's shapes in the low half, White's in the high half. */
export const SHAPES = i32(memory.data(CELL_COUNT * 4, 64));
const THREATS = i32(memory.data(2 * CELL_COUNT, 64));
const TALLIES = i32(memory.data(16, 16));
export const ON_BOARD = i32(memory.data(BITMAP_BYTES, 16));
export const EMPTY_CELLS = i32(memory.data(BITMAP_BYTES, 16));

/** For each stone placed: both tallies, the move, where its part of the journal starts, and its neighbours' old shapes. */
const FRAME_BYTES = 192;
const FRAMES = i32(memory.data(MAX_STONES * FRAME_BYTES, 16));
const OLD_SHAPES = FRAMES + 32;
const OLD_OUTER_SHAPES = OLD_SHAPES + 128;
/** The bits in which the last stone changed each neighbour's shapes. */
const CHANGES = i32(memory.data(128, 16));
/** For each point whose threats were set: its cell, then the two old ones. */
const ENTRY_BYTES = 4;
const JOURNAL = i32(memory.data(MAX_STONES * 41 * ENTRY_BYTES, 16));
let journalEnd = 0;

/** The distance in cells to each neighbour, by its bit in a mask that gives 16 bits to a direction. */
export const OFFSETS = i32(memory.data(64, 2));
/** Neighbours are counted from this far before a stone, since an instruction's offset cannot be negative. */
export const FARTHEST = 5 * (ROW + 1);
/** One of these bits is set in every shape from THREE_SHAPE up. */
const FROM_THREE_UP = 0xcccccccc;

/** Stones placed since the position was set up. */
export let ply = 0;
export let emptyCount = 0;

/** @inline */
export function contentOf(cell: i32): i32 {
  return load<u8>(cell, CONTENTS);
}

/** @inline */
export function keyAt(cell: i32, direction: i32): i32 {
  return load<i32>((cell << 4) + (direction << 2), KEYS);
}

/** @inline */
export function shapesAt(cell: i32, colour: i32): i32 {
  return load<u16>((cell << 2) + (colour << 1), SHAPES);
}

/** @inline */
export function shapeAt(cell: i32, colour: i32, direction: i32): i32 {
  return (shapesAt(cell, colour) >> (direction << 2)) & 15;
}

/** NO_THREAT on an occupied point. One below THREE may be out of date. @inline */
export function threatAt(cell: i32, colour: i32): i32 {
  return load<u8>(colour * CELL_COUNT + cell, THREATS);
}

/** @inline */
export function tallyOf(colour: i32): u64 {
  return load<u64>(colour << 3, TALLIES);
}

/** `colour << CELL_BITS | cell` of a stone placed since the set-up. @inline */
export function moveAt(index: i32): i32 {
  return load<i32>(index * FRAME_BYTES, FRAMES + 16);
}

/** Starts a set-up: an empty board, to be filled with `setStone` and then read with `finishSetUp`. */
export function clearBoard(newWidth: i32, newHeight: i32, newRule: i32): void {
  setSize(newWidth, newHeight);
  selectRule(newRule);
  selectThreats();
  memory.fill(CONTENTS, u8(WALL), CELL_COUNT);
  memory.fill(KEYS, 0, CELL_COUNT * 16);
  memory.fill(ON_BOARD, 0, BITMAP_BYTES);
  for (let row = FIRST_CELL; row < FIRST_CELL + height * ROW; row += ROW) {
    memory.fill(CONTENTS + row, u8(EMPTY), width);
    store<i32>(row >> 3, (1 << width) - 1, ON_BOARD);
  }
  memory.copy(EMPTY_CELLS, ON_BOARD, BITMAP_BYTES);
  emptyCount = width * height;
  for (let direction = 0; direction < 4; direction++) {
    for (let slot = 0; slot < 8; slot++)
      store<i16>(direction * 16 + slot * 2, neighbourIn(slot, 0, direction), OFFSETS);
  }
}

export function setStone(cell: i32, content: i32): void {
  store<u8>(cell, content, CONTENTS);
  flipBit(EMPTY_CELLS, cell);
  emptyCount--;
}

/** Works out every key, shape and threat from the stones alone. */
export function finishSetUp(): void {
  ply = 0;
  journalEnd = 0;
  memory.fill(THREATS, u8(NO_THREAT), 2 * CELL_COUNT);
  let blackTally: u64 = 0;
  let whiteTally: u64 = 0;
  for (let row = FIRST_CELL; row < FIRST_CELL + height * ROW; row += ROW) {
    for (let cell = row; cell < row + width; cell += 4) readKeysOfFour(cell);
    for (let cell = row; cell < row + width; cell++) {
      if (contentOf(cell) !== EMPTY) continue;
      const shapes =
        spreadShapes(keyAt(cell, 0)) |
        (spreadShapes(keyAt(cell, 1)) << 4) |
        (spreadShapes(keyAt(cell, 2)) << 8) |
        (spreadShapes(keyAt(cell, 3)) << 12);
      store<i32>(cell << 2, shapes, SHAPES);
      setThreats(cell, threatOfShapes(shapes & 0xffff, BLACK), threatOfShapes(shapes >>> 16, WHITE));
      blackTally += tallyOfThreat(threatAt(cell, BLACK));
      whiteTally += tallyOfThreat(threatAt(cell, WHITE));
    }
  }
  store<u64>(TALLIES, blackTally);
  store<u64>(TALLIES, whiteTally, 8);
}

/** Four cells of a row at a time: the trainer sets up millions of positions. */
function readKeysOfFour(cell: i32): void {
  for (const line of unrolled(4)) {
    let keys = i32x4.splat(0);
    for (const slot of unrolled(10)) {
      const distance = slot < 4 ? -1 - slot : slot < 8 ? slot - 3 : slot === 8 ? -5 : 5;
      const contents = v128.load8x8_u(cell - FARTHEST, CONTENTS + FARTHEST + distance * ((STEPS >> (8 * line)) & 255));
      keys = v128.or(keys, i32x4.shl(i32x4.extend_low_i16x8_u(contents), 2 * slot));
    }
    keys = v128.and(keys, i32x4.splat((1 << (4 * reach)) - 1));
    for (const lane of unrolled(4)) store<i32>(cell << 4, i32x4.extract_lane(keys, lane), KEYS + 16 * lane + 4 * line);
  }
}

/** A line's two shapes, placed as SHAPES holds them for direction 0. @inline */
function spreadShapes(key: i32): i32 {
  return (shapesOfKey(key) * 0x1001) & 0xf000f;
}

/** @inline */
function setThreats(cell: i32, black: i32, white: i32): void {
  store<u8>(cell, black, THREATS);
  store<u8>(cell, white, THREATS + CELL_COUNT);
}

/** @inline */
function setThreatsUndoably(cell: i32, oldBlack: i32, oldWhite: i32, black: i32, white: i32): void {
  store<i32>(journalEnd, cell | (oldBlack << 16) | (oldWhite << 24), JOURNAL);
  journalEnd += ENTRY_BYTES;
  setThreats(cell, black, white);
  store<u64>(TALLIES, tallyOf(BLACK) + tallyOfThreat(black) - tallyOfThreat(oldBlack));
  store<u64>(TALLIES, tallyOf(WHITE) + tallyOfThreat(white) - tallyOfThreat(oldWhite), 8);
}

export function place(cell: i32, colour: i32): void {
  assert(contentOf(cell) === EMPTY && ply < MAX_STONES);
  const frame = ply++ * FRAME_BYTES;
  const black = threatAt(cell, BLACK);
  const white = threatAt(cell, WHITE);
  v128.store(frame, v128.load(TALLIES), FRAMES);
  store<i32>(frame, (colour << CELL_BITS) | cell, FRAMES + 16);
  store<i32>(frame, journalEnd, FRAMES + 20);
  setStone(cell, colour + 1);
  setThreatsUndoably(cell, black, white, NO_THREAT, NO_THREAT);

  const corner = cell - FARTHEST;
  const stone = colour + 1;
  const shapeTable = table;
  for (const line of unrolled(4)) {
    for (const slot of unrolled(8)) {
      const near = FARTHEST + (slot < 4 ? -1 - slot : slot - 3) * ((STEPS >> (8 * line)) & 255);
      // The neighbour sees the new stone from the other side.
      const key = load<i32>(corner << 4, KEYS + 16 * near + 4 * line) + (stone << (2 * (slot ^ 4)));
      const old = load<i32>(corner << 2, SHAPES + 4 * near);
      const change =
        (old ^ (i32(load<u8>(shapeTable + key, TABLES)) * (0x1001 << (4 * line)))) & (0xf000f << (4 * line));
      store<i32>(corner << 4, key, KEYS + 16 * near + 4 * line);
      store<i32>(corner << 2, old ^ change, SHAPES + 4 * near);
      store<i32>(frame, old, OLD_SHAPES + 32 * line + 4 * slot);
      store<i32>(0, change, CHANGES + 32 * line + 4 * slot);
    }
  }
  if (reach === 5) updateOuterNeighbours(cell, stone, frame);

  const keys = v128.load(cell << 4, KEYS);
  const empties = v128.andnot(i32x4.splat(0x5555), v128.or(keys, i32x4.shr_u(keys, 1)));
  let calm: u64 = 0;
  for (const line of unrolled(4)) {
    const left = isCalm(v128.load(frame, OLD_SHAPES + 32 * line), v128.load(0, CHANGES + 32 * line));
    const right = isCalm(v128.load(frame, OLD_SHAPES + 32 * line + 16), v128.load(0, CHANGES + 32 * line + 16));
    calm |= u64(u32(i8x16.bitmask(i16x8.narrow_i32x4_s(left, right)))) << (16 * line);
  }
  for (let left = i64x2.extract_lane(i16x8.narrow_i32x4_s(empties, empties), 0) & ~calm; left !== 0; left &= left - 1) {
    updateThreats(cell + i32(load<i16>(i32(ctz(left)), OFFSETS)));
  }
}

/** Whether a change of shapes leaves a point's threats as they were, or too weak to matter. @inline */
function isCalm(old: v128, change: v128): v128 {
  const strongShapes = v128.and(v128.or(old, change), i32x4.splat(FROM_THREE_UP));
  return i32x4.eq(i32x4.min_u(strongShapes, change), i32x4.splat(0));
}

/** Adds a stone to the keys five cells away. Their shapes seldom change. */
function updateOuterNeighbours(centre: i32, stone: i32, frame: i32): void {
  const corner = centre - FARTHEST;
  const shapeTable = table;
  for (const line of unrolled(4)) {
    for (const side of unrolled(2)) {
      const far = FARTHEST + (side === 0 ? -5 : 5) * ((STEPS >> (8 * line)) & 255);
      const key = load<i32>(corner << 4, KEYS + 16 * far + 4 * line) + (stone << (18 - 2 * side));
      const old = load<i32>(corner << 2, SHAPES + 4 * far);
      const change =
        (old ^ (i32(load<u8>(shapeTable + key, TABLES)) * (0x1001 << (4 * line)))) & (0xf000f << (4 * line));
      store<i32>(corner << 4, key, KEYS + 16 * far + 4 * line);
      store<i32>(corner << 2, old ^ change, SHAPES + 4 * far);
      store<i32>(frame, old, OLD_OUTER_SHAPES + 8 * line + 4 * side);
      if (change !== 0 && contentOf(corner + far) === EMPTY) updateThreats(corner + far);
    }
  }
}

/** @inline */
function updateThreats(cell: i32): void {
  const black = threatOfShapes(shapesAt(cell, BLACK), BLACK);
  const white = threatOfShapes(shapesAt(cell, WHITE), WHITE);
  setThreatsUndoably(cell, threatAt(cell, BLACK), threatAt(cell, WHITE), black, white);
}

export function takeBack(): void {
  assert(ply > 0);
  const frame = --ply * FRAME_BYTES;
  const start = load<i32>(frame, FRAMES + 20);
  for (let entry = start, end = journalEnd; entry < end; entry += ENTRY_BYTES) {
    setThreats(load<u16>(entry, JOURNAL), load<u8>(entry, JOURNAL + 2), load<u8>(entry, JOURNAL + 3));
  }
  journalEnd = start;
  v128.store(TALLIES, v128.load(frame, FRAMES));
  const cell = moveAt(ply) & (CELL_LIMIT - 1);
  const corner = cell - FARTHEST;
  for (const line of unrolled(4)) {
    for (const slot of unrolled(8)) {
      const near = FARTHEST + (slot < 4 ? -1 - slot : slot - 3) * ((STEPS >> (8 * line)) & 255);
      const key = load<i32>(corner << 4, KEYS + 16 * near + 4 * line) & ~(3 << (2 * (slot ^ 4)));
      store<i32>(corner << 4, key, KEYS + 16 * near + 4 * line);
      store<i32>(corner << 2, load<i32>(frame, OLD_SHAPES + 32 * line + 4 * slot), SHAPES + 4 * near);
    }
  }
  if (reach === 5) restoreOuterNeighbours(corner, frame);
  store<u8>(cell, EMPTY, CONTENTS);
  flipBit(EMPTY_CELLS, cell);
  emptyCount++;
}

/** @inline */
function restoreOuterNeighbours(corner: i32, frame: i32): void {
  for (const line of unrolled(4)) {
    for (const side of unrolled(2)) {
      const far = FARTHEST + (side === 0 ? -5 : 5) * ((STEPS >> (8 * line)) & 255);
      const key = load<i32>(corner << 4, KEYS + 16 * far + 4 * line) & ~(3 << (18 - 2 * side));
      store<i32>(corner << 4, key, KEYS + 16 * far + 4 * line);
      store<i32>(corner << 2, load<i32>(frame, OLD_OUTER_SHAPES + 8 * line + 4 * side), SHAPES + 4 * far);
    }
  }
}

/** Of four runs of 16 cells, which start `step` apart. @inline */
function threatBits(at: i32, step: i32, above: v128): u64 {
  let bits: u64 = 0;
  for (const run of unrolled(4)) {
    bits |= u64(u32(i8x16.bitmask(i8x16.gt_s(v128.load(at + run * step, THREATS), above)))) << (16 * run);
  }
  return bits;
}

/** Lists the points where `colour` would make `least` or better, and returns their number. */
export function listThreats(colour: i32, least: i32, list: i32): i32 {
  const above = i8x16.splat(i8(least - 1));
  const last = FIRST_CELL + height * ROW;
  let end = list;
  if (width > 16) {
    for (let base = FIRST_CELL; base < last; base += 2 * ROW) {
      end = appendCells(threatBits(colour * CELL_COUNT + base, 16, above), base, false, end);
    }
  } else {
    for (let base = FIRST_CELL; base < last; base += 4 * ROW) {
      end = appendCells(threatBits(colour * CELL_COUNT + base, ROW, above), base, true, end);
    }
  }
  return (end - list) >> 2;
}
