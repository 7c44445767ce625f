// The policy's softmax, in the logarithms that the search works with.
import { MAX_SURPRISE, NO_CELL } from "../codes";
import { maxOfIntegers, sumOfFloats } from "../lanes";
import { FLOAT_BITS_PER_UNIT, FLOAT_ONE } from "../rough-exponential";
import { writeLogits } from "./heads";

/** Writes -ln of each cell's probability, in units of `1 / NAT`. Both lists need room for four more. */
export function writeSurprises(colour: i32, cells: i32, count: i32, surprises: i32): void {
  // A lone move needs no network: it is no surprise.
  store<i32>(surprises, 0);
  if (count < 2) return;
  const end = surprises + count * 4;
  v128.store(cells + count * 4, i32x4.splat(NO_CELL));
  writeLogits(colour, cells, count, surprises);
  v128.store(end, i32x4.splat(-(1 << 24)));

  let highest = v128.load(surprises);
  for (let at = surprises + 16; at < end; at += 16) highest = i32x4.max_s(highest, v128.load(at));
  const top = i32x4.splat(maxOfIntegers(highest));
  const cap = i32x4.splat(MAX_SURPRISE);
  let odds = f32x4.splat(0);
  for (let at = surprises; at < end; at += 16) {
    const gap = i32x4.min_s(i32x4.sub(top, v128.load(at)), cap);
    v128.store(at, gap);
    odds = f32x4.add(odds, i32x4.sub(i32x4.splat(FLOAT_ONE), i32x4.mul(gap, i32x4.splat(FLOAT_BITS_PER_UNIT))));
  }
  const least = i32x4.splat((reinterpret<i32>(sumOfFloats(odds)) - FLOAT_ONE) / FLOAT_BITS_PER_UNIT);
  for (let at = surprises; at < end; at += 16) v128.store(at, i32x4.min_s(i32x4.add(v128.load(at), least), cap));
}
