// The network's two layers in float32, forward and backward.
import { contentOf } from "../../kernel/assembly/board";
import { EMPTY, ROW } from "../../kernel/assembly/codes";
import { crossingRowAt, lineAt, seesStone, variantOf } from "../../kernel/assembly/features";
import { CELL_COUNT, FIRST_CELL, height, width } from "../../kernel/assembly/grid";
import {
  BIAS_ROW,
  CONVOLUTION_ROW,
  DIAGONAL_ROW,
  MAX_ACTIVATION,
  PEAK_DIVISOR,
  STONE_ROW,
  SUM_DIVISOR,
  VERDICT_INPUTS,
} from "../../kernel/assembly/network-shape";
import { addScaled } from "./float-dense";
import { addTo, GRADIENT, ROW_BYTES, WEIGHTS } from "./optimiser";

const PLANE_BYTES = CELL_COUNT * ROW_BYTES + 1344;
const PLANES = i32(memory.data(3 * PLANE_BYTES, 64));
export const FIRST = PLANES;
export const SECOND = PLANES + PLANE_BYTES;
const SECOND_GRADIENT = PLANES + 2 * PLANE_BYTES;
const LINE_BYTES = ROW * ROW_BYTES;

/** The head's inputs, with room after them for its narrow layer; and the loss's gradient with respect to both. */
export const POOLED = i32(memory.data(VERDICT_INPUTS * 4, 16));
export const POOLED_GRADIENT = i32(memory.data(VERDICT_INPUTS * 4, 16));
/** The weights with which the policy reads a point, and the gradient of each point's logit. */
export const READER = i32(memory.data(128, 16));
export const LOGIT_GRADIENTS = i32(memory.data(CELL_COUNT * 4, 16));

/** For each point that takes part: its cell, then its five rows of weights. A stone has one row, then NO_ROW. */
const ACTIVE_BYTES = 24;
const ACTIVE = i32(memory.data(CELL_COUNT * ACTIVE_BYTES, 4));
const NO_ROW = -1;
let activeEnd = 0;
let planeSize = 0;

/** @inline */
function activeRow(entry: i32, index: i32): i32 {
  return load<i32>(entry + index * 4, ACTIVE + 4) * ROW_BYTES;
}

function listActivePoints(viewer: i32): void {
  const variant = variantOf(viewer);
  let entry = 0;
  for (let row = FIRST_CELL; row < FIRST_CELL + height * ROW; row += ROW) {
    for (let cell = row; cell < row + width; cell++) {
      store<i32>(entry, cell, ACTIVE);
      if (contentOf(cell) !== EMPTY) {
        store<i32>(entry, STONE_ROW + ((contentOf(cell) - 1) ^ viewer), ACTIVE + 4);
        store<i32>(entry, NO_ROW, ACTIVE + 8);
      } else if (seesStone(cell)) {
        store<i32>(entry, crossingRowAt(cell, viewer, variant), ACTIVE + 4);
        store<i32>(entry, lineAt(cell, 0, viewer), ACTIVE + 8);
        store<i32>(entry, lineAt(cell, 1, viewer), ACTIVE + 12);
        store<i32>(entry, DIAGONAL_ROW + lineAt(cell, 2, viewer), ACTIVE + 16);
        store<i32>(entry, DIAGONAL_ROW + lineAt(cell, 3, viewer), ACTIVE + 20);
      } else continue;
      entry += ACTIVE_BYTES;
    }
  }
  activeEnd = entry;
}

function clearPlanes(): void {
  for (let entry = 0; entry < activeEnd; entry += ACTIVE_BYTES) {
    const point = load<i32>(entry, ACTIVE) * ROW_BYTES;
    for (let part = 0; part < ROW_BYTES; part += 16) v128.store(point + part, f32x4.splat(0), FIRST);
  }
  if (planeSize === width * ROW + height) return;
  planeSize = width * ROW + height;
  memory.fill(PLANES, 0, 3 * PLANE_BYTES);
}

