// The head's layers in int16.
import { BLOCK, HEAD_SHIFT, HEAD_WEIGHT_SHIFT, REGIONAL_SUM_DIVISOR } from "./constants";

/** Makes a shift round to nearest. */
const HALF = i32(memory.data<i32>([1 << (HEAD_WEIGHT_SHIFT - 1)]));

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

/**
 * The regional layer, which has no biases: the empty regions of a larger board add nothing. Writes each unit's sum over
 * the regions, then its highest value.
 */
export function regional(regions: i32, bytes: i32, weights: i32, output: i32): void {
  const sums = registers(8);
  // Two regions share each load of weights, so an odd one gets an empty partner.
  for (const octet of unrolled(CONVOLVED_OCTETS)) v128.store(regions + bytes, i16x8.splat(0), 16 * octet);
  for (let at = output; at < output + 4 * REGIONAL; at += 16) v128.store(at, i16x8.splat(0));
  for (let first = 0; first < REGIONAL; first += BLOCK / 2) {
    const start = weights + (first & -BLOCK) * 2 * CONVOLVED + 4 * (first & (BLOCK - 1));
    const totals = output + 2 * first;
    for (let at = regions; at < regions + bytes; at += 2 * CONVOLVED) {
      for (const quad of unrolled(8)) sums[quad] = v128.load32_splat(HALF);
      for (let row = start; row < start + CONVOLVED * 2 * BLOCK; at += 4, row += 4 * BLOCK) {
        const one = v128.load32_splat(at);
        const other = v128.load32_splat(at, 2 * CONVOLVED);
        for (const quad of unrolled(4)) {
          const factors = v128.load(row, 16 * quad);
          sums[quad] = addProducts(sums[quad], factors, one);
          sums[quad + 4] = addProducts(sums[quad + 4], factors, other);
        }
      }
      for (const octet of unrolled(2)) {
        const one = narrowed(sums[2 * octet], sums[2 * octet + 1], i16x8.splat(0));
        const other = narrowed(sums[2 * octet + 4], sums[2 * octet + 5], i16x8.splat(0));
        const peaks = v128.load(totals, 2 * REGIONAL + 16 * octet);
        v128.store(totals, i16x8.add_sat_u(v128.load(totals, 16 * octet), i16x8.add(one, other)), 16 * octet);
        v128.store(totals, i16x8.max_s(peaks, i16x8.max_s(one, other)), 2 * REGIONAL + 16 * octet);
      }
    }
  }
  for (let at = output; at < output + 2 * REGIONAL; at += 16) {
    v128.store(at, i16x8.avgr_u(i16x8.shr_u(v128.load(at), ctz<i32>(REGIONAL_SUM_DIVISOR) - 1), i16x8.splat(0)));
  }
}

/** Four numbers that add up to the dot product. */
export function dot(a: i32, b: i32, count: i32): v128 {
  let sum = i32x4.splat(0);
  for (let at = 0; at < count * 2; at += 16) sum = addProducts(sum, v128.load(a + at), v128.load(b + at));
  return sum;
}
