// Move history (butterfly, countermove and continuation, among others): a bonus to a move's log-odds of beating alpha.
// It sums one weight for each context, and the weights are learned as the search runs, by logistic regression.
import { SHAPES } from "../board/board";
import { cellIn, LIST_BYTES, setCellIn } from "../board/grid";
import { CELL_LIMIT, LEAST_HISTORY_BITS, MAX_BONUS, MOST_HISTORY_BITS, NAT, QUIET } from "../codes";
import { roughExponential } from "../rough-exponential";
import { hashOfLines, pastMove, pastMoveInContext, slotOf, stonesAfter } from "./contexts";

/** A context chooses where a run of weights starts, with one for each cell. Neighbours then share cache lines. */
const WEIGHTS = i32(memory.data(2 * ((1 << MOST_HISTORY_BITS) + CELL_LIMIT), 64));
let slotBits = LEAST_HISTORY_BITS;
/** A weight counts in fractions of `1 / NAT`. */
const FRACTION_BITS = 4;
const UNITS_PER_NAT = NAT << FRACTION_BITS;

/** The first contexts are those of the position, and the last two those of the move. */
const POSITION_CONTEXTS = 5;
const CONTEXT_COUNT = 7;
/** How far a wholly unexpected result moves each weight, in 256ths of a nat; fitted to logged searches. */
const RATES = i32(memory.data<u8>([66, 64, 108, 56, 74, 140, 120]));
/** An update also pulls a weight towards zero, as if it were wrong by this many 256ths for each nat. */
const DECAY = 13;
/** Where each run starts: for the position last probed, then for each of its moves. */
const STARTS = i32(memory.data(4 * POSITION_CONTEXTS + 2 * LIST_BYTES, 16));
const MOVE_STARTS = STARTS + 4 * POSITION_CONTEXTS;
const TRIED = i32(memory.data(4, 4));

export function clearMoveHistory(historyBits: i32): void {
  slotBits = historyBits;
  memory.fill(WEIGHTS, 0, 2 * ((1 << slotBits) + CELL_LIMIT));
}

/** In bytes, like a cell's place in the run. @inline */
function startOf(context: i32, hash: i32): i32 {
  return slotOf(context, hash, slotBits) << 1;
}

/** Writes each cell's bonus, in units of `1 / NAT`. The weights are read last, so that their cache misses overlap. */
export function probeMoveHistory(colour: i32, status: i32, cells: i32, count: i32, bonuses: i32): void {
  for (let index = 0; index < count; index++) {
    const cell = cellIn(cells, index);
    const onTheseLines = ((hashOfLines(cell) >>> (32 - slotBits)) ^ colour) << 1;
    const withTheseShapes = startOf(POSITION_CONTEXTS + colour, load<i32>(cell << 2, SHAPES));
    store<i32>(index << 3, onTheseLines, MOVE_STARTS);
    store<i32>(index << 3, withTheseShapes, MOVE_STARTS + 4);
  }
  // A good defence says little about a point's worth in quiet play.
  const anywhere = startOf(0, status === QUIET ? colour : colour + 2);
  const inReply = startOf(1, pastMove(1));
  const inReplyInContext = startOf(2, pastMoveInContext(1));
  const followingUp = startOf(3, pastMoveInContext(2));
  const withTheseStones = startOf(4, stonesAfter(2));
  for (let index = 0; index < count; index++) {
    const place = cellIn(cells, index) << 1;
    const sum =
      i32(load<i16>(anywhere + place, WEIGHTS)) +
      i32(load<i16>(inReply + place, WEIGHTS)) +
      i32(load<i16>(inReplyInContext + place, WEIGHTS)) +
      i32(load<i16>(followingUp + place, WEIGHTS)) +
      i32(load<i16>(withTheseStones + place, WEIGHTS)) +
      i32(load<i16>(load<i32>(index << 3, MOVE_STARTS) + place, WEIGHTS)) +
      i32(load<i16>(load<i32>(index << 3, MOVE_STARTS + 4) + place, WEIGHTS));
    setCellIn(bonuses, index, sum >> FRACTION_BITS);
  }
  v128.store(STARTS, i32x4(anywhere, inReply, inReplyInContext, followingUp));
  store<i32>(STARTS, withTheseStones, 16);
}

/** `logOdds` were the move's chances before its bonus, in units of `1 / NAT`. `rate` scales the rates, and is 256 for none. */
export function trainMove(colour: i32, status: i32, cell: i32, logOdds: i32, hasWon: bool, rate: i32): void {
  store<i32>(TRIED, cell);
  probeMoveHistory(colour, status, TRIED, 1, TRIED);
  const odds = roughExponential(max(-MAX_BONUS, min(MAX_BONUS, logOdds + load<i32>(TRIED))));
  const upset: f32 = (hasWon ? f32(1) : f32(0)) - odds / (1 + odds);
  const error = i32(upset * f32(UNITS_PER_NAT << 8));
  for (let context = 0; context < CONTEXT_COUNT; context++) {
    const at = cellIn(STARTS, context) + (cell << 1);
    const weight = i32(load<i16>(at, WEIGHTS));
    const step = (error - weight * DECAY) * i32(load<u8>(context, RATES));
    store<i16>(at, weight + (((step >> 8) * rate + 0x8000) >> 16), WEIGHTS);
  }
}
