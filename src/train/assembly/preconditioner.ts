// The pooled sums that feed the head rise and fall together, so plain Adam learns little from their differences, and its
// steps add up until they kill most ReLUs. Here it works along the principal axes of each matrix's gradients instead.
// The method is SOAP (Vyas and others, 2024).
import { BLOCK, OUTPUTS } from "../../kernel/assembly/nnue/constants";
import { addScaled, dot } from "./float-dense";
import { AXES, BASES, BASIS_BYTES, home, MATRIX_COUNT, PRODUCT, SIDE_BYTES, TRANSPOSED_AXES } from "./memory-map";

// The matrices are the blocks of a head's layers and its outputs, in the order of their weights, and then any row.
const OUTPUT_MATRIX = MATRIX_COUNT - 2;
const ROW_MATRIX = MATRIX_COUNT - 1;
const COVARIANCE_KEPT: f32 = 0.9;
/** Keeps an axis that no gradient has used where it is. */
const RIDGE: f32 = 1e-6;

function heightOf(matrix: i32): i32 {
  if (matrix >= OUTPUT_MATRIX) return matrix === OUTPUT_MATRIX ? OUTPUTS : 1;
  if (matrix >= OUTPUT_MATRIX - REGIONAL / BLOCK) return CONVOLVED;
  return 1 + (matrix * BLOCK < WIDE ? HEAD_INPUTS : matrix * BLOCK < WIDE + NARROW ? WIDE : NARROW);
}

function widthOf(matrix: i32): i32 {
  return matrix === ROW_MATRIX ? CHANNELS : matrix === OUTPUT_MATRIX ? OUTPUT_INPUTS : BLOCK;
}

function bytesOf(matrix: i32): i32 {
  return 4 * heightOf(matrix) * widthOf(matrix);
}

/** Its covariance comes first. The basis on the matrix's right is the next one. @inline */
function leftBasisOf(matrix: i32): i32 {
  return BASES + 2 * matrix * BASIS_BYTES;
}

/** @inline */
function rightAxesOf(matrix: i32, isBack: bool): i32 {
  return leftBasisOf(matrix) + BASIS_BYTES + (isBack ? AXES : TRANSPOSED_AXES);
}

/** Each `line` is the bytes from one row to the next. The width is taken up to a multiple of 16. */
function multiply(
  to: i32,
  toLine: i32,
  left: i32,
  leftLine: i32,
  right: i32,
  rightLine: i32,
  height: i32,
  depth: i32,
  width: i32,
): void {
  const sums = registers(4);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < 4 * width; column += 64) {
      for (const quad of unrolled(4)) sums[quad] = f32x4.splat(0);
      let from = right + column;
      for (let at = left + row * leftLine, end = at + 4 * depth; at < end; at += 4, from += rightLine) {
        const scale = v128.load32_splat(at);
        for (const quad of unrolled(4)) sums[quad] = addScaled(sums[quad], v128.load(from, 16 * quad), scale);
      }
      for (const quad of unrolled(4)) v128.store(to + row * toLine + column, sums[quad], 16 * quad);
    }
  }
}

function addScaledRow(to: i32, from: i32, count: i32, scale: f32): void {
  for (let at = 0; at < 4 * count; at += 16) {
    v128.store(to + at, addScaled(v128.load(to + at), v128.load(from + at), f32x4.splat(scale)));
  }
}

function scaleRow(row: i32, count: i32, scale: f32): void {
  for (let at = row; at < row + 4 * count; at += 16) v128.store(at, f32x4.mul(v128.load(at), f32x4.splat(scale)));
}

/** Turns a head's gradient onto the axes, or its step back from them. */
export function rotateHead(values: i32, isBack: bool): void {
  const product = home + PRODUCT;
  for (let matrix = 0, at = values; matrix < ROW_MATRIX; at += bytesOf(matrix++)) {
    const height = heightOf(matrix);
    const width = widthOf(matrix);
    const left = leftBasisOf(matrix) + (isBack ? TRANSPOSED_AXES : AXES);
    multiply(product, SIDE_BYTES, left, SIDE_BYTES, at, 4 * width, height, height, width);
    multiply(at, 4 * width, product, SIDE_BYTES, rightAxesOf(matrix, isBack), SIDE_BYTES, height, width, width);
  }
}

