// The stones, and for every empty point its line keys, shapes and threats, kept up to date move by move.
// An occupied point's keys go stale; they are right again by the time its stone is taken back.
import { BLACK, CELL_BITS, CELL_LIMIT, EMPTY, NO_THREAT, ROW, WALL, WHITE } from "./codes";
import { BITMAP_BYTES, CELL_COUNT, FIRST_CELL, flipBit, height, neighbourIn, setCellIn, setSize, width } from "./grid";
import { reach, selectRule, shapesOfKey } from "./shapes";
import { selectThreats, tallyOfThreat, threatOfShapes } from "./threats";

export const MAX_STONES = 26 * 26;

export const CONTENTS = i32(memory.data(CELL_COUNT));
export const KEYS = i32(memory.data(CELL_COUNT * 16, 64));
/** Four bits a direction: Black's shapes in the low half, White's in the high half. */
export const SHAPES = i32(memory.data(CELL_COUNT * 4, 64));
const THREATS = i32(memory.data(2 * CELL_COUNT, 64));
const TALLIES = i32(memory.data(16, 16));
export const ON_BOARD = i32(memory.data(BITMAP_BYTES, 16));
export const EMPTY_CELLS = i32(memory.data(BITMAP_BYTES, 16));

/** For each stone placed: both tallies, the move, and where its part of the journal starts. */
const FRAME_BYTES = 32;
const FRAMES = i32(memory.data(MAX_STONES * FRAME_BYTES, 16));
/** For each point changed: the place of a key, then the old key, shapes and two threats. */
const ENTRY_BYTES = 16;
const JOURNAL = i32(memory.data(MAX_STONES * 41 * ENTRY_BYTES, 16));
let journalEnd = 0;

/** The distance in cells to each neighbour, by its bit in a mask that gives 16 bits to a direction. */
const INNER_OFFSETS = i32(memory.data(64, 2));
const OUTER_OFFSETS = i32(memory.data(64, 2));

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

