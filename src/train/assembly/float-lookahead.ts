// The look-ahead layer in float32, forward and backward.
import { TERM_BYTES } from "../../kernel/assembly/nnue/constants";
import { FORCING_COUNT_AT, TERM_COUNT_AT, TERMS_START_AT } from "./encoding";
import { addTo } from "./float-dense";
import {
  FORCING_POINT,
  FORCING_SUMS,
  GRADIENT,
  home,
  IS_GROUP_TOUCHED,
  LOOKAHEAD_GROUP,
  POOLED,
  TO_GRADIENT,
  WEIGHTS,
} from "./memory-map";

const PEAKS = POOLED + 4 * (HEAD_INPUTS - LOOKAHEAD);
const ROWS = 4 * LOOKAHEAD_LAYER;

/** @inline */
function firstTerm(): i32 {
  return home + i32(load<u16>(home, TERMS_START_AT));
}

/** @inline */
function endOfTerms(): i32 {
  return firstTerm() + i32(load<u16>(home, TERM_COUNT_AT)) * TERM_BYTES;
}

/** @inline */
function endOfSums(): i32 {
  return home + FORCING_SUMS + i32(load<u16>(home, FORCING_COUNT_AT)) * FORCING_POINT;
}

/** @inline */
function sumsOf(term: i32): i32 {
  return home + FORCING_SUMS + i32(load<u16>(term)) * FORCING_POINT;
}

export function forwardLookahead(): void {
  const first = home + FORCING_SUMS;
  memory.fill(first, 0, endOfSums() - first);
  for (let term = firstTerm(), end = endOfTerms(); term < end; term += TERM_BYTES) {
    const sums = sumsOf(term);
    const one = ROWS + i32(load<u16>(term, 2)) * FORCING_POINT;
    const other = ROWS + i32(load<u16>(term, 4)) * FORCING_POINT;
    for (let at = 0; at < FORCING_POINT; at += 16) {
      addTo(sums + at, f32x4.add(v128.load(one + at, WEIGHTS), v128.load(other + at, WEIGHTS)));
    }
  }
  for (let at = 0, end = endOfSums(); at < FORCING_POINT; at += 16) {
    let peak = f32x4.splat(0);
    for (let sums = first + at; sums < end; sums += FORCING_POINT) peak = f32x4.pmax(peak, v128.load(sums));
    v128.store(home + at, peak, PEAKS);
  }
}

/** Each forcing point's sums give way to their gradient, and then pass it to its rows. */
export function backwardLookahead(): void {
  for (let at = 0, end = endOfSums(); at < FORCING_POINT; at += 16) {
    const peak = v128.load(home + at, PEAKS);
    let fromPeak = v128.and(v128.load(home + at, PEAKS + TO_GRADIENT), f32x4.gt(peak, f32x4.splat(0)));
    for (let sums = home + FORCING_SUMS + at; sums < end; sums += FORCING_POINT) {
      // Of points that tie for the peak, only the first gets its gradient.
      const isPeak = f32x4.eq(v128.load(sums), peak);
      v128.store(sums, v128.and(fromPeak, isPeak));
      fromPeak = v128.andnot(fromPeak, isPeak);
    }
  }
  for (let term = firstTerm(), end = endOfTerms(); term < end; term += TERM_BYTES) {
    const sums = sumsOf(term);
    for (const kind of unrolled(2)) {
      const row = i32(load<u16>(term, 2 + 2 * kind));
      const to = home + GRADIENT + ROWS + row * FORCING_POINT;
      store<u8>(home + row, 1, IS_GROUP_TOUCHED + 1 + LOOKAHEAD_GROUP);
      for (let at = 0; at < FORCING_POINT; at += 16) addTo(to + at, v128.load(sums + at));
    }
  }
}
