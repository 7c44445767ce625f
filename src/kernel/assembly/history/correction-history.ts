// Correction history: what searching has shown about the network's values. The correction sums one weight for each of a
// position's contexts, and the weights are learned as the search runs, by gradient descent.
import { listThreats, moveAt, ply, shapesAt, tallyOf } from "../board/board";
import { cellIn, LIST_BYTES } from "../board/grid";
import { ALL_FOURS } from "../board/threats";
import { BLACK, CELL_LIMIT, FOUR, LEAST_HISTORY_BITS, MAX_STONES, MOST_HISTORY_BITS, WHITE } from "../codes";
import { hashOfLines, hashOfSquare, mix, pastMove, pastMoveInContext, slotOf, stonesAfter } from "./contexts";

const WEIGHTS = i32(memory.data(2 << (MOST_HISTORY_BITS - 1), 64));
let slotBits = LEAST_HISTORY_BITS - 1;
/** A weight counts in fractions of a unit of evaluation. */
const FRACTION_BITS = 4;

/** Every position has the first so many contexts, then one for each point where the opponent can make a four. */
const FIXED_CONTEXTS = 13;
const MOST_CONTEXTS = 23;
/** The share of an error that each context takes, in 256ths; fitted to predict the cutoffs of logged searches. */
const RATES = i32(memory.data<u8>([10, 14, 32, 26, 27, 35, 26, 10, 17, 15, 15, 15, 15, 13]));
/** For each ply: the number of its position's contexts, then their slots. */
const PLY_BYTES = 4 * (1 + MOST_CONTEXTS);
const SLOTS = i32(memory.data((MAX_STONES + 1) * PLY_BYTES, 4));
const FOURS = i32(memory.data(LIST_BYTES, 4));

export function clearCorrectionHistory(historyBits: i32): void {
  slotBits = historyBits - 1;
  memory.fill(WEIGHTS, 0, 2 << slotBits);
}

/** Contexts of one `kind` share their weights. @inline */
function setContext(context: i32, kind: i32, hash: i32): void {
  store<i32>(ply * PLY_BYTES + 4 * context, slotOf(kind, hash, slotBits) << 1, SLOTS + 4);
}

/** Returns their number. @inline */
function listContexts(mover: i32): i32 {
  const cell = moveAt(ply - 1) & (CELL_LIMIT - 1);
  const ownCell = moveAt(max(0, ply - 2)) & (CELL_LIMIT - 1);
  const move = pastMove(1);
  setContext(0, 0, stonesAfter(1));
  setContext(1, 1, move + 3 * pastMove(2));
  setContext(2, 2, pastMoveInContext(1));
  setContext(3, 3, pastMoveInContext(2));
  setContext(4, 4, move + hashOfSquare(cell, 2));
  setContext(5, 5, move + hashOfSquare(cell, 3));
  setContext(6, 6, pastMove(2) + hashOfSquare(ownCell, 2));
  setContext(7, 7, mover + mix(tallyOf(BLACK) * 0x10001 + tallyOf(WHITE)));
  setContext(8, 8, move + mix(shapesAt(cell, BLACK) | (shapesAt(cell, WHITE) << 16)));
  // The last move with each of four earlier stones, whenever those were played.
  for (const earlier of unrolled(4)) setContext(9 + earlier, 9, move + 5 * pastMove(3 + earlier));
  const fours =
    tallyOf(mover ^ 1) & ALL_FOURS ? min(MOST_CONTEXTS - FIXED_CONTEXTS, listThreats(mover ^ 1, FOUR, FOURS)) : 0;
  for (let index = 0; index < fours; index++) {
    const four = cellIn(FOURS, index);
    setContext(FIXED_CONTEXTS + index, FIXED_CONTEXTS + mover, four * 0x2545f491 + hashOfLines(four));
  }
  return FIXED_CONTEXTS + fours;
}

/** For a position at least one move from the set-up. The weights are read last, so that their cache misses overlap. */
export function probeCorrection(mover: i32): i32 {
  assert(ply > 0);
  const count = listContexts(mover);
  const slots = ply * PLY_BYTES;
  store<i32>(slots, count, SLOTS);
  let sum = 0;
  for (let context = 0; context < count; context++)
    sum += load<i16>(load<i32>(slots + 4 * context, SLOTS + 4), WEIGHTS);
  return sum >> FRACTION_BITS;
}

/** For the position of the last `probeCorrection` at this ply. Each weight also loses `decay` 256ths of itself. */
export function updateCorrectionHistory(error: i32, decay: i32): void {
  const slots = ply * PLY_BYTES;
  for (let context = 0, count = load<i32>(slots, SLOTS); context < count; context++) {
    const at = load<i32>(slots + 4 * context, SLOTS + 4);
    const weight = i32(load<i16>(at, WEIGHTS));
    const step = (error << FRACTION_BITS) * i32(load<u8>(min(context, FIXED_CONTEXTS), RATES)) - weight * decay;
    store<i16>(at, weight + ((step + 128) >> 8), WEIGHTS);
  }
}
