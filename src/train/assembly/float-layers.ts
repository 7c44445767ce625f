// The network's two layers in float32, forward and backward.
import { ROW } from "../../kernel/assembly/codes";
import {
  CENTRE_TAP,
  CORNER_TAP,
  MAX_ACTIVATION,
  PEAK_DIVISOR,
  PLAIN_TAP,
  SIDE_TAP,
  SUM_DIVISOR,
} from "../../kernel/assembly/nnue/constants";
import { HEIGHT_AT, POINT_BYTES, POINT_COUNT_AT, POINTS_AT, WIDTH_AT } from "./encoding";
import { addScaled, addTo } from "./float-dense";
import { layTiles } from "./float-regions";
import {
  FIRST,
  FIRST_CELL,
  FIRST_GRADIENT,
  FIRST_POINT,
  GRADIENT,
  home,
  IS_GROUP_TOUCHED,
  LOGIT_GRADIENTS,
  ODDS,
  POOLED,
  READER,
  ROW_GRADIENTS,
  ROWS,
  SECOND,
  SECOND_GRADIENT,
  SECOND_POINT,
  TAPS_GROUP,
  TILE_GRADIENTS,
  TILE_OF_CELL,
  TO_GRADIENT,
  WEIGHTS,
} from "./memory-map";

const FIRST_LINE = ROW * FIRST_POINT;
const SECOND_LINE = ROW * SECOND_POINT;
const SECOND_SUMS = POOLED + FIRST_POINT;
const PEAKS = SECOND_SUMS + SECOND_POINT;
const TAP_WEIGHTS = 4 * CONVOLUTION;
const PER_SUM: f32 = f32(1) / f32(SUM_DIVISOR);
const PER_PEAK: f32 = f32(1) / f32(PEAK_DIVISOR);

let width = 0;
let height = 0;

/** @inline */
function endOfPoints(base: i32): i32 {
  return base + i32(load<u16>(base, POINT_COUNT_AT)) * POINT_BYTES;
}

/** Call before the next encoding is written: only the points of this one are not zero. */
export function clearFirstLayer(): void {
  const base = home;
  for (let point = base, end = endOfPoints(base); point < end; point += POINT_BYTES) {
    const at = base + i32(load<u16>(point, POINTS_AT)) * FIRST_POINT;
    for (const quad of unrolled(CHANNEL_QUADS)) v128.store(at, f32x4.splat(0), FIRST + 16 * quad);
  }
}

export function forwardLayers(): void {
  if (width !== i32(load<u16>(home, WIDTH_AT)) || height !== i32(load<u16>(home, HEIGHT_AT))) {
    width = load<u16>(home, WIDTH_AT);
    height = load<u16>(home, HEIGHT_AT);
    memory.fill(home + SECOND_GRADIENT, 0, FIRST_GRADIENT - SECOND_GRADIENT);
    layTiles(width, height);
  }
  prefetchRows(ROWS);
  forwardFirst();
  // Channels never mix in the convolution, so each pass takes four of them across the whole board.
  for (let part = 0; part < SECOND_POINT; part += 16) forwardSecond(part);
}

/** Wasm has no prefetch, but in so short a loop many loads wait for the cache at once. */
function prefetchRows(rows: i32): void {
  let touched = 0;
  for (let point = home, end = endOfPoints(point); point < end; point += POINT_BYTES) {
    for (const kind of unrolled(5)) {
      const row = rows + i32(load<u16>(point, POINTS_AT + 2 + 2 * kind)) * FIRST_POINT;
      touched |= load<i32>(row) | load<i32>(row, FIRST_POINT - 4);
    }
  }
  store<i32>(home, touched, ODDS);
}

function forwardFirst(): void {
  const base = home;
  const cap = f32x4.splat(f32(MAX_ACTIVATION));
  const sums = registers(CHANNEL_QUADS);
  for (let point = base, end = endOfPoints(base); point < end; point += POINT_BYTES) {
    const at = base + i32(load<u16>(point, POINTS_AT)) * FIRST_POINT;
    const across = i32(load<u16>(point, POINTS_AT + 2)) * FIRST_POINT;
    const down = i32(load<u16>(point, POINTS_AT + 4)) * FIRST_POINT;
    const falling = i32(load<u16>(point, POINTS_AT + 6)) * FIRST_POINT;
    const rising = i32(load<u16>(point, POINTS_AT + 8)) * FIRST_POINT;
    const own = i32(load<u16>(point, POINTS_AT + 10)) * FIRST_POINT;
    for (const quad of unrolled(CHANNEL_QUADS)) {
      const straight = f32x4.add(v128.load(across, ROWS + 16 * quad), v128.load(down, ROWS + 16 * quad));
      const diagonal = f32x4.add(v128.load(falling, ROWS + 16 * quad), v128.load(rising, ROWS + 16 * quad));
      const sum = f32x4.add(f32x4.add(straight, diagonal), v128.load(own, ROWS + 16 * quad));
      const value = f32x4.pmin(f32x4.pmax(sum, f32x4.splat(0)), cap);
      v128.store(at, value, FIRST + 16 * quad);
      sums[quad] = f32x4.add(sums[quad], value);
    }
  }
  for (const quad of unrolled(CHANNEL_QUADS)) {
    v128.store(base, f32x4.mul(sums[quad], f32x4.splat(PER_SUM)), POOLED + 16 * quad);
  }
}

