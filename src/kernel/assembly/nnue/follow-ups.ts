// The look-ahead layer's features. A forcing point makes a three or a four. A follow-up lies on one of its lines, and
// would make a three or more there once the forcing point is played.
import { KEYS, listThreats, OFFSETS, SHAPES, shapesAt, threatAt } from "../board/board";
import { cellIn, LIST_BYTES } from "../board/grid";
import { shapeOfKey, THREE_SHAPE } from "../board/shapes";
import { BLACK, FOUR, MAX_STONES, THREE, WHITE } from "../codes";
import {
  COUNTER_ROW,
  CROSSINGS,
  FOLLOW_UP_ROW,
  FOLLOW_UP_SHAPES,
  FORCING_ROW,
  SIDE_ROWS,
  TERM_BYTES,
} from "./constants";
import { crossingOfShapes, variantOf } from "./features";

const POINTS = i32(memory.data(LIST_BYTES, 4));
/** Four uint16 for each line through a forcing point: its key's place, the point's number, its first row, and nothing. */
const LINES = i32(memory.data(8 * 4 * MAX_STONES, 8));
/** A byte for each line, with a bit for each neighbour that may be a follow-up. */
const CANDIDATES = i32(memory.data(4 * MAX_STONES + 8, 8));
/** The bits of each neighbour in a line key. */
const SLOT_MASKS = i32(memory.data<u16>([0x3, 0xc, 0x30, 0xc0, 0x300, 0xc00, 0x3000, 0xc000], 16));
/** One of these bits is set in every shape from TWO_SHAPE up. */
const FROM_TWO_UP = 0xe;

/** Of both sides, as `writeTerms` last found them. */
export let forcingPointCount = 0;

/** Returns the end of the list. */
export function writeTerms(viewer: i32, list: i32): i32 {
  const rows = variantOf(viewer) * 2 * SIDE_ROWS;
  forcingPointCount = 0;
  return writeSide(viewer ^ 1, rows + SIDE_ROWS, writeSide(viewer, rows, list));
}

/** Each step lists all its results before the next begins, since nested loops would mispredict at every point. */
function writeSide(colour: i32, rows: i32, list: i32): i32 {
  const count = listThreats(colour, THREE, POINTS);
  const first = forcingPointCount;
  let end = list;
  let linesEnd = 0;
  for (let index = 0; index < count; index++, end += TERM_BYTES) {
    const cell = cellIn(POINTS, index);
    const own = shapesAt(cell, colour);
    store<u16>(end, first + index);
    store<u16>(end, rows + FORCING_ROW + crossingOfShapes(own), 2);
    store<u16>(end, rows + FORCING_ROW + CROSSINGS + crossingOfShapes(shapesAt(cell, colour ^ 1)), 4);
    const followUps = rows + FOLLOW_UP_ROW + i32(threatAt(cell, colour) >= FOUR) * FOLLOW_UP_SHAPES * CROSSINGS;
    const line = u64((cell << 4) | ((first + index) << 16)) | (u64(followUps) << 32);
    for (const direction of unrolled(4)) {
      store<u64>(linesEnd, line + 4 * direction, LINES);
      linesEnd += i32((own & (FROM_TWO_UP << (4 * direction))) !== 0) << 3;
    }
  }
  forcingPointCount = first + count;
  markCandidates(colour, linesEnd >> 3);
  // With a literal colour, the loop fits in the registers.
  if (colour === BLACK) return writeFollowUps(BLACK, rows + COUNTER_ROW, linesEnd >> 3, end);
  return writeFollowUps(WHITE, rows + COUNTER_ROW, linesEnd >> 3, end);
}

/** A neighbour matters if it is empty, and has a three on this line or a two on another. @inline */
function markCandidates(colour: i32, lineCount: i32): void {
  for (let line = 0; line < lineCount; line++) {
    let shapes = i16x8.splat(0);
    const place = i32(load<u16>(line << 3, LINES));
    const shift = place & 12;
    const step = i32(load<i16>(shift << 2, OFFSETS + 8)) << 2;
    const centre = ((place >> 4) << 2) + (colour << 1);
    for (const distance of unrolled(4)) {
      shapes = v128.load16_lane(centre - (distance + 1) * step, shapes, distance, SHAPES);
      shapes = v128.load16_lane(centre + (distance + 1) * step, shapes, distance + 4, SHAPES);
    }
    const isWeak = i16x8.eq(v128.and(shapes, i16x8.splat(i16((FROM_TWO_UP * 0x1111) ^ (2 << shift)))), i16x8.splat(0));
    const contents = v128.and(v128.load16_splat(place, KEYS), v128.load(SLOT_MASKS));
    store<u8>(line, i16x8.bitmask(v128.andnot(i16x8.eq(contents, i16x8.splat(0)), isWeak)), CANDIDATES);
  }
  store<u64>(lineCount, 0, CANDIDATES);
}

/** @inline */
function writeFollowUps(colour: i32, counters: i32, lineCount: i32, list: i32): i32 {
  let end = list;
  for (let first = 0; first < lineCount; first += 8) {
    for (let left = load<u64>(first, CANDIDATES); left !== 0; left &= left - 1) {
      const bit = i32(ctz(left));
      const slot = bit & 7;
      const line = (first << 3) + (bit & 56);
      const centre = i32(load<u16>(line, LINES));
      const shift = centre & 12;
      const place = centre + (i32(load<i16>((shift << 2) + (slot << 1), OFFSETS)) << 4);
      const own = shapesAt(place >> 4, colour);
      // The neighbour sees the forcing point from the other side.
      const shape = shapeOfKey(load<i32>(place, KEYS) + ((colour + 1) << (2 * (slot ^ 4))), colour);
      const byShape = (shape - THREE_SHAPE) * CROSSINGS;
      store<u16>(end, load<u16>(line, LINES + 2));
      store<u16>(end, i32(load<u16>(line, LINES + 4)) + byShape + crossingOfShapes(own & ~(15 << shift)), 2);
      store<u16>(end, counters + byShape + crossingOfShapes(shapesAt(place >> 4, colour ^ 1)), 4);
      end += (i32(byShape >= 0) & i32(shape !== ((own >> shift) & 15))) * TERM_BYTES;
    }
  }
  return end;
}
