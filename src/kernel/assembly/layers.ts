// The network's two layers over the board, once as each colour sees it. A view catches up only when it is read.
import { contentOf, EMPTY_CELLS, MAX_STONES, moveAt, ON_BOARD, ply } from "./board";
import { CELL_LIMIT, EMPTY, ROW, TOP_MARGIN, WALL } from "./codes";
import { crossingRowAt, lineAt, prepareFeatures, seesStone, variantOf } from "./features";
import { BITMAP_BYTES, CELL_COUNT, cellIn, FIRST_CELL, height, LIST_BYTES, listBitmap, width } from "./grid";
import {
  BIAS_ROW,
  CONVOLUTION_ROW,
  CONVOLUTION_SHIFT,
  DIAGONAL_ROW,
  MAX_ACTIVATION,
  STONE_ROW,
  UNIT,
  WEIGHT_BYTES,
} from "./network-shape";
import { reach } from "./shapes";

export const WEIGHTS = i32(memory.data(WEIGHT_BYTES, 64));

/** A point's 16 channels, like a row of weights, are two vectors. */
const POINT = 32;
const LINE_OF_POINTS = ROW * POINT;
/** The odd 512 bytes put the planes' rows in different cache sets. */
const PLANE_BYTES = CELL_COUNT * POINT + 512;
const PLANES = i32(memory.data(4 * PLANE_BYTES, 64));
export const FIRST_LAYER = PLANES;
/** Before its ReLU, so that a change in the first layer can simply be added. */
export const SECOND_LAYER = PLANES + PLANE_BYTES;

/** Per view, as i32: the sums over the board of the first layer, then of the second. */
export const SUMS = i32(memory.data(2 * 128, 16));
/** Per view, as i16: the highest value of each channel of the second layer. */
export const PEAKS = i32(memory.data(2 * POINT, 16));
/** Per view and row of the board: the sums of the second layer, then its highest values. */
const ROW_TOTALS = i32(memory.data(2 * 32 * 2 * POINT, 64));

/** Per view: the number of moves it has seen, then those moves. */
const SEEN_BYTES = (MAX_STONES + 1) * 4;
const SEEN = i32(memory.data(2 * SEEN_BYTES, 4));
const NOTHING_SEEN = -1;

/** By move; all zero between calls of `markChanges`. */
const IS_GONE = i32(memory.data(2 * CELL_LIMIT));
const CHANGED = i32(memory.data(BITMAP_BYTES, 16));
const CHANGED_LIST = i32(memory.data(LIST_BYTES, 4));
/** By column: twelve rows of a bitmap with the lines through a point, which lies in the sixth. */
const STARS = i32(memory.data(ROW * 48, 16));

/** @inline */
export function pointOf(cell: i32, viewer: i32): i32 {
  return viewer * 2 * PLANE_BYTES + cell * POINT;
}

/** @inline */
export function activateSecond(sums: v128): v128 {
  return i16x8.shr_u(i16x8.max_s(sums, i16x8.splat(0)), CONVOLUTION_SHIFT);
}

/** Call after a set-up or a change of weights. */
export function resetLayers(): void {
  prepareFeatures();
  store<i32>(SEEN, NOTHING_SEEN);
  store<i32>(SEEN, NOTHING_SEEN, SEEN_BYTES);
  memory.fill(STARS, 0, ROW * 48);
  for (let x = 0; x < width; x++) {
    for (let down = -reach; down <= reach; down++) {
      const columns: u64 = down === 0 ? (2 << (2 * reach)) - 1 : 1 | (1 << abs(down)) | (1 << (2 * abs(down)));
      store<u32>(x * 48 + (down + 5) * 4, u32((columns << x) >> (down === 0 ? reach : abs(down))), STARS);
    }
  }
}

/** Brings a view up to date, and returns whether it had to change. */
export function refreshView(viewer: i32): bool {
  const seen = SEEN + viewer * SEEN_BYTES;
  const seenCount = load<i32>(seen);
  if (seenCount === NOTHING_SEEN) clearView(viewer);
  else if (!markChanges(seen + 4, seenCount)) return false;
  store<i32>(seen, ply);
  if (seenCount === NOTHING_SEEN) for (let at = 0; at < ply; at++) store<i32>(seen + at * 4, moveAt(at), 4);

  const count = listBitmap(CHANGED, CHANGED_LIST);
  // No more at once than int16 can sum.
  for (let from = 0; from < count; from += 80) updatePoints(viewer, from, min(from + 80, count));
  poolSecondLayer(viewer, cellIn(CHANGED_LIST, 0) >> 5, cellIn(CHANGED_LIST, count - 1) >> 5);
  return true;
}

