// Correction history: what searching has shown about the network's values. The correction sums one weight for each of a
// position's contexts, and the weights are learned as the search runs, by gradient descent.
import { listThreats, moveAt, ply, tallyOf } from "../board/board";
import { cellIn, LIST_BYTES } from "../board/grid";
import { ALL_FOURS } from "../board/threats";
import { CELL_LIMIT, FOUR, LEAST_HISTORY_BITS, MAX_STONES, MOST_HISTORY_BITS } from "../codes";
import { hashOfLines, hashOfSquare, pastMove, pastMoveInContext, slotOf } from "./contexts";

/** The table is this many bits smaller than that of the move history. */
const TABLE_SHIFT = 4;
/**
 * An entry is `weight << TAG_BITS | tag`, and a context's key is `slot << TAG_BITS | tag`. The tag keeps most contexts
 * from reading another's weight, so the entries can be few enough to stay in the processor's cache.
 */
const ENTRIES = i32(memory.data(2 << (MOST_HISTORY_BITS - TABLE_SHIFT), 64));
const TAG_BITS = 4;
const TAG_MASK = (1 << TAG_BITS) - 1;
const MOST_WEIGHT = i32(i16.MAX_VALUE) >> TAG_BITS;
let keyBits = LEAST_HISTORY_BITS - TABLE_SHIFT + TAG_BITS;
/** A weight counts in fractions of a unit of evaluation. */
const FRACTION_BITS = 4;

/** Every position has the first so many contexts, then one for each point where the opponent can make a four. */
const FIXED_CONTEXTS = 6;
const MOST_FOURS = 10;
/** The share of an error that each context takes, in 256ths; fitted to predict the cutoffs of logged searches. */
const RATES = i32(memory.data<u8>([14, 32, 26, 27, 35, 26, 13]));
/** For each ply: the number of its position's contexts, then their keys. */
const PLY_BYTES = 4 * (1 + FIXED_CONTEXTS + MOST_FOURS);
const CONTEXT_KEYS = i32(memory.data((MAX_STONES + 1) * PLY_BYTES, 4));
const FOURS = i32(memory.data(LIST_BYTES, 4));

export function clearCorrectionHistory(historyBits: i32): void {
  const slotBits = historyBits - TABLE_SHIFT;
  keyBits = slotBits + TAG_BITS;
  memory.fill(ENTRIES, 0, 2 << slotBits);
}

/** @inline */
function setContext(context: i32, kind: i32, hash: i32): void {
  store<i32>(ply * PLY_BYTES + 4 * context, slotOf(kind, hash, keyBits), CONTEXT_KEYS + 4);
}

/** Returns their number. @inline */
function listContexts(mover: i32): i32 {
  const cell = moveAt(ply - 1) & (CELL_LIMIT - 1);
  const ownCell = moveAt(max(0, ply - 2)) & (CELL_LIMIT - 1);
  const move = pastMove(1);
  setContext(0, 0, move + 3 * pastMove(2));
  setContext(1, 1, pastMoveInContext(1));
  setContext(2, 2, pastMoveInContext(2));
  setContext(3, 3, move + hashOfSquare(cell, 2));
  setContext(4, 4, move + hashOfSquare(cell, 3));
  setContext(5, 5, pastMove(2) + hashOfSquare(ownCell, 2));
  const fours = tallyOf(mover ^ 1) & ALL_FOURS ? min(MOST_FOURS, listThreats(mover ^ 1, FOUR, FOURS)) : 0;
  for (let index = 0; index < fours; index++) {
    const four = cellIn(FOURS, index);
    setContext(FIXED_CONTEXTS + index, FIXED_CONTEXTS + mover, four * 0x2545f491 + hashOfLines(four));
  }
  return FIXED_CONTEXTS + fours;
}

/** @inline */
function weightOf(key: i32): i32 {
  const entry = i32(load<i16>((key >> TAG_BITS) << 1, ENTRIES));
  return (entry >> TAG_BITS) & -i32(((entry ^ key) & TAG_MASK) === 0);
}

/** For a position at least one move from the set-up. The weights are read last, so that their cache misses overlap. */
export function probeCorrection(mover: i32): i32 {
  assert(ply > 0);
  const count = listContexts(mover);
  const keys = ply * PLY_BYTES;
  store<i32>(keys, count, CONTEXT_KEYS);
  let sum = 0;
  for (let context = 0; context < count; context++) sum += weightOf(load<i32>(keys + 4 * context, CONTEXT_KEYS + 4));
  return sum >> FRACTION_BITS;
}

/** For the position of the last `probeCorrection` at this ply. Each weight also loses `decay` 256ths of itself. */
export function updateCorrectionHistory(error: i32, decay: i32): void {
  const keys = ply * PLY_BYTES;
  for (let context = 0, count = load<i32>(keys, CONTEXT_KEYS); context < count; context++) {
    const key = load<i32>(keys + 4 * context, CONTEXT_KEYS + 4);
    const weight = weightOf(key);
    const step = (error << FRACTION_BITS) * i32(load<u8>(min(context, FIXED_CONTEXTS), RATES)) - weight * decay;
    const learned = max(-MOST_WEIGHT, min(MOST_WEIGHT, weight + ((step + 128) >> 8)));
    store<i16>((key >> TAG_BITS) << 1, (learned << TAG_BITS) | (key & TAG_MASK), ENTRIES);
  }
}