/** The same for a row, which has axes on one side only. */
export function rotateRow(values: i32, isBack: bool): void {
  const product = home + PRODUCT;
  multiply(product, 0, values, 0, rightAxesOf(ROW_MATRIX, isBack), SIDE_BYTES, 1, CHANNELS, CHANNELS);
  for (const quad of unrolled(CHANNEL_QUADS)) v128.store(values, v128.load(product, 16 * quad), 16 * quad);
}

/** Adds a head's gradient to the covariances, which only one thread may do. */
export function observeHead(gradient: i32): void {
  for (let matrix = 0, at = gradient; matrix < ROW_MATRIX; at += bytesOf(matrix++)) {
    const height = heightOf(matrix);
    const width = widthOf(matrix);
    for (let row = 0; row < height; row++) {
      const values = at + 4 * row * width;
      for (let other = 0; other < height; other++) {
        const entry = leftBasisOf(matrix) + row * SIDE_BYTES + 4 * other;
        store<f32>(entry, load<f32>(entry) + dot(values, at + 4 * other * width, width));
      }
      observeRow(values, matrix);
    }
  }
}

/** Adds one row of a gradient to the covariance of its matrix's columns. */
export function observeRow(values: i32, matrix: i32 = ROW_MATRIX): void {
  const covariance = leftBasisOf(matrix) + BASIS_BYTES;
  for (let column = 0, width = widthOf(matrix); column < width; column++) {
    addScaledRow(covariance + column * SIDE_BYTES, values, width, load<f32>(values + 4 * column));
  }
}

export function resetAxes(): void {
  memory.fill(BASES, 0, 2 * MATRIX_COUNT * BASIS_BYTES);
  for (let basis = BASES; basis < leftBasisOf(MATRIX_COUNT); basis += BASIS_BYTES) {
    for (let at = basis; at < basis + AXES; at += SIDE_BYTES + 4) {
      store<f32>(at, 1, AXES);
      store<f32>(at, 1, TRANSPOSED_AXES);
    }
  }
}

/** Call between steps. */
export function refreshAxes(): void {
  for (let matrix = 0; matrix < MATRIX_COUNT; matrix++) {
    refreshBasis(leftBasisOf(matrix), heightOf(matrix));
    refreshBasis(leftBasisOf(matrix) + BASIS_BYTES, widthOf(matrix));
  }
}

/** One turn of orthogonal iteration. The axes move little and keep their order, so Adam's averages stay valid. */
function refreshBasis(basis: i32, count: i32): void {
  let trace: f32 = 0;
  for (let row = 0; row < count; row++) trace += load<f32>(basis + row * (SIDE_BYTES + 4));
  if (trace < 1e-20) return;
  const product = home + PRODUCT;
  const axes = basis + AXES;
  multiply(product, SIDE_BYTES, axes, SIDE_BYTES, basis, SIDE_BYTES, count, count, count);
  for (let row = 0; row < count; row++) {
    const axis = axes + row * SIDE_BYTES;
    addScaledRow(axis, product + row * SIDE_BYTES, count, f32(1) / (RIDGE * trace));
    // Once is not enough in float32.
    for (let pass = 0; pass < 2; pass++) {
      for (let other = axes; other < axis; other += SIDE_BYTES)
        addScaledRow(axis, other, count, -dot(axis, other, count));
    }
    scaleRow(axis, count, f32(1) / Mathf.sqrt(dot(axis, axis, count)));
    scaleRow(basis + row * SIDE_BYTES, count, COVARIANCE_KEPT);
    for (let column = 0; column < count; column++) {
      store<f32>(basis + column * SIDE_BYTES + 4 * row, load<f32>(axis + 4 * column), TRANSPOSED_AXES);
    }
  }
}