/** `corner` is the point up and to the left of the centre. @inline */
function sidesOf(corner: i32): v128 {
  return f32x4.add(
    f32x4.add(v128.load(corner, ROW_BYTES), v128.load(corner, 2 * LINE_BYTES + ROW_BYTES)),
    f32x4.add(v128.load(corner, LINE_BYTES), v128.load(corner, LINE_BYTES + 2 * ROW_BYTES)),
  );
}

/** @inline */
function cornersOf(corner: i32): v128 {
  return f32x4.add(
    f32x4.add(v128.load(corner), v128.load(corner, 2 * ROW_BYTES)),
    f32x4.add(v128.load(corner, 2 * LINE_BYTES), v128.load(corner, 2 * LINE_BYTES + 2 * ROW_BYTES)),
  );
}

/** Channels never mix in these layers, so each pass takes four of them across the whole board. */
export function forwardLayers(viewer: i32): void {
  clearPlanes();
  listActivePoints(viewer);
  const scale = f32x4.splat(f32(1) / f32(SUM_DIVISOR));
  for (let part = 0; part < ROW_BYTES; part += 16) {
    v128.store(part, f32x4.mul(forwardFirst(part), scale), POOLED);
    v128.store(part, f32x4.mul(forwardSecond(part), scale), POOLED + ROW_BYTES);
  }
}

function forwardFirst(part: i32): v128 {
  const weights = WEIGHTS + part;
  let sum = f32x4.splat(0);
  for (let entry = 0, end = activeEnd; entry < end; entry += ACTIVE_BYTES) {
    let value = v128.load(weights + activeRow(entry, 0));
    if (activeRow(entry, 1) >= 0) {
      const straight = f32x4.add(v128.load(weights + activeRow(entry, 1)), v128.load(weights + activeRow(entry, 2)));
      const diagonal = f32x4.add(v128.load(weights + activeRow(entry, 3)), v128.load(weights + activeRow(entry, 4)));
      value = f32x4.add(value, f32x4.add(straight, diagonal));
    }
    value = f32x4.pmin(f32x4.pmax(value, f32x4.splat(0)), f32x4.splat(f32(MAX_ACTIVATION)));
    v128.store(load<i32>(entry, ACTIVE) * ROW_BYTES + part, value, FIRST);
    sum = f32x4.add(sum, value);
  }
  return sum;
}

function forwardSecond(part: i32): v128 {
  const centre = v128.load(part, WEIGHTS + CONVOLUTION_ROW * ROW_BYTES);
  const side = v128.load(part, WEIGHTS + (CONVOLUTION_ROW + 1) * ROW_BYTES);
  const diagonal = v128.load(part, WEIGHTS + (CONVOLUTION_ROW + 2) * ROW_BYTES);
  const bias = v128.load(part, WEIGHTS + BIAS_ROW * ROW_BYTES);
  let sum = f32x4.splat(0);
  let peak = sum;
  for (let row = FIRST_CELL; row < FIRST_CELL + height * ROW; row += ROW) {
    for (let at = row * ROW_BYTES + part, end = at + width * ROW_BYTES; at < end; at += ROW_BYTES) {
      const corner = FIRST + at - LINE_BYTES - ROW_BYTES;
      const own = addScaled(bias, v128.load(at, FIRST), centre);
      const around = addScaled(f32x4.mul(sidesOf(corner), side), cornersOf(corner), diagonal);
      const value = f32x4.pmax(f32x4.add(own, around), f32x4.splat(0));
      v128.store(at, value, SECOND);
      sum = f32x4.add(sum, value);
      peak = f32x4.pmax(peak, value);
    }
  }
  v128.store(part, f32x4.div(peak, f32x4.splat(f32(PEAK_DIVISOR))), POOLED + 2 * ROW_BYTES);
  return sum;
}

export function backwardLayers(): void {
  for (let part = 0; part < ROW_BYTES; part += 16) {
    backwardSecond(part);
    backwardFirst(part);
  }
}

