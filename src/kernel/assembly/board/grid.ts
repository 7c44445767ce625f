// Cells, the lines through them, and sets of cells.
import { ROW, TOP_MARGIN } from "../codes";

/** The largest board with its margins. */
export const CELL_COUNT = 40 * ROW;
export const FIRST_CELL = TOP_MARGIN * ROW;
/** A bitmap has one bit a cell, so one 32-bit word a row. */
export const BITMAP_BYTES = CELL_COUNT / 8;
/** Room for every cell of the largest board as an i32, and for writes past the end. */
export const LIST_BYTES = 704 * 4;

export let width = 0;
export let height = 0;

export function setSize(newWidth: i32, newHeight: i32): void {
  width = newWidth;
  height = newHeight;
}

/** A byte for each direction, so that an unrolled loop can fold its step into a literal. */
export const STEPS = 1 | (ROW << 8) | ((ROW + 1) << 16) | ((ROW - 1) << 24);

/** Directions 0 and 1 are straight, 2 and 3 diagonal. @inline */
export function stepOf(direction: i32): i32 {
  return (STEPS >> (direction << 3)) & 255;
}

const SLOT_DISTANCES = i32(memory.data<i8>([-1, -2, -3, -4, 1, 2, 3, 4, -5, 5]));

/** A line key gives two bits to each neighbour along a line; this is the neighbour in a given slot. @inline */
export function neighbourIn(slot: i32, cell: i32, direction: i32): i32 {
  return cell + i32(load<i8>(slot, SLOT_DISTANCES)) * stepOf(direction);
}

/** @inline */
export function flipBit(bitmap: i32, cell: i32): void {
  const word = bitmap + ((cell >> 5) << 2);
  store<i32>(word, load<i32>(word) ^ (1 << cell));
}

/** @inline */
export function cellIn(list: i32, index: i32): i32 {
  return load<i32>(list + (index << 2));
}

/** @inline */
export function setCellIn(list: i32, index: i32, cell: i32): void {
  store<i32>(list + (index << 2), cell);
}

/** Lists the cells of a bitmap and returns their number. */
export function listBitmap(bitmap: i32, list: i32): i32 {
  let end = list;
  for (let base = FIRST_CELL, last = FIRST_CELL + height * ROW; base < last; base += 2 * ROW) {
    end = appendCells(load<u64>(bitmap + (base >> 3)), base, false, end);
  }
  return (end - list) >> 2;
}

/** Adds cells from `base` on to a list, and returns its new end. The bits are two rows, or four half rows. @inline */
export function appendCells(bits: u64, base: i32, isHalved: bool, end: i32): i32 {
  let left = bits;
  let at = end;
  // Writing four at a time, even past the end, saves most of the mispredicted branches.
  do {
    for (const next of unrolled(4)) {
      const bit = i32(ctz(left));
      store<i32>(at, base + bit + (isHalved ? bit & 48 : 0), 4 * next);
      left &= left - 1;
    }
    at += 16;
  } while (left !== 0);
  return end + (i32(popcnt(bits)) << 2);
}
