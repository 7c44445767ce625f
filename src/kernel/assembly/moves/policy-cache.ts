// The likeliest moves of recent positions. Each depth lists most of the last one's nodes again, and here needs no network.
import { contentOf } from "../board/board";
import { cellIn, height, LIST_BYTES, setCellIn, width } from "../board/grid";
import { rule } from "../board/shapes";
import { CELL_BITS, CELL_LIMIT, EMPTY, LIKELY_MOVES, NEAR_MOVES } from "../codes";

const SLOT_BITS = 15;
/** An entry is a cache line: a check, half of the index, the list's coverage and length, then `step << CELL_BITS | cell`. */
const ENTRY_BYTES = 64;
const INDEX_AT = 4;
const COVERAGE_AT = 6;
const COUNT_AT = 7;
const MOVES_AT = 8;
const MOST_MOVES = (ENTRY_BYTES - MOVES_AT) / 2;
const ENTRIES = i32(memory.data(ENTRY_BYTES << SLOT_BITS, 64));
/** A surprise is kept in steps of an eighth of a nat. */
const STEP_SHIFT = 2;
const LAST_STEP = (1 << (16 - CELL_BITS)) - 1;
/** Each listed move's step, as a byte. */
const STEPS = i32(memory.data(LIST_BYTES / 4 + 32, 16));

/** @inline */
export function entryFor(index: i32): i32 {
  return ENTRIES + (index >>> (32 - SLOT_BITS)) * ENTRY_BYTES;
}

/** A position's hash covers only its stones and whose turn it is. @inline */
export function checkOf(hash: i32): i32 {
  return hash ^ ((rule << 16) | (width << 8) | height);
}

/** @inline */
export function holds(entry: i32, index: i32, check: i32): bool {
  return load<i32>(entry) === check && load<u16>(entry, INDEX_AT) === u16(index);
}

/** @inline */
export function coverageOf(entry: i32): i32 {
  return load<i8>(entry, COVERAGE_AT);
}

/** Writes the entry's cells and their surprises, and returns their number. */
export function readMoves(entry: i32, cells: i32, surprises: i32): i32 {
  let count = 0;
  for (let at = entry, end = entry + 2 * i32(load<u8>(entry, COUNT_AT)); at < end; at += 2) {
    const move = i32(load<u16>(at, MOVES_AT));
    setCellIn(cells, count, move & (CELL_LIMIT - 1));
    setCellIn(surprises, count, (move >> CELL_BITS) << STEP_SHIFT);
    // Should two positions ever share a hash, no stone is played on another.
    count += i32(contentOf(move & (CELL_LIMIT - 1)) === EMPTY);
  }
  return count;
}

/** A bit for each of sixteen moves that is likelier than `bar`. @inline */
function likelierThan(bar: i32, first: i32): i32 {
  return i8x16.bitmask(i8x16.lt_s(v128.load(first, STEPS), i8x16.splat(i8(bar))));
}

/** Returns false, and stores nothing, if the list has too many defences, or too many equal moves to choose among. */
export function cacheLikeliest(
  entry: i32,
  index: i32,
  check: i32,
  coverage: i32,
  cells: i32,
  surprises: i32,
  count: i32,
): bool {
  if (count > MOST_MOVES && coverage !== NEAR_MOVES) return false;
  for (let first = 0; first < count; first += 8) {
    const at = surprises + 4 * first;
    const steps = i16x8.avgr_u(
      i16x8.shr_u(i16x8.narrow_i32x4_s(v128.load(at), v128.load(at, 16)), STEP_SHIFT - 1),
      i16x8.splat(0),
    );
    const capped = i16x8.min_s(steps, i16x8.splat(i8.MAX_VALUE - 1));
    v128.store(first, i8x16.narrow_i16x8_s(capped, capped), STEPS);
  }
  v128.store(count, i8x16.splat(i8.MAX_VALUE), STEPS);

  let bar = i32(i8.MAX_VALUE);
  if (count > LIKELY_MOVES && coverage === NEAR_MOVES) {
    bar = 0;
    let kept = 0;
    for (let bit = 64; bit > 0; bit >>= 1) {
      let likelier = 0;
      for (let first = 0; first < count; first += 16) likelier += popcnt(likelierThan(bar + bit, first));
      bar += select(bit, 0, likelier <= LIKELY_MOVES);
      kept = select(likelier, kept, likelier <= LIKELY_MOVES);
    }
    if (2 * kept < LIKELY_MOVES) return false;
  }

  let end = entry;
  for (let first = 0; first < count; first += 32) {
    let bits = likelierThan(bar, first) | select(likelierThan(bar, first + 16) << 16, 0, first + 16 < count);
    for (; bits !== 0; bits &= bits - 1, end += 2) {
      const at = first + ctz(bits);
      store<u16>(end, (min(LAST_STEP, i32(load<u8>(at, STEPS))) << CELL_BITS) | cellIn(cells, at), MOVES_AT);
    }
  }
  store<i32>(entry, check);
  store<u16>(entry, index, INDEX_AT);
  store<i8>(entry, coverage, COVERAGE_AT);
  store<u8>(entry, (end - entry) >> 1, COUNT_AT);
  return true;
}
