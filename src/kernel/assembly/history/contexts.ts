// The keys of both histories: hashes of the last moves and of the stones around them.
import { CONTENTS, contentOf, KEYS, ply } from "../board/board";
import { FIRST_CELL, height } from "../board/grid";
import { BLACK, CELL_BITS, MAX_STONES, ROW, WHITE } from "../codes";

/** For each ply: the move, the same with the lines through it, and all the stones of its colour. */
const STEP_BYTES = 16;
/** Steps before the set-up are unknown, but for the stones. */
const STEPS_BEFORE = 3;
const STEPS = i32(memory.data((STEPS_BEFORE + MAX_STONES) * STEP_BYTES, 16));

/** Every bit of `facts` reaches the high bits of the result. @inline */
function mix(facts: u64): i32 {
  return i32(((facts ^ (facts >> 29)) * 0x9e3779b97f4a7c15) >> 32);
}

/** A place among `2 ** bits`. Equal hashes of different kinds get different places. @inline */
export function slotOf(kind: i32, hash: i32, bits: i32): i32 {
  return ((hash + kind * 0x632be5ab) * 0x9e3779b1) >>> (32 - bits);
}

/** @inline */
function hashOfMove(cell: i32, colour: i32): i32 {
  const move = u64(((colour << CELL_BITS) | cell) + 1) * 0xd1342543de82ef95;
  return mix(move);
}

/** What lies on the four lines through a point. For a stone, that is what lay there when it was played. @inline */
export function hashOfLines(cell: i32): i32 {
  const lines = load<u64>(cell << 4, KEYS) * 0xd1342543de82ef95 + load<u64>(cell << 4, KEYS + 8) * 0x9e3779b97f4a7c15;
  return i32(lines >> 32);
}

/** What lies in the square of points that are at most `radius` from one, which is at most 3. @inline */
export function hashOfSquare(cell: i32, radius: i32): i32 {
  let rows: u64 = 0;
  for (let at = cell - radius * (ROW + 1); at <= cell + radius * (ROW - 1); at += ROW) {
    rows = rotl<u64>(rows, 19) * 0xd1342543de82ef95 + (load<u64>(at, CONTENTS) << (56 - 16 * radius));
  }
  return mix(rows);
}

/** `ago` is 1 for the last move. @inline */
function stepOf(ago: i32): i32 {
  return (ply + STEPS_BEFORE - ago) * STEP_BYTES;
}

/** @inline */
export function pastMove(ago: i32): i32 {
  return load<i32>(stepOf(ago), STEPS);
}

/** @inline */
export function pastMoveInContext(ago: i32): i32 {
  return load<i32>(stepOf(ago), STEPS + 4);
}

/** @inline */
export function stonesAfter(ago: i32): i32 {
  return load<i32>(stepOf(ago), STEPS + 8);
}

/** Call after a set-up. */
export function resetContexts(mover: i32): void {
  memory.fill(STEPS, 0, STEPS_BEFORE * STEP_BYTES);
  for (let cell = FIRST_CELL; cell < FIRST_CELL + height * ROW; cell++) {
    const colour = contentOf(cell) - 1;
    if (colour !== BLACK && colour !== WHITE) continue;
    const ago = colour === mover ? 2 : 1;
    store<i32>(stepOf(ago), stonesAfter(ago) ^ hashOfMove(cell, colour), STEPS + 8);
  }
}

/** Call once the stone is placed. @inline */
export function noteMove(cell: i32, colour: i32): void {
  const move = hashOfMove(cell, colour);
  store<i32>(stepOf(1), move, STEPS);
  store<i32>(stepOf(1), move + hashOfLines(cell), STEPS + 4);
  store<i32>(stepOf(1), move ^ stonesAfter(3), STEPS + 8);
}