function clearView(viewer: i32): void {
  memory.fill(SUMS + viewer * 128, 0, 128);
  for (let cell = FIRST_CELL - 2 * ROW; cell < FIRST_CELL + (height + 1) * ROW; cell++) {
    const point = pointOf(cell, viewer);
    v128.store(point, i16x8.splat(0), FIRST_LAYER);
    v128.store(point, i16x8.splat(0), FIRST_LAYER + 16);
    v128.store(point, v128.load(WEIGHTS, BIAS_ROW * POINT), SECOND_LAYER);
    v128.store(point, v128.load(WEIGHTS, BIAS_ROW * POINT + 16), SECOND_LAYER + 16);
  }
  memory.copy(CHANGED, ON_BOARD, BITMAP_BYTES);
}

/** Marks the points touched by the moves in which the board and the view differ. */
function markChanges(seenMoves: i32, seenCount: i32): bool {
  const count = ply;
  let shared = 0;
  while (shared < min(count, seenCount) && cellIn(seenMoves, shared) === moveAt(shared)) shared++;
  if (shared === count && shared === seenCount) return false;

  for (let at = 0; at < BITMAP_BYTES; at += 16) v128.store(at, i32x4.splat(0), CHANGED);
  // Siblings often meet the same reply, and a stone that both have changes nothing.
  for (let at = shared; at < seenCount; at++) store<u8>(cellIn(seenMoves, at), 1, IS_GONE);
  for (let at = shared; at < count; at++) {
    const move = moveAt(at);
    if (load<u8>(move, IS_GONE) === 0) markStar(move & (CELL_LIMIT - 1));
    store<u8>(move, 0, IS_GONE);
  }
  for (let at = shared; at < seenCount; at++) {
    const move = cellIn(seenMoves, at);
    if (load<u8>(move, IS_GONE) !== 0) markStar(move & (CELL_LIMIT - 1));
    store<u8>(move, 0, IS_GONE);
  }
  for (let at = 16; at < BITMAP_BYTES; at += 16) {
    v128.store(at, v128.and(v128.load(at, CHANGED), v128.load(at, EMPTY_CELLS)), CHANGED);
  }
  for (let at = shared; at < count; at++) {
    const move = moveAt(at);
    store<i32>(seenMoves + at * 4, move);
    const word = ((move & (CELL_LIMIT - 1)) >> 5) << 2;
    store<i32>(word, load<i32>(word, CHANGED) | (1 << move), CHANGED);
  }
  return true;
}

/** @inline */
function markStar(cell: i32): void {
  const top = ((cell >> 5) - 5) << 2;
  const star = (cell & 31) * 48;
  v128.store(top, v128.or(v128.load(top, CHANGED), v128.load(star, STARS)), CHANGED);
  v128.store(top, v128.or(v128.load(top, CHANGED + 16), v128.load(star, STARS + 16)), CHANGED + 16);
  v128.store(top, v128.or(v128.load(top, CHANGED + 32), v128.load(star, STARS + 32)), CHANGED + 32);
}

/** @inline */
function clip(sums: v128): v128 {
  return i16x8.min_s(i16x8.max_s(sums, i16x8.splat(0)), i16x8.splat(i16(MAX_ACTIVATION * UNIT)));
}

