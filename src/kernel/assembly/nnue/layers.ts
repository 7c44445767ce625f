// The network's two layers over the board, once as each colour sees it. A view catches up only when it is read.

import { CELL_COUNT, cellIn, FIRST_CELL, height, LIST_BYTES } from "../board/grid";
import { ROW } from "../codes";
import { hasSeenNothing, listChanges } from "./changes";
import { CENTRE_TAP, CONVOLUTION_SHIFT, CORNER_TAP, MAX_ACTIVATION, PLAIN_TAP, SIDE_TAP, UNIT } from "./constants";
import { writeRows } from "./features";

/** The bytes of a point in each layer. A row of weights is as long as the first. */
export const FIRST_POINT = 2 * CHANNELS;
export const SECOND_POINT = 2 * CONVOLVED;
export const SECOND_LINE = ROW * SECOND_POINT;

/** Rows count from 1, so that a missing one can be this row of zeros. */
const ROWS = i32(memory.data(FIRST_POINT + 2 * WEIGHT_COUNT, 64));
export const WEIGHTS = ROWS + FIRST_POINT;
/** Kept in memory, since V8 does not pair loads from a constant address. */
const TAPS_ADDRESS = i32(memory.data<i32>([WEIGHTS + 2 * CONVOLUTION]));

/** The odd 16 cells put the views' rows in different cache sets. */
const VIEW_CELLS = CELL_COUNT + 16;
export const FIRST_LAYER = i32(memory.data(2 * VIEW_CELLS * FIRST_POINT, 64));
/** Before its ReLU, so that a change in the first layer can simply be added. */
export const SECOND_LAYER = i32(memory.data(2 * VIEW_CELLS * SECOND_POINT, 64));

/** Per view, as i32: the sums over the board of the first layer, then of the second. */
export const SUMS_BYTES = 4 * (CHANNELS + CONVOLVED);
export const SUMS = i32(memory.data(2 * SUMS_BYTES, 16));
/** Per view, as i16: the first layer's changes that are not yet in those. */
const STEP_SUMS = i32(memory.data(2 * FIRST_POINT, 64));

const CHANGED_CELLS = i32(memory.data(LIST_BYTES, 4));
const LINE_ROWS = i32(memory.data(2 * LIST_BYTES, 16));
const OWN_ROWS = i32(memory.data(LIST_BYTES, 16));
/** V8 would build a literal anew in each turn of a loop. */
const CAP = i32(memory.data<i16>([i16(MAX_ACTIVATION * UNIT)]));
/** The most changes in the first layer that int16 can sum. */
const MOST_SUMMED = 80;

/** Times FIRST_POINT or SECOND_POINT, it is the point's place in a layer. @inline */
export function pointOf(cell: i32, viewer: i32): i32 {
  return viewer * VIEW_CELLS + cell;
}

/** @inline */
export function activateSecond(sums: v128): v128 {
  return i16x8.shr_u(i16x8.max_s(sums, i16x8.splat(0)), CONVOLUTION_SHIFT);
}

/** Brings a view's layers up to date, and returns whether it had to change. */
export function refreshView(viewer: i32): bool {
  if (hasSeenNothing(viewer)) clearView(viewer);
  const count = listChanges(viewer, CHANGED_CELLS);
  if (count === 0) return false;
  writeRows(viewer, CHANGED_CELLS, count, LINE_ROWS, OWN_ROWS);
  for (let from = 0; from < count; from += MOST_SUMMED) updatePoints(viewer, from, min(from + MOST_SUMMED, count));
  return true;
}

function clearView(viewer: i32): void {
  memory.fill(SUMS + viewer * SUMS_BYTES, 0, SUMS_BYTES);
  memory.fill(FIRST_LAYER + pointOf(FIRST_CELL, viewer) * FIRST_POINT, 0, height * ROW * FIRST_POINT);
  for (let cell = FIRST_CELL; cell < FIRST_CELL + height * ROW; cell++) {
    const point = pointOf(cell, viewer) * SECOND_POINT;
    for (const octet of unrolled(CONVOLVED_OCTETS)) {
      v128.store(point, v128.load(WEIGHTS + 2 * CONVOLUTION_BIASES, 16 * octet), SECOND_LAYER + 16 * octet);
    }
  }
}

