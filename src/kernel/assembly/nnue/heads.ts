// The network's outputs: the value of the position, and the log-odds of each move.
import { EVAL_SCALE, GRADE_OF_ONE, GRADES, GRADES_PER_NAT, MAX_EVAL, NAT, UNCERTAINTY_BITS } from "../codes";
import { sumOfIntegers } from "../lanes";
import { BLOCK, HEAD_SHIFT, HEAD_WEIGHT_SHIFT, PEAK_DIVISOR, SUM_DIVISOR, UNCERTAINTY, UNIT, VALUE } from "./constants";
import { addProducts, dense, dot, regional } from "./dense";
import { headNumberOf } from "./features";
import {
  activateSecond,
  FIRST_LAYER,
  FIRST_POINT,
  pointOf,
  refreshView,
  SECOND_LAYER,
  SECOND_POINT,
  SUMS,
  SUMS_BYTES,
  WEIGHTS,
} from "./layers";
import { lookahead } from "./lookahead";
import { listRegions, PEAKS, poolSecondLayer, REGIONS } from "./pooling";

/** Per view: the head's inputs, then its narrow layer. */
const VIEW_BYTES = 2 * OUTPUT_INPUTS;
const INPUTS = i32(memory.data(2 * VIEW_BYTES, 16));
const NARROWS = INPUTS + 2 * HEAD_INPUTS;
/** Per view: where its head starts. */
const HEADS = i32(memory.data(8, 4));
const WIDES = i32(memory.data(2 * WIDE, 16));
const READER = i32(memory.data(2 * READER_BLOCKS * BLOCK, 16));

const SUM_SHIFT = ctz<i32>(UNIT * SUM_DIVISOR) - HEAD_SHIFT;
const PEAK_SHIFT = HEAD_SHIFT - ctz<i32>(UNIT * PEAK_DIVISOR);
const LOGIT_SHIFT = ctz<i32>(UNIT / NAT) + HEAD_SHIFT;

/** @inline */
function headOf(viewer: i32): i32 {
  return load<i32>(viewer << 2, HEADS);
}

/** @inline */
function scaledSums(at: i32): v128 {
  return i32x4.shr_s(i32x4.add(v128.load(at, SUMS), i32x4.splat(1 << (SUM_SHIFT - 1))), SUM_SHIFT);
}

function refreshHead(viewer: i32): void {
  if (!refreshView(viewer)) return;
  poolSecondLayer(viewer);
  const inputs = INPUTS + viewer * VIEW_BYTES;
  for (let at = 0; at < 2 * (CHANNELS + CONVOLVED); at += 16) {
    const sums = viewer * SUMS_BYTES + 2 * at;
    v128.store(inputs + at, i16x8.narrow_i32x4_s(scaledSums(sums), scaledSums(sums + 16)));
  }
  for (const octet of unrolled(CONVOLVED_OCTETS)) {
    const peaks = v128.load(viewer * SECOND_POINT, PEAKS + 16 * octet);
    v128.store(inputs, i16x8.shl(peaks, PEAK_SHIFT), FIRST_POINT + SECOND_POINT + 16 * octet);
  }
  const head = WEIGHTS + 2 * (FIRST_HEAD + headNumberOf(viewer) * HEAD_SIZE);
  store<i32>(viewer << 2, head, HEADS);
  regional(REGIONS, listRegions(viewer), head + 2 * REGIONAL_LAYER, inputs + FIRST_POINT + 2 * SECOND_POINT);
  lookahead(viewer, inputs + 2 * (HEAD_INPUTS - LOOKAHEAD));
  dense(inputs, HEAD_INPUTS, head, WIDES, WIDE, 0);
  dense(WIDES, WIDE, head + 2 * NARROW_LAYER, NARROWS + viewer * VIEW_BYTES, NARROW, 0);
}

/** In units of `1 / (1 << HEAD_WEIGHT_SHIFT)`. @inline */
function outputFor(viewer: i32, output: i32): i32 {
  const head = headOf(viewer);
  const weights = head + 2 * (OUTPUT_WEIGHTS + output * OUTPUT_INPUTS);
  const products = sumOfIntegers(dot(INPUTS + viewer * VIEW_BYTES, weights, OUTPUT_INPUTS));
  return (products >> HEAD_SHIFT) + i32(load<i16>(head + 2 * output, 2 * OUTPUT_BIASES));
}

export function valueFor(viewer: i32): i32 {
  refreshHead(viewer);
  return max(-MAX_EVAL, min(MAX_EVAL, (outputFor(viewer, VALUE) * EVAL_SCALE) >> HEAD_WEIGHT_SHIFT));
}

export function packedOutputFor(viewer: i32): i32 {
  const value = valueFor(viewer);
  const grade = GRADE_OF_ONE + ((outputFor(viewer, UNCERTAINTY) * GRADES_PER_NAT) >> HEAD_WEIGHT_SHIFT);
  return (value << UNCERTAINTY_BITS) | max(0, min(GRADES - 1, grade));
}

/** @inline */
function foldPair(a: v128, b: v128): v128 {
  return i32x4.add(i32x4.shuffle(a, b, 0, 4, 1, 5), i32x4.shuffle(a, b, 2, 6, 3, 7));
}

/** Writes the logit of each cell in units of `1 / NAT`, four at a time, so the list must be padded. */
export function writeLogits(viewer: i32, cells: i32, count: i32, logits: i32): void {
  refreshHead(viewer);
  const layer = headOf(viewer) + 2 * POLICY_LAYER;
  dense(NARROWS + viewer * VIEW_BYTES, NARROW, layer, READER, CHANNELS + CONVOLVED, i16.MIN_VALUE);
  const forFirst = registers(CHANNEL_OCTETS);
  const forSecond = registers(CONVOLVED_OCTETS);
  for (const octet of unrolled(CHANNEL_OCTETS)) forFirst[octet] = v128.load(READER, 16 * octet);
  for (const octet of unrolled(CONVOLVED_OCTETS)) forSecond[octet] = v128.load(READER, FIRST_POINT + 16 * octet);
  for (let index = 0; index < count; index += 4) {
    const parts = registers(4);
    for (const next of unrolled(4)) {
      const point = pointOf(load<i32>(cells + (index << 2), 4 * next), viewer);
      for (const octet of unrolled(CHANNEL_OCTETS)) {
        const values = v128.load(point * FIRST_POINT, FIRST_LAYER + 16 * octet);
        parts[next] = addProducts(parts[next], values, forFirst[octet]);
      }
      for (const octet of unrolled(CONVOLVED_OCTETS)) {
        const values = activateSecond(v128.load(point * SECOND_POINT, SECOND_LAYER + 16 * octet));
        parts[next] = addProducts(parts[next], values, forSecond[octet]);
      }
    }
    const firstPair = foldPair(parts[0], parts[1]);
    const secondPair = foldPair(parts[2], parts[3]);
    const sums = i32x4.add(i64x2.shuffle(firstPair, secondPair, 0, 2), i64x2.shuffle(firstPair, secondPair, 1, 3));
    v128.store(logits + index * 4, i32x4.shr_s(sums, LOGIT_SHIFT));
  }
}