function updatePoints(viewer: i32, from: i32, to: i32): void {
  const variant = variantOf(viewer);
  let lowChange = i16x8.splat(0);
  let highChange = i16x8.splat(0);
  for (let index = from; index < to; index++) {
    const cell = cellIn(CHANGED_LIST, index);
    const content = contentOf(cell);
    let low = i16x8.splat(0);
    let high = i16x8.splat(0);
    if (content === EMPTY) {
      if (seesStone(cell)) {
        const across = lineAt(cell, 0, viewer) * POINT;
        const down = lineAt(cell, 1, viewer) * POINT;
        const falling = lineAt(cell, 2, viewer) * POINT;
        const rising = lineAt(cell, 3, viewer) * POINT;
        const crossings = crossingRowAt(cell, viewer, variant) * POINT;
        low = i16x8.add(v128.load(across, WEIGHTS), v128.load(down, WEIGHTS));
        high = i16x8.add(v128.load(across, WEIGHTS + 16), v128.load(down, WEIGHTS + 16));
        low = i16x8.add(low, v128.load(falling, WEIGHTS + DIAGONAL_ROW * POINT));
        high = i16x8.add(high, v128.load(falling, WEIGHTS + DIAGONAL_ROW * POINT + 16));
        low = i16x8.add(low, v128.load(rising, WEIGHTS + DIAGONAL_ROW * POINT));
        high = i16x8.add(high, v128.load(rising, WEIGHTS + DIAGONAL_ROW * POINT + 16));
        low = clip(i16x8.add(low, v128.load(crossings, WEIGHTS)));
        high = clip(i16x8.add(high, v128.load(crossings, WEIGHTS + 16)));
      }
    } else if (content !== WALL) {
      const stone = (STONE_ROW + ((content - 1) ^ viewer)) * POINT;
      low = clip(v128.load(stone, WEIGHTS));
      high = clip(v128.load(stone, WEIGHTS + 16));
    }
    const point = pointOf(cell, viewer);
    const lowStep = i16x8.sub(low, v128.load(point, FIRST_LAYER));
    const highStep = i16x8.sub(high, v128.load(point, FIRST_LAYER + 16));
    v128.store(point, low, FIRST_LAYER);
    v128.store(point, high, FIRST_LAYER + 16);
    lowChange = i16x8.add(lowChange, lowStep);
    highChange = i16x8.add(highChange, highStep);
    spread(point, lowStep, highStep);
  }
  const sums = SUMS + viewer * 128;
  addWidened(sums, lowChange);
  addWidened(sums + 32, highChange);
}

/** @inline */
function addWidened(sums: i32, change: v128): void {
  v128.store(sums, i32x4.add(v128.load(sums), i32x4.extend_low_i16x8_s(change)));
  v128.store(sums, i32x4.add(v128.load(sums, 16), i32x4.extend_high_i16x8_s(change)), 16);
}

/** Where the second layer's point up and to the left of a given one lies. Offsets from here are never negative. */
const CORNER = SECOND_LAYER - LINE_OF_POINTS - POINT;
const KERNEL = WEIGHTS + CONVOLUTION_ROW * POINT;

/**
 * Adds a change in the first layer to the 3x3 points of the second that it feeds. Written out in full because only
 * a literal offset becomes part of the load and store instructions.
 * @inline
 */
function spread(point: i32, low: v128, high: v128): void {
  const centreLow = i16x8.mul(low, v128.load(KERNEL));
  const centreHigh = i16x8.mul(high, v128.load(KERNEL, 16));
  const sideLow = i16x8.mul(low, v128.load(KERNEL, POINT));
  const sideHigh = i16x8.mul(high, v128.load(KERNEL, POINT + 16));
  const cornerLow = i16x8.mul(low, v128.load(KERNEL, 2 * POINT));
  const cornerHigh = i16x8.mul(high, v128.load(KERNEL, 2 * POINT + 16));
  addToThree(point, cornerLow, cornerHigh, sideLow, sideHigh);
  addToThree(point + LINE_OF_POINTS, sideLow, sideHigh, centreLow, centreHigh);
  addToThree(point + 2 * LINE_OF_POINTS, cornerLow, cornerHigh, sideLow, sideHigh);
}

/** @inline */
function addToThree(at: i32, outerLow: v128, outerHigh: v128, innerLow: v128, innerHigh: v128): void {
  v128.store(at, i16x8.add(v128.load(at, CORNER), outerLow), CORNER);
  v128.store(at, i16x8.add(v128.load(at, CORNER + 16), outerHigh), CORNER + 16);
  v128.store(at, i16x8.add(v128.load(at, CORNER + 32), innerLow), CORNER + 32);
  v128.store(at, i16x8.add(v128.load(at, CORNER + 48), innerHigh), CORNER + 48);
  v128.store(at, i16x8.add(v128.load(at, CORNER + 64), outerLow), CORNER + 64);
  v128.store(at, i16x8.add(v128.load(at, CORNER + 80), outerHigh), CORNER + 80);
}

