// The head's layers in int16.
import { BLOCK, HEAD_SHIFT, HEAD_WEIGHT_SHIFT } from "./constants";

/** @inline */
export function addProducts(sum: v128, weights: v128, inputs: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(weights, inputs));
}

/** @inline */
function narrowed(low: v128, high: v128, least: v128): v128 {
  return i16x8.max_s(
    i16x8.narrow_i32x4_s(i32x4.shr_s(low, HEAD_WEIGHT_SHIFT), i32x4.shr_s(high, HEAD_WEIGHT_SHIFT)),
    least,
  );
}

/**
 * No output is below `floor`. In each block the weights of two inputs lie side by side, and the biases come last.
 * V8 makes all of a turn's loads first, so a turn takes no more than fit in the registers: half a block, four inputs.
 */
export function dense(input: i32, inputCount: i32, weights: i32, output: i32, outputCount: i32, floor: i16): void {
  const sums = registers(4);
  for (let first = 0; first < outputCount; first += BLOCK / 2) {
    const block = weights + (first & -BLOCK) * 2 * (inputCount + 1);
    const column = first & (BLOCK - 1);
    const biases = block + inputCount * 2 * BLOCK;
    for (const quad of unrolled(4)) sums[quad] = i32x4.shl(v128.load16x4_s(biases + 2 * column, 8 * quad), HEAD_SHIFT);
    for (let at = input, row = block + 4 * column; row < biases; at += 8, row += 8 * BLOCK) {
      for (const pair of unrolled(2)) {
        const inputs = v128.load32_splat(at, 4 * pair);
        for (const quad of unrolled(4)) {
          sums[quad] = addProducts(sums[quad], v128.load(row, 4 * BLOCK * pair + 16 * quad), inputs);
        }
      }
    }
    for (const octet of unrolled(2)) {
      v128.store(output + 2 * first, narrowed(sums[2 * octet], sums[2 * octet + 1], i16x8.splat(floor)), 16 * octet);
    }
  }
}

/** Four numbers that add up to the dot product. */
export function dot(a: i32, b: i32, count: i32): v128 {
  let sum = i32x4.splat(0);
  for (let at = 0; at < count * 2; at += 16) sum = addProducts(sum, v128.load(a + at), v128.load(b + at));
  return sum;
}