/** @inline */
function tapAt(tap: i32, part: i32): v128 {
  return tap < TAPS ? v128.load(tap * SECOND_POINT + part, WEIGHTS + TAP_WEIGHTS) : f32x4.splat(0);
}

/** Slides along each row, since a column gives the same to the points on its left and on its right. */
function forwardSecond(part: i32): void {
  const base = home + part;
  const centre = tapAt(CENTRE_TAP, part);
  const side = tapAt(SIDE_TAP, part);
  const corner = tapAt(CORNER_TAP, part);
  const plain = tapAt(PLAIN_TAP, part);
  const bias = v128.load(part, WEIGHTS + 4 * CONVOLUTION_BIASES);
  let sum = f32x4.splat(0);
  let peak = sum;
  for (let row = FIRST_CELL; row < FIRST_CELL + height * ROW; row += ROW) {
    let from = base + row * FIRST_POINT;
    let level = v128.load(from, FIRST);
    let upright = f32x4.add(v128.load(from, FIRST - FIRST_LINE), v128.load(from, FIRST + FIRST_LINE));
    let fromLeft = bias;
    let fromHere = addScaled(f32x4.mul(level, side), upright, corner);
    for (let to = base + row * SECOND_POINT, end = to + width * SECOND_POINT; to < end; to += SECOND_POINT) {
      let own = addScaled(addScaled(fromLeft, level, centre), upright, side);
      if (TAPS > PLAIN_TAP) own = addScaled(own, v128.load(from, FIRST + SECOND_POINT), plain);
      from += FIRST_POINT;
      level = v128.load(from, FIRST);
      upright = f32x4.add(v128.load(from, FIRST - FIRST_LINE), v128.load(from, FIRST + FIRST_LINE));
      fromLeft = f32x4.add(fromHere, bias);
      fromHere = addScaled(f32x4.mul(level, side), upright, corner);
      const value = f32x4.pmax(f32x4.add(own, fromHere), f32x4.splat(0));
      v128.store(to, value, SECOND);
      sum = f32x4.add(sum, value);
      peak = f32x4.pmax(peak, value);
    }
  }
  v128.store(base, f32x4.mul(sum, f32x4.splat(PER_SUM)), SECOND_SUMS);
  v128.store(base, f32x4.mul(peak, f32x4.splat(PER_PEAK)), PEAKS);
}

export function backwardLayers(): void {
  store<u16>(home, 0x101, IS_GROUP_TOUCHED + 1 + TAPS_GROUP);
  for (let part = 0; part < SECOND_POINT; part += 16) {
    backwardSecond(part);
    backwardConvolution(part);
  }
  prefetchRows(home + ROW_GRADIENTS);
  backwardFirst();
}

function backwardSecond(part: i32): void {
  const base = home + part;
  const fromSum = f32x4.mul(v128.load(base, SECOND_SUMS + TO_GRADIENT), f32x4.splat(PER_SUM));
  const reader = v128.load(base, READER + FIRST_POINT);
  const peak = f32x4.div(v128.load(base, PEAKS), f32x4.splat(PER_PEAK));
  // Of points that tie for the peak, only the first gets its gradient.
  let fromPeak = f32x4.mul(v128.load(base, PEAKS + TO_GRADIENT), f32x4.splat(PER_PEAK));
  let biasGradient = f32x4.splat(0);
  for (let row = FIRST_CELL; row < FIRST_CELL + height * ROW; row += ROW) {
    let cell = home + 4 * row;
    for (let at = base + row * SECOND_POINT, end = at + width * SECOND_POINT; at < end; at += SECOND_POINT) {
      const value = v128.load(at, SECOND);
      const isPeak = f32x4.eq(value, peak);
      const fromTile = v128.load(base + load<i32>(cell, TILE_OF_CELL), TILE_GRADIENTS);
      const pooled = f32x4.add(f32x4.add(fromSum, fromTile), v128.and(fromPeak, isPeak));
      fromPeak = v128.andnot(fromPeak, isPeak);
      const isLive = f32x4.gt(value, f32x4.splat(0));
      const gradient = v128.and(addScaled(pooled, reader, v128.load32_splat(cell, LOGIT_GRADIENTS)), isLive);
      v128.store(at, gradient, SECOND_GRADIENT);
      biasGradient = f32x4.add(biasGradient, gradient);
      cell += 4;
    }
  }
  addTo(base + GRADIENT + 4 * CONVOLUTION_BIASES, biasGradient);
}