/** Pools again the rows next to those in which the first layer changed, then all the rows' totals. */
function poolSecondLayer(viewer: i32, firstChanged: i32, lastChanged: i32): void {
  const endRow = TOP_MARGIN + height;
  for (let row = max(TOP_MARGIN, firstChanged - 1); row < min(endRow, lastChanged + 2); row++) poolRow(viewer, row);
  let sum0 = i32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let lowPeak = sum0;
  let highPeak = sum0;
  for (let at = totalsOf(viewer, TOP_MARGIN), end = totalsOf(viewer, endRow); at < end; at += 2 * POINT) {
    sum0 = i32x4.add(sum0, v128.load16x4_u(at, ROW_TOTALS));
    sum1 = i32x4.add(sum1, v128.load16x4_u(at, ROW_TOTALS + 8));
    sum2 = i32x4.add(sum2, v128.load16x4_u(at, ROW_TOTALS + 16));
    sum3 = i32x4.add(sum3, v128.load16x4_u(at, ROW_TOTALS + 24));
    lowPeak = i16x8.max_s(lowPeak, v128.load(at, ROW_TOTALS + 32));
    highPeak = i16x8.max_s(highPeak, v128.load(at, ROW_TOTALS + 48));
  }
  v128.store(viewer * 128, sum0, SUMS + 64);
  v128.store(viewer * 128, sum1, SUMS + 80);
  v128.store(viewer * 128, sum2, SUMS + 96);
  v128.store(viewer * 128, sum3, SUMS + 112);
  v128.store(viewer * POINT, lowPeak, PEAKS);
  v128.store(viewer * POINT, highPeak, PEAKS + 16);
}

/** @inline */
function totalsOf(viewer: i32, row: i32): i32 {
  return (viewer * 32 + row) * 2 * POINT;
}

/** @inline */
function poolRow(viewer: i32, row: i32): void {
  let low = i16x8.splat(0);
  let high = low;
  let lowPeak = low;
  let highPeak = low;
  let at = pointOf(row * ROW, viewer);
  const end = at + width * POINT;
  for (; at + 4 * POINT < end; at += 5 * POINT) {
    const low0 = activateSecond(v128.load(at, SECOND_LAYER));
    const low1 = activateSecond(v128.load(at, SECOND_LAYER + 32));
    const low2 = activateSecond(v128.load(at, SECOND_LAYER + 64));
    const low3 = activateSecond(v128.load(at, SECOND_LAYER + 96));
    const low4 = activateSecond(v128.load(at, SECOND_LAYER + 128));
    low = i16x8.add(i16x8.add(low, low0), i16x8.add(i16x8.add(low1, low2), i16x8.add(low3, low4)));
    lowPeak = i16x8.max_s(i16x8.max_s(lowPeak, low0), i16x8.max_s(i16x8.max_s(low1, low2), i16x8.max_s(low3, low4)));
    const high0 = activateSecond(v128.load(at, SECOND_LAYER + 16));
    const high1 = activateSecond(v128.load(at, SECOND_LAYER + 48));
    const high2 = activateSecond(v128.load(at, SECOND_LAYER + 80));
    const high3 = activateSecond(v128.load(at, SECOND_LAYER + 112));
    const high4 = activateSecond(v128.load(at, SECOND_LAYER + 144));
    high = i16x8.add(i16x8.add(high, high0), i16x8.add(i16x8.add(high1, high2), i16x8.add(high3, high4)));
    highPeak = i16x8.max_s(
      i16x8.max_s(highPeak, high0),
      i16x8.max_s(i16x8.max_s(high1, high2), i16x8.max_s(high3, high4)),
    );
  }
  for (; at < end; at += POINT) {
    const lowValues = activateSecond(v128.load(at, SECOND_LAYER));
    const highValues = activateSecond(v128.load(at, SECOND_LAYER + 16));
    low = i16x8.add(low, lowValues);
    high = i16x8.add(high, highValues);
    lowPeak = i16x8.max_s(lowPeak, lowValues);
    highPeak = i16x8.max_s(highPeak, highValues);
  }
  const totals = totalsOf(viewer, row);
  v128.store(totals, low, ROW_TOTALS);
  v128.store(totals, high, ROW_TOTALS + 16);
  v128.store(totals, lowPeak, ROW_TOTALS + 32);
  v128.store(totals, highPeak, ROW_TOTALS + 48);
}
