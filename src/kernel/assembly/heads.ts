// The network's outputs: the value of the position, and the log-odds of each move.
import { DOUBT_BITS, EVAL_SCALE, GRADE_OF_ONE, GRADES, GRADES_PER_NAT, MAX_EVAL, NAT } from "./codes";
import { dense, dot } from "./dense";
import { headNumberOf } from "./features";
import { cellIn } from "./grid";
import { sumOfIntegers } from "./lanes";
import { activateSecond, FIRST_LAYER, PEAKS, pointOf, refreshView, SECOND_LAYER, SUMS, WEIGHTS } from "./layers";
import {
  BLOCK,
  DOUBT,
  FIRST_HEAD,
  HEAD_INPUTS,
  HEAD_SHIFT,
  HEAD_SIZE,
  HEAD_WEIGHT_SHIFT,
  NARROW_LAYER,
  PEAK_DIVISOR,
  POLICY_LAYER,
  SUM_DIVISOR,
  UNIT,
  VALUE,
  VERDICT_BIASES,
  VERDICT_INPUTS,
  VERDICT_WEIGHTS,
  WIDE,
  WIDE_BLOCK_SIZE,
  WIDE_LAYER,
} from "./network-shape";

/** Per view: the head's inputs, then its narrow layer. */
const VIEW_BYTES = 2 * VERDICT_INPUTS;
const INPUTS = i32(memory.data(2 * VIEW_BYTES, 16));
const NARROWS = INPUTS + 2 * HEAD_INPUTS;
/** Per view: where its head starts. */
const HEADS = i32(memory.data(8, 4));
const WIDES = i32(memory.data(2 * WIDE, 16));
const READER = i32(memory.data(2 * BLOCK, 16));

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
  const inputs = INPUTS + viewer * VIEW_BYTES;
  for (let part = 0; part < 4; part++) {
    const sums = viewer * 128 + part * 32;
    v128.store(inputs + part * 16, i16x8.narrow_i32x4_s(scaledSums(sums), scaledSums(sums + 16)));
  }
  v128.store(inputs, i16x8.shl(v128.load(viewer * 32, PEAKS), PEAK_SHIFT), 64);
  v128.store(inputs, i16x8.shl(v128.load(viewer * 32, PEAKS + 16), PEAK_SHIFT), 80);
  const head = WEIGHTS + 2 * (FIRST_HEAD + headNumberOf(viewer) * HEAD_SIZE);
  store<i32>(viewer << 2, head, HEADS);
  dense(inputs, HEAD_INPUTS, head + 2 * WIDE_LAYER, WIDES, 0);
  dense(inputs, HEAD_INPUTS, head + 2 * (WIDE_LAYER + WIDE_BLOCK_SIZE), WIDES + 2 * BLOCK, 0);
  dense(WIDES, WIDE, head + 2 * NARROW_LAYER, NARROWS + viewer * VIEW_BYTES, 0);
}

/** In units of `1 / (1 << HEAD_WEIGHT_SHIFT)`. @inline */
function verdictFor(viewer: i32, verdict: i32): i32 {
  const head = headOf(viewer);
  const weights = head + 2 * (VERDICT_WEIGHTS + verdict * VERDICT_INPUTS);
  const products = sumOfIntegers(dot(INPUTS + viewer * VIEW_BYTES, weights, VERDICT_INPUTS));
  return (products >> HEAD_SHIFT) + i32(load<i16>(head + 2 * verdict, 2 * VERDICT_BIASES));
}

export function valueFor(viewer: i32): i32 {
  refreshHead(viewer);
  return max(-MAX_EVAL, min(MAX_EVAL, (verdictFor(viewer, VALUE) * EVAL_SCALE) >> HEAD_WEIGHT_SHIFT));
}

export function opinionFor(viewer: i32): i32 {
  const value = valueFor(viewer);
  const grade = GRADE_OF_ONE + ((verdictFor(viewer, DOUBT) * GRADES_PER_NAT) >> HEAD_WEIGHT_SHIFT);
  return (value << DOUBT_BITS) | max(0, min(GRADES - 1, grade));
}

/** Four numbers that add up to a point's logit. @inline */
function readPoint(point: i32, reader0: v128, reader1: v128, reader2: v128, reader3: v128): v128 {
  const first = i32x4.add(
    i32x4.dot_i16x8_s(v128.load(point, FIRST_LAYER), reader0),
    i32x4.dot_i16x8_s(v128.load(point, FIRST_LAYER + 16), reader1),
  );
  const second = i32x4.add(
    i32x4.dot_i16x8_s(activateSecond(v128.load(point, SECOND_LAYER)), reader2),
    i32x4.dot_i16x8_s(activateSecond(v128.load(point, SECOND_LAYER + 16)), reader3),
  );
  return i32x4.add(first, second);
}

/** @inline */
function foldPair(a: v128, b: v128): v128 {
  return i32x4.add(i32x4.shuffle(a, b, 0, 4, 1, 5), i32x4.shuffle(a, b, 2, 6, 3, 7));
}

/** Writes the logit of each cell in units of `1 / NAT`, four at a time, so the list must be padded. */
export function writeLogits(viewer: i32, cells: i32, count: i32, logits: i32): void {
  refreshHead(viewer);
  dense(NARROWS + viewer * VIEW_BYTES, BLOCK, headOf(viewer) + 2 * POLICY_LAYER, READER, i16.MIN_VALUE);
  const reader0 = v128.load(READER);
  const reader1 = v128.load(READER, 16);
  const reader2 = v128.load(READER, 32);
  const reader3 = v128.load(READER, 48);
  for (let index = 0; index < count; index += 4) {
    const firstPair = foldPair(
      readPoint(pointOf(cellIn(cells, index), viewer), reader0, reader1, reader2, reader3),
      readPoint(pointOf(cellIn(cells, index + 1), viewer), reader0, reader1, reader2, reader3),
    );
    const secondPair = foldPair(
      readPoint(pointOf(cellIn(cells, index + 2), viewer), reader0, reader1, reader2, reader3),
      readPoint(pointOf(cellIn(cells, index + 3), viewer), reader0, reader1, reader2, reader3),
    );
    const sums = i32x4.add(i64x2.shuffle(firstPair, secondPair, 0, 2), i64x2.shuffle(firstPair, secondPair, 1, 3));
    v128.store(logits + index * 4, i32x4.shr_s(sums, LOGIT_SHIFT));
  }
}