function backwardConvolution(part: i32): void {
  const base = home + part;
  const taps = registers(4);
  const slopes = registers(4);
  for (const tap of unrolled(TAPS)) taps[tap] = tapAt(tap, part);
  let to = base;
  for (let point = home, end = endOfPoints(point); point < end; point += POINT_BYTES, to += FIRST_POINT) {
    const cell = i32(load<u16>(point, POINTS_AT));
    const at = base + cell * SECOND_POINT;
    const value = v128.load(base + cell * FIRST_POINT, FIRST);
    const own = v128.load(at, SECOND_GRADIENT);
    const sides = f32x4.add(
      f32x4.add(v128.load(at, SECOND_GRADIENT - SECOND_LINE), v128.load(at, SECOND_GRADIENT + SECOND_LINE)),
      f32x4.add(v128.load(at, SECOND_GRADIENT - SECOND_POINT), v128.load(at, SECOND_GRADIENT + SECOND_POINT)),
    );
    const above = SECOND_GRADIENT - SECOND_LINE;
    const below = SECOND_GRADIENT + SECOND_LINE;
    const corners = f32x4.add(
      f32x4.add(v128.load(at, above - SECOND_POINT), v128.load(at, above + SECOND_POINT)),
      f32x4.add(v128.load(at, below - SECOND_POINT), v128.load(at, below + SECOND_POINT)),
    );
    slopes[0] = addScaled(slopes[0], own, value);
    slopes[1] = addScaled(slopes[1], sides, value);
    slopes[2] = addScaled(slopes[2], corners, value);
    v128.store(to, addScaled(addScaled(f32x4.mul(own, taps[0]), sides, taps[1]), corners, taps[2]), FIRST_GRADIENT);
    if (TAPS > PLAIN_TAP) {
      slopes[3] = addScaled(slopes[3], own, v128.load(base + cell * FIRST_POINT, FIRST + SECOND_POINT));
      v128.store(to, f32x4.mul(own, taps[3]), FIRST_GRADIENT + SECOND_POINT);
    }
  }
  for (const tap of unrolled(TAPS)) addTo(base + GRADIENT + TAP_WEIGHTS + tap * SECOND_POINT, slopes[tap]);
}

function backwardFirst(): void {
  const base = home;
  const cap = f32x4.splat(f32(MAX_ACTIVATION));
  const slopes = registers(CHANNEL_QUADS);
  for (let at = base; at < base + FIRST_POINT; at += 16) {
    v128.store(at, f32x4.mul(v128.load(at, POOLED + TO_GRADIENT), f32x4.splat(PER_SUM)), POOLED + TO_GRADIENT);
  }
  let from = base;
  for (let point = base, end = endOfPoints(base); point < end; point += POINT_BYTES, from += FIRST_POINT) {
    const cell = i32(load<u16>(point, POINTS_AT));
    const logit = v128.load32_splat(base + 4 * cell, LOGIT_GRADIENTS);
    for (const quad of unrolled(CHANNEL_QUADS)) {
      const value = v128.load(base + cell * FIRST_POINT, FIRST + 16 * quad);
      const fromSum = v128.load(base, POOLED + TO_GRADIENT + 16 * quad);
      const direct = addScaled(fromSum, v128.load(base, READER + 16 * quad), logit);
      const isLive = v128.and(f32x4.gt(value, f32x4.splat(0)), f32x4.lt(value, cap));
      slopes[quad] = v128.and(f32x4.add(direct, v128.load(from, FIRST_GRADIENT + 16 * quad)), isLive);
    }
    for (const kind of unrolled(5)) {
      const row = i32(load<u16>(point, POINTS_AT + 2 + 2 * kind));
      const to = base + row * FIRST_POINT;
      store<u8>(base + row, 1, IS_GROUP_TOUCHED);
      for (const quad of unrolled(CHANNEL_QUADS)) {
        v128.store(to, f32x4.add(v128.load(to, ROW_GRADIENTS + 16 * quad), slopes[quad]), ROW_GRADIENTS + 16 * quad);
      }
    }
  }
}
