// The head's layers in float32. Each block has a row of weights for each input, and its biases after the last row.
import { sumOfFloats } from "../../kernel/assembly/lanes";
import { BLOCK } from "../../kernel/assembly/nnue/constants";
import { GRADIENT, home, SLOPES, TO_GRADIENT, WEIGHTS } from "./memory-map";

export const BLOCK_BYTES = 4 * BLOCK;
export const NO_BIASES = -1;
/** A ReLU pays this for each unit that its input lies below zero, so that a dead one comes back to life. */
const REVIVAL: f32 = 2e-5;

/** @inline */
export function addScaled(sum: v128, vector: v128, scale: v128): v128 {
  return f32x4.add(sum, f32x4.mul(vector, scale));
}

/** @inline */
export function addTo(at: i32, vector: v128): void {
  v128.store(at, f32x4.add(v128.load(at), vector));
}

export function dot(a: i32, b: i32, count: i32): f32 {
  let sum = f32x4.splat(0);
  for (let at = 0; at < count * 4; at += 16) sum = addScaled(sum, v128.load(a + at), v128.load(b + at));
  return sumOfFloats(sum);
}

/** `layer` is the place of its weights. No output is below `floor`. */
export function dense(input: i32, inputCount: i32, layer: i32, output: i32, outputCount: i32, floor: f32): void {
  for (let block = output, row = layer; block < output + 4 * outputCount; block += BLOCK_BYTES) {
    const biases = row + inputCount * BLOCK_BYTES;
    forwardBlock(input, inputCount, row, biases, block, floor);
    row = biases + BLOCK_BYTES;
  }
}

/** One block of outputs. `biases` is their place among the weights, or NO_BIASES. */
export function forwardBlock(input: i32, inputCount: i32, weights: i32, biases: i32, output: i32, floor: f32): void {
  const sums = registers(8);
  if (biases !== NO_BIASES) {
    for (const quad of unrolled(8)) sums[quad] = v128.load(biases, WEIGHTS + 16 * quad);
  }
  for (let at = input, row = weights; at < input + 4 * inputCount; at += 4, row += BLOCK_BYTES) {
    const scale = v128.load32_splat(at);
    for (const quad of unrolled(8)) sums[quad] = addScaled(sums[quad], v128.load(row, WEIGHTS + 16 * quad), scale);
  }
  for (const quad of unrolled(8)) v128.store(output, f32x4.pmax(sums[quad], f32x4.splat(floor)), 16 * quad);
}

/** The backward pass of `dense`, with the same `floor`. Adds to the input's gradient. */
export function backwardDense(
  input: i32,
  inputCount: i32,
  layer: i32,
  output: i32,
  outputCount: i32,
  floor: f32,
): void {
  for (let block = output, row = layer; block < output + 4 * outputCount; block += BLOCK_BYTES) {
    const biases = row + inputCount * BLOCK_BYTES;
    for (let at = 0; at < BLOCK_BYTES; at += 16) {
      const isLive = f32x4.gt(v128.load(block + at), f32x4.splat(floor));
      const slope = v128.bitselect(v128.load(block + at, TO_GRADIENT), f32x4.splat(-REVIVAL), isLive);
      v128.store(home + at, slope, SLOPES);
      addTo(home + GRADIENT + biases + at, slope);
    }
    backwardBlock(input, input + TO_GRADIENT, inputCount, row);
    row = biases + BLOCK_BYTES;
  }
}

/** Passes the gradient of a block's sums, which is at SLOPES, on to its weights and its inputs. */
export function backwardBlock(input: i32, inputGradient: i32, inputCount: i32, weights: i32): void {
  const base = home;
  const slopes = registers(8);
  for (const quad of unrolled(8)) slopes[quad] = v128.load(base, SLOPES + 16 * quad);
  for (let at = 0, row = weights; at < 4 * inputCount; at += 4, row += BLOCK_BYTES) {
    // A zero input has just been through a ReLU, so neither gradient can matter.
    if (load<i32>(input + at) === 0) continue;
    const value = v128.load32_splat(input + at);
    const sums = registers(2);
    for (const quad of unrolled(8)) {
      const gradient = addScaled(v128.load(base + row, GRADIENT + 16 * quad), slopes[quad], value);
      v128.store(base + row, gradient, GRADIENT + 16 * quad);
      sums[quad & 1] = addScaled(sums[quad & 1], slopes[quad], v128.load(row, WEIGHTS + 16 * quad));
    }
    store<f32>(inputGradient + at, load<f32>(inputGradient + at) + sumOfFloats(f32x4.add(sums[0], sums[1])));
  }
}