function backwardSecond(part: i32): void {
  const fromSum = f32x4.div(v128.load(part, POOLED_GRADIENT + ROW_BYTES), f32x4.splat(f32(SUM_DIVISOR)));
  const reader = v128.load(part, READER + ROW_BYTES);
  const peak = f32x4.mul(v128.load(part, POOLED + 2 * ROW_BYTES), f32x4.splat(f32(PEAK_DIVISOR)));
  // Of points that tie for the peak, only the first gets its gradient.
  let fromPeak = f32x4.div(v128.load(part, POOLED_GRADIENT + 2 * ROW_BYTES), f32x4.splat(f32(PEAK_DIVISOR)));
  let biasGradient = f32x4.splat(0);
  for (let row = FIRST_CELL; row < FIRST_CELL + height * ROW; row += ROW) {
    for (let cell = row, end = row + width; cell < end; cell++) {
      const at = cell * ROW_BYTES + part;
      const value = v128.load(at, SECOND);
      const isPeak = f32x4.eq(value, peak);
      const pooled = f32x4.add(fromSum, v128.and(fromPeak, isPeak));
      fromPeak = v128.andnot(fromPeak, isPeak);
      const isLive = f32x4.gt(value, f32x4.splat(0));
      const gradient = v128.and(addScaled(pooled, reader, v128.load32_splat(cell << 2, LOGIT_GRADIENTS)), isLive);
      v128.store(at, gradient, SECOND_GRADIENT);
      biasGradient = f32x4.add(biasGradient, gradient);
    }
  }
  addTo(GRADIENT + BIAS_ROW * ROW_BYTES + part, biasGradient);
}

function backwardFirst(part: i32): void {
  const fromSum = f32x4.div(v128.load(part, POOLED_GRADIENT), f32x4.splat(f32(SUM_DIVISOR)));
  const reader = v128.load(part, READER);
  const convolution = CONVOLUTION_ROW * ROW_BYTES + part;
  const rows = GRADIENT + part;
  let centreGradient = f32x4.splat(0);
  let sideGradient = centreGradient;
  let cornerGradient = centreGradient;
  for (let entry = 0, end = activeEnd; entry < end; entry += ACTIVE_BYTES) {
    const cell = load<i32>(entry, ACTIVE);
    const at = cell * ROW_BYTES + part;
    const value = v128.load(at, FIRST);
    const own = v128.load(at, SECOND_GRADIENT);
    const sides = sidesOf(SECOND_GRADIENT + at - LINE_BYTES - ROW_BYTES);
    const corners = cornersOf(SECOND_GRADIENT + at - LINE_BYTES - ROW_BYTES);
    centreGradient = addScaled(centreGradient, own, value);
    sideGradient = addScaled(sideGradient, sides, value);
    cornerGradient = addScaled(cornerGradient, corners, value);

    let gradient = addScaled(fromSum, reader, v128.load32_splat(cell << 2, LOGIT_GRADIENTS));
    gradient = addScaled(gradient, own, v128.load(convolution, WEIGHTS));
    gradient = addScaled(gradient, sides, v128.load(convolution, WEIGHTS + ROW_BYTES));
    gradient = addScaled(gradient, corners, v128.load(convolution, WEIGHTS + 2 * ROW_BYTES));
    const isLive = v128.and(f32x4.gt(value, f32x4.splat(0)), f32x4.lt(value, f32x4.splat(f32(MAX_ACTIVATION))));
    gradient = v128.and(gradient, isLive);
    addTo(rows + activeRow(entry, 0), gradient);
    if (activeRow(entry, 1) < 0) continue;
    addTo(rows + activeRow(entry, 1), gradient);
    addTo(rows + activeRow(entry, 2), gradient);
    addTo(rows + activeRow(entry, 3), gradient);
    addTo(rows + activeRow(entry, 4), gradient);
  }
  addTo(GRADIENT + convolution, centreGradient);
  addTo(GRADIENT + convolution + ROW_BYTES, sideGradient);
  addTo(GRADIENT + convolution + 2 * ROW_BYTES, cornerGradient);
}