/** Written in pairs of vectors, so that V8 can make AVX2 of it. docs/architecture.md has the rules. */
function updatePoints(viewer: i32, from: i32, to: i32): void {
  const taps = load<i32>(TAPS_ADDRESS);
  const cap = v128.load16_splat(CAP);
  const view = viewer * FIRST_POINT;
  const steps = registers(CHANNEL_OCTETS);
  const values = registers(2);
  /** For the centre, the sides and the corners in turn. */
  const products = registers(6);
  for (let index = from; index < to; index++) {
    const point = pointOf(cellIn(CHANGED_CELLS, index), viewer);
    const across = i32(load<u16>(index << 3, LINE_ROWS)) * FIRST_POINT;
    const down = i32(load<u16>(index << 3, LINE_ROWS + 2)) * FIRST_POINT;
    const falling = i32(load<u16>(index << 3, LINE_ROWS + 4)) * FIRST_POINT;
    const rising = i32(load<u16>(index << 3, LINE_ROWS + 6)) * FIRST_POINT;
    const own = i32(load<u16>(index << 1, OWN_ROWS)) * FIRST_POINT;
    for (const pair of unrolled(CHANNEL_PAIRS)) {
      const at = 32 * pair;
      for (const half of unrolled(2)) {
        const rows = ROWS + at + 16 * half;
        const straight = i16x8.add(v128.load(across, rows), v128.load(down, rows));
        const diagonal = i16x8.add(v128.load(falling, rows), v128.load(rising, rows));
        const sum = i16x8.add(i16x8.add(straight, diagonal), v128.load(own, rows));
        values[half] = i16x8.min_s(i16x8.max_s(sum, i16x8.splat(0)), cap);
        steps[2 * pair + half] = i16x8.sub(values[half], v128.load(point * FIRST_POINT, FIRST_LAYER + at + 16 * half));
      }
      for (const half of unrolled(2)) v128.store(point * FIRST_POINT, values[half], FIRST_LAYER + at + 16 * half);
      for (const half of unrolled(2)) {
        values[half] = i16x8.add(v128.load(view, STEP_SUMS + at + 16 * half), steps[2 * pair + half]);
      }
      for (const half of unrolled(2)) v128.store(view, values[half], STEP_SUMS + at + 16 * half);
    }
    // The convolution: each step is added to the 3x3 points that it feeds.
    for (const pair of unrolled(CONVOLVED_PAIRS)) {
      for (const half of unrolled(2)) {
        const at = 32 * pair + 16 * half;
        const step = steps[2 * pair + half];
        products[half] = i16x8.mul(step, v128.load(taps, CENTRE_TAP * SECOND_POINT + at));
        products[2 + half] = i16x8.mul(step, v128.load(taps, SIDE_TAP * SECOND_POINT + at));
        products[4 + half] = i16x8.mul(step, v128.load(taps, CORNER_TAP * SECOND_POINT + at));
        if (TAPS > PLAIN_TAP) {
          const plain = steps[(2 * pair + half + CONVOLVED_OCTETS) % CHANNEL_OCTETS];
          products[half] = i16x8.add(products[half], i16x8.mul(plain, v128.load(taps, PLAIN_TAP * SECOND_POINT + at)));
        }
      }
      for (const y of unrolled(3)) {
        for (const x of unrolled(3)) {
          const place = SECOND_LAYER + (y - 1) * SECOND_LINE + (x - 1) * SECOND_POINT + 32 * pair;
          for (const half of unrolled(2)) {
            const product = products[2 * ((x - 1) ** 2 + (y - 1) ** 2) + half];
            values[half] = i16x8.add(v128.load(point * SECOND_POINT, place + 16 * half), product);
          }
          for (const half of unrolled(2)) v128.store(point * SECOND_POINT, values[half], place + 16 * half);
        }
      }
    }
  }
  carryStepSums(viewer);
}

/** @inline */
function carryStepSums(viewer: i32): void {
  for (const octet of unrolled(CHANNEL_OCTETS)) {
    const sums = SUMS + viewer * SUMS_BYTES + 32 * octet;
    const change = v128.load(viewer * FIRST_POINT, STEP_SUMS + 16 * octet);
    v128.store(sums, i32x4.add(v128.load(sums), i32x4.extend_low_i16x8_s(change)));
    v128.store(sums, i32x4.add(v128.load(sums, 16), i32x4.extend_high_i16x8_s(change)), 16);
    v128.store(viewer * FIRST_POINT, i16x8.splat(0), STEP_SUMS + 16 * octet);
  }
}
