// The network's outputs: the value of the position, and the log-odds of each move.
import { EVAL_SCALE, MAX_EVAL, NAT } from "./codes";
import { dense, dot, rectify } from "./dense";
import { variantOf } from "./features";
import { cellIn } from "./grid";
import { activateSecond, FIRST_LAYER, pointOf, refreshView, SECOND_LAYER, SUMS, WEIGHTS } from "./layers";
import {
  HEAD_SIZE,
  HIDDEN_WEIGHTS,
  INTEGER_WEIGHTS,
  LINEAR_WEIGHTS,
  POLICY_WEIGHTS,
  SUM_DIVISOR,
  UNIT,
  VALUE_BIAS,
  VALUE_WEIGHTS,
} from "./network-shape";

const INPUTS = i32(memory.data(2 * 128, 16));
const HIDDENS = i32(memory.data(2 * 128, 16));
const READER = i32(memory.data(128, 16));
/** The int16 value of a policy weight of 1. */
const READER_UNIT = 512;
const LOGIT_SHIFT = ctz<i32>((UNIT * READER_UNIT) / NAT);

/** @inline */
function headOf(viewer: i32): i32 {
  return WEIGHTS + 2 * INTEGER_WEIGHTS + variantOf(viewer) * HEAD_SIZE * 4;
}

function refreshHidden(viewer: i32): void {
  if (!refreshView(viewer)) return;
  const view = viewer * 128;
  const scale = f32x4.splat(f32(1) / f32(UNIT * SUM_DIVISOR));
  for (let at = view; at < view + 128; at += 16) {
    v128.store(at, f32x4.mul(f32x4.convert_i32x4_s(v128.load(at, SUMS)), scale), INPUTS);
  }
  dense(INPUTS + view, headOf(viewer) + HIDDEN_WEIGHTS * 4, HIDDENS + view);
  rectify(HIDDENS + view);
}

export function valueFor(viewer: i32): i32 {
  refreshHidden(viewer);
  const head = headOf(viewer);
  const logOdds =
    load<f32>(head, VALUE_BIAS * 4) +
    dot(HIDDENS + viewer * 128, head + VALUE_WEIGHTS * 4) +
    dot(INPUTS + viewer * 128, head + LINEAR_WEIGHTS * 4);
  return max(-MAX_EVAL, min(MAX_EVAL, i32(nearest(logOdds * f32(EVAL_SCALE)))));
}

/** @inline */
function wholeWeights(at: i32): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(v128.load(at, READER), f32x4.splat(f32(READER_UNIT))));
}

/** @inline */
function readerPart(part: i32): v128 {
  return i16x8.narrow_i32x4_s(wholeWeights(part * 32), wholeWeights(part * 32 + 16));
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
  refreshHidden(viewer);
  dense(HIDDENS + viewer * 128, headOf(viewer) + POLICY_WEIGHTS * 4, READER);
  const reader0 = readerPart(0);
  const reader1 = readerPart(1);
  const reader2 = readerPart(2);
  const reader3 = readerPart(3);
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
