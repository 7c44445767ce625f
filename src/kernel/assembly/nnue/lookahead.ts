// The look-ahead layer in int16: each forcing point sums its rows, and each unit keeps its highest sum.
import { MOST_FORCING_POINTS, TERM_BYTES, TERM_LIST_BYTES } from "./constants";
import { forcingPointCount, writeTerms } from "./follow-ups";
import { WEIGHTS } from "./layers";

const ROW_BYTES = 2 * LOOKAHEAD;
const ROWS = WEIGHTS + 2 * LOOKAHEAD_LAYER;
const TERMS = i32(memory.data(TERM_LIST_BYTES, 8));
/** By forcing point; all zero between calls. */
const SUMS = i32(memory.data(MOST_FORCING_POINTS * ROW_BYTES, 64));

/** Written in pairs of vectors, so that V8 can make AVX2 of it. */
export function lookahead(viewer: i32, output: i32): void {
  const values = registers(2);
  for (let term = TERMS, end = writeTerms(viewer, TERMS); term < end; term += TERM_BYTES) {
    const point = i32(load<u16>(term)) * ROW_BYTES;
    const one = i32(load<u16>(term, 2)) * ROW_BYTES;
    const other = i32(load<u16>(term, 4)) * ROW_BYTES;
    for (const pair of unrolled(LOOKAHEAD_PAIRS)) {
      for (const half of unrolled(2)) {
        const at = 32 * pair + 16 * half;
        const rows = i16x8.add_sat_s(v128.load(one, ROWS + at), v128.load(other, ROWS + at));
        values[half] = i16x8.add_sat_s(v128.load(point, SUMS + at), rows);
      }
      for (const half of unrolled(2)) v128.store(point, values[half], SUMS + 32 * pair + 16 * half);
    }
  }
  const peaks = registers(LOOKAHEAD_OCTETS);
  for (let point = 0, end = forcingPointCount * ROW_BYTES; point < end; point += ROW_BYTES) {
    for (const octet of unrolled(LOOKAHEAD_OCTETS)) {
      peaks[octet] = i16x8.max_s(peaks[octet], v128.load(point, SUMS + 16 * octet));
      v128.store(point, i16x8.splat(0), SUMS + 16 * octet);
    }
  }
  for (const octet of unrolled(LOOKAHEAD_OCTETS)) v128.store(output, peaks[octet], 16 * octet);
}
