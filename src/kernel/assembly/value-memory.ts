// What searching has shown about the network's values: a correction, summed from one weight for each way in which a
// position can be like another. The weights are learned as the search runs, by gradient descent.
import { MAX_STONES, moveAt, ply, shapesAt, tallyOf } from "./board";
import { BLACK, CELL_LIMIT, WHITE } from "./codes";
import { hashOfSquare, mix, pastMove, pastMoveInContext, slotOf, stonesAfter } from "./contexts";

const SLOT_BITS = 16;
const WEIGHTS = i32(memory.data(2 << SLOT_BITS, 64));
/** A weight counts in fractions of a unit of evaluation. */
const FRACTION_BITS = 4;

const LIKENESSES = 10;
/** The share of an error that each likeness takes, in 256ths; fitted to predict the cutoffs of logged searches. */
const RATES = i32(memory.data<u8>([14, 33, 21, 28, 11, 9, 19, 29, 8, 15]));
/** A weight loses this many 256ths at each lesson, so that it follows the part of the tree being searched. */
const FORGETTING = 14;
/** For each ply, the slots of its position. */
const SLOTS = i32(memory.data((MAX_STONES + 1) * LIKENESSES * 2, 2));

export function forgetValues(): void {
  memory.fill(WEIGHTS, 0, 2 << SLOT_BITS);
}

/** @inline */
function weigh(likeness: i32, hash: i32): i32 {
  const slot = slotOf(likeness, hash, SLOT_BITS);
  store<u16>((ply * LIKENESSES + likeness) << 1, slot, SLOTS);
  return load<i16>(slot << 1, WEIGHTS);
}

/** For a position at least one move from the set-up. */
export function recallValue(mover: i32): i32 {
  const cell = moveAt(ply - 1) & (CELL_LIMIT - 1);
  const move = pastMove(1);
  const sum =
    weigh(0, stonesAfter(2)) +
    weigh(1, stonesAfter(1)) +
    weigh(2, move + 3 * pastMove(2)) +
    weigh(3, pastMoveInContext(1) + 3 * pastMoveInContext(2)) +
    weigh(4, pastMoveInContext(2)) +
    weigh(5, pastMoveInContext(3)) +
    weigh(6, move + hashOfSquare(cell, 2)) +
    weigh(7, move + hashOfSquare(cell, 3)) +
    weigh(8, mover + mix(tallyOf(BLACK) * 0x10001 + tallyOf(WHITE))) +
    weigh(9, move + mix(shapesAt(cell, BLACK) | (shapesAt(cell, WHITE) << 16)));
  return sum >> FRACTION_BITS;
}

/** For the position of the last `recallValue` at this ply. `pace` scales the rates, and is 256 for none. */
export function learnValue(error: i32, pace: i32): void {
  for (let likeness = 0; likeness < LIKENESSES; likeness++) {
    const at = i32(load<u16>((ply * LIKENESSES + likeness) << 1, SLOTS)) << 1;
    const weight = i32(load<i16>(at, WEIGHTS));
    const step = (error << FRACTION_BITS) * i32(load<u8>(likeness, RATES)) - weight * FORGETTING;
    store<i16>(at, weight + ((step * pace + 0x8000) >> 16), WEIGHTS);
  }
}