/** NO_THREAT on an occupied point. @inline */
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
  memory.fill(ON_BOARD, 0, BITMAP_BYTES);
  for (let row = FIRST_CELL; row < FIRST_CELL + height * ROW; row += ROW) {
    memory.fill(CONTENTS + row, u8(EMPTY), width);
    store<i32>(row >> 3, (1 << width) - 1, ON_BOARD);
  }
  memory.copy(EMPTY_CELLS, ON_BOARD, BITMAP_BYTES);
  emptyCount = width * height;
  for (let direction = 0; direction < 4; direction++) {
    for (let slot = 0; slot < 10; slot++) {
      const offsets = slot < 8 ? INNER_OFFSETS : OUTER_OFFSETS;
      store<i16>(offsets + direction * 16 + (slot & 7) * 2, neighbourIn(slot, 0, direction));
    }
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
  for (let direction = 0; direction < 4; direction++) {
    let keys = i32x4.splat(0);
    for (let slot = 2 * reach - 1; slot >= 0; slot--) {
      const contents = v128.load32_zero(neighbourIn(slot, cell, direction), CONTENTS);
      keys = v128.or(i32x4.shl(keys, 2), i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(contents)));
    }
    const at = (cell << 4) + (direction << 2);
    store<i32>(at, i32x4.extract_lane(keys, 0), KEYS);
    store<i32>(at, i32x4.extract_lane(keys, 1), KEYS + 16);
    store<i32>(at, i32x4.extract_lane(keys, 2), KEYS + 32);
    store<i32>(at, i32x4.extract_lane(keys, 3), KEYS + 48);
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
function remember(entry: i32, keyPlace: i32, key: i32, shapes: i32, black: i32, white: i32): void {
  store<i32>(entry, keyPlace, JOURNAL);
  store<i32>(entry, key, JOURNAL + 4);
  store<i32>(entry, shapes, JOURNAL + 8);
  store<i32>(entry, black | (white << 8), JOURNAL + 12);
}

export function place(cell: i32, colour: i32): void {
  const frame = ply++ * FRAME_BYTES;
  const blackTally = tallyOf(BLACK);
  const whiteTally = tallyOf(WHITE);
  store<u64>(frame, blackTally, FRAMES);
  store<u64>(frame, whiteTally, FRAMES + 8);
  store<i32>(frame, (colour << CELL_BITS) | cell, FRAMES + 16);
  store<i32>(frame, journalEnd, FRAMES + 20);

  const black = threatAt(cell, BLACK);
  const white = threatAt(cell, WHITE);
  remember(journalEnd, cell << 4, keyAt(cell, 0), load<i32>(cell << 2, SHAPES), black, white);
  journalEnd += ENTRY_BYTES;
  setThreats(cell, NO_THREAT, NO_THREAT);
  store<u64>(TALLIES, blackTally - tallyOfThreat(black));
  store<u64>(TALLIES, whiteTally - tallyOfThreat(white), 8);
  setStone(cell, colour + 1);

  const keys = v128.load(cell << 4, KEYS);
  const empties = v128.andnot(i32x4.splat(0x55555), v128.or(keys, i32x4.shr_u(keys, 1)));
  const masks = i16x8.shuffle(empties, empties, 0, 2, 4, 6, 1, 3, 5, 7);
  updateNeighbours(cell, i64x2.extract_lane(masks, 0), INNER_OFFSETS, colour + 1, 8);
  if (reach === 5) updateNeighbours(cell, i64x2.extract_lane(masks, 1), OUTER_OFFSETS, (colour + 1) << 16, 2);
}

/** A neighbour sees the new stone from the other side, so in the slot whose shift differs by `mirror`. @inline */
function updateNeighbours(centre: i32, mask: u64, offsets: i32, stone: i32, mirror: i32): void {
  let entry = journalEnd;
  let blackTally = tallyOf(BLACK);
  let whiteTally = tallyOf(WHITE);
  for (let left = mask; left !== 0; left &= left - 1) {
    const bit = i32(ctz(left));
    const cell = centre + i32(load<i16>(offsets + bit));
    const nibble = (bit >> 4) << 2;
    const keyPlace = (cell << 4) + nibble;
    const oldKey = load<i32>(keyPlace, KEYS);
    const oldShapes = load<i32>(cell << 2, SHAPES);
    const oldBlack = threatAt(cell, BLACK);
    const oldWhite = threatAt(cell, WHITE);
    remember(entry, keyPlace, oldKey, oldShapes, oldBlack, oldWhite);
    entry += ENTRY_BYTES;

    const key = oldKey + (stone << ((bit & 15) ^ mirror));
    const shapes = (oldShapes & ~(0xf000f << nibble)) | (spreadShapes(key) << nibble);
    const black = threatOfShapes(shapes & 0xffff, BLACK);
    const white = threatOfShapes(shapes >>> 16, WHITE);
    store<i32>(keyPlace, key, KEYS);
    store<i32>(cell << 2, shapes, SHAPES);
    setThreats(cell, black, white);
    blackTally += tallyOfThreat(black) - tallyOfThreat(oldBlack);
    whiteTally += tallyOfThreat(white) - tallyOfThreat(oldWhite);
  }
  journalEnd = entry;
  store<u64>(TALLIES, blackTally);
  store<u64>(TALLIES, whiteTally, 8);
}

export function takeBack(): void {
  const frame = --ply * FRAME_BYTES;
  const start = load<i32>(frame, FRAMES + 20);
  for (let entry = start, end = journalEnd; entry < end; entry += ENTRY_BYTES) {
    const keyPlace = load<i32>(entry, JOURNAL);
    const cell = keyPlace >>> 4;
    store<i32>(keyPlace, load<i32>(entry, JOURNAL + 4), KEYS);
    store<i32>(cell << 2, load<i32>(entry, JOURNAL + 8), SHAPES);
    setThreats(cell, load<u8>(entry, JOURNAL + 12), load<u8>(entry, JOURNAL + 13));
  }
  journalEnd = start;
  store<u64>(TALLIES, load<u64>(frame, FRAMES));
  store<u64>(TALLIES, load<u64>(frame, FRAMES + 8), 8);
  const cell = moveAt(ply) & (CELL_LIMIT - 1);
  store<u8>(cell, EMPTY, CONTENTS);
  flipBit(EMPTY_CELLS, cell);
  emptyCount++;
}

/** @inline */
function threatBits(at: i32, above: v128): u64 {
  return u64(u32(i8x16.bitmask(i8x16.gt_s(v128.load(at, THREATS), above))));
}

/** Lists the points where `colour` would make `least` or better, and returns their number. */
export function listThreats(colour: i32, least: i32, list: i32): i32 {
  const above = i8x16.splat(i8(least - 1));
  const isWide = width > 16;
  let count = 0;
  for (let base = FIRST_CELL, last = FIRST_CELL + height * ROW; base < last; base += 2 * ROW) {
    const at = colour * CELL_COUNT + base;
    let bits = threatBits(at, above) | (threatBits(at + 32, above) << 32);
    if (isWide) bits |= (threatBits(at + 16, above) << 16) | (threatBits(at + 48, above) << 48);
    for (; bits !== 0; bits &= bits - 1) setCellIn(list, count++, base + i32(ctz(bits)));
  }
  return count;
}
