// The head's layers in int16.
import { BLOCK, HEAD_SHIFT, HEAD_WEIGHT_SHIFT } from "./network-shape";

/** @inline */
function addProducts(sum: v128, weights: v128, inputs: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(weights, inputs));
}

/** @inline */
function biasAt(at: i32): v128 {
  return i32x4.shl(v128.load16x4_s(at), HEAD_SHIFT);
}

/** @inline */
function narrowed(low: v128, high: v128, least: v128): v128 {
  return i16x8.max_s(
    i16x8.narrow_i32x4_s(i32x4.shr_s(low, HEAD_WEIGHT_SHIFT), i32x4.shr_s(high, HEAD_WEIGHT_SHIFT)),
    least,
  );
}

/** One block of outputs, none below `floor`. The weights of two inputs lie side by side, and the biases come last. */
export function dense(input: i32, inputCount: i32, weights: i32, output: i32, floor: i16): void {
  const biases = weights + inputCount * BLOCK * 2;
  let sum0 = biasAt(biases);
  let sum1 = biasAt(biases + 8);
  let sum2 = biasAt(biases + 16);
  let sum3 = biasAt(biases + 24);
  let sum4 = biasAt(biases + 32);
  let sum5 = biasAt(biases + 40);
  let sum6 = biasAt(biases + 48);
  let sum7 = biasAt(biases + 56);
  for (let at = input, row = weights; row < biases; at += 4, row += 128) {
    const pair = v128.load32_splat(at);
    sum0 = addProducts(sum0, v128.load(row), pair);
    sum1 = addProducts(sum1, v128.load(row, 16), pair);
    sum2 = addProducts(sum2, v128.load(row, 32), pair);
    sum3 = addProducts(sum3, v128.load(row, 48), pair);
    sum4 = addProducts(sum4, v128.load(row, 64), pair);
    sum5 = addProducts(sum5, v128.load(row, 80), pair);
    sum6 = addProducts(sum6, v128.load(row, 96), pair);
    sum7 = addProducts(sum7, v128.load(row, 112), pair);
  }
  const least = i16x8.splat(floor);
  v128.store(output, narrowed(sum0, sum1, least));
  v128.store(output, narrowed(sum2, sum3, least), 16);
  v128.store(output, narrowed(sum4, sum5, least), 32);
  v128.store(output, narrowed(sum6, sum7, least), 48);
}

/** Four numbers that add up to the dot product. */
export function dot(a: i32, b: i32, count: i32): v128 {
  let sum = i32x4.splat(0);
  for (let at = 0; at < count * 2; at += 16) sum = addProducts(sum, v128.load(a + at), v128.load(b + at));
  return sum;
}
