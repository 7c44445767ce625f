// The head's layers in float32.
import { sumOfFloats } from "../../kernel/assembly/lanes";

/** @inline */
export function addScaled(sum: v128, vector: v128, scale: v128): v128 {
  return f32x4.add(sum, f32x4.mul(vector, scale));
}

export function dot(a: i32, b: i32, count: i32): f32 {
  let sum = f32x4.splat(0);
  for (let at = 0; at < count * 4; at += 16) sum = addScaled(sum, v128.load(a + at), v128.load(b + at));
  return sumOfFloats(sum);
}

/** One block: `output = bias + input * weights`, with a row of weights for each input and the bias after the last row. */
export function dense(input: i32, inputCount: i32, weights: i32, output: i32): void {
  const biases = weights + inputCount * 128;
  let sum0 = v128.load(biases);
  let sum1 = v128.load(biases, 16);
  let sum2 = v128.load(biases, 32);
  let sum3 = v128.load(biases, 48);
  let sum4 = v128.load(biases, 64);
  let sum5 = v128.load(biases, 80);
  let sum6 = v128.load(biases, 96);
  let sum7 = v128.load(biases, 112);
  for (let at = input, row = weights; row < biases; at += 4, row += 128) {
    const scale = v128.load32_splat(at);
    sum0 = addScaled(sum0, v128.load(row), scale);
    sum1 = addScaled(sum1, v128.load(row, 16), scale);
    sum2 = addScaled(sum2, v128.load(row, 32), scale);
    sum3 = addScaled(sum3, v128.load(row, 48), scale);
    sum4 = addScaled(sum4, v128.load(row, 64), scale);
    sum5 = addScaled(sum5, v128.load(row, 80), scale);
    sum6 = addScaled(sum6, v128.load(row, 96), scale);
    sum7 = addScaled(sum7, v128.load(row, 112), scale);
  }
  v128.store(output, sum0);
  v128.store(output, sum1, 16);
  v128.store(output, sum2, 32);
  v128.store(output, sum3, 48);
  v128.store(output, sum4, 64);
  v128.store(output, sum5, 80);
  v128.store(output, sum6, 96);
  v128.store(output, sum7, 112);
}

export function rectify(vector: i32): void {
  for (let at = vector; at < vector + 128; at += 16) v128.store(at, f32x4.pmax(v128.load(at), f32x4.splat(0)));
}
