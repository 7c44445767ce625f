// One list of moves for each ply of a search, handed out best first.

import { isForbidden } from "../board/fouls";
import { LIST_BYTES } from "../board/grid";
import { CELL_BITS, CELL_LIMIT, MAX_BONUS, MAX_PLY, NO_CELL, SUREST_ORDER } from "../codes";
import { probeMoveHistory } from "../history/move-history";
import { maxOfIntegers } from "../lanes";
import { writeSurprises } from "../nnue/policy";
import { coverage, listCandidates } from "./candidates";
import { cacheLikeliest, checkOf, coverageOf, entryFor, holds, readMoves } from "./policy-cache";

/** A list starts with its length and the last move handed out. */
const HEADER_BYTES = 16;
const LISTS = i32(memory.data(MAX_PLY * (HEADER_BYTES + LIST_BYTES), 16));
const SURPRISES = i32(memory.data(LIST_BYTES, 16));
const BONUSES = i32(memory.data(LIST_BYTES, 16));

/** @inline */
function headerOf(slot: i32): i32 {
  return LISTS + slot * (HEADER_BYTES + LIST_BYTES);
}

export function fillList(slot: i32, colour: i32, status: i32, wantsAll: bool): void {
  const list = headerOf(slot) + HEADER_BYTES;
  const count = listCandidates(colour, status, wantsAll, list);
  writeSurprises(colour, list, count, SURPRISES);
  orderMoves(slot, count, colour, status);
}

/** As `fillList`, but of the near moves it may keep only the likeliest. Returns what the list covers. */
export function fillShortList(slot: i32, colour: i32, status: i32, index: i32, hash: i32): i32 {
  const list = headerOf(slot) + HEADER_BYTES;
  const entry = entryFor(index);
  const check = checkOf(hash);
  if (!holds(entry, index, check)) {
    const count = listCandidates(colour, status, false, list);
    writeSurprises(colour, list, count, SURPRISES);
    if (!cacheLikeliest(entry, index, check, coverage, list, SURPRISES, count)) {
      orderMoves(slot, count, colour, status);
      return coverage;
    }
  }
  orderMoves(slot, readMoves(entry, list, SURPRISES), colour, status);
  return coverageOf(entry);
}

function orderMoves(slot: i32, count: i32, colour: i32, status: i32): void {
  const header = headerOf(slot);
  const list = header + HEADER_BYTES;
  const end = count * 4;
  assert(slot < MAX_PLY && end + 16 <= LIST_BYTES);
  store<i32>(header, count);
  store<i32>(header, i32.MAX_VALUE, 4);
  if (count > 1) probeMoveHistory(colour, status, list, count, BONUSES);
  else store<i32>(BONUSES, 0);
  for (let at = 0; at < end; at += 16) {
    const surprise = v128.load(at, SURPRISES);
    const bonus = i32x4.max_s(i32x4.splat(-MAX_BONUS), i32x4.min_s(i32x4.splat(MAX_BONUS), v128.load(at, BONUSES)));
    const order = i32x4.add(i32x4.sub(i32x4.splat(SUREST_ORDER), surprise), bonus);
    const details = v128.or(i32x4.shl(surprise, CELL_BITS), v128.load(list + at));
    v128.store(list + at, v128.or(i32x4.shl(order, 2 * CELL_BITS), details));
  }
  v128.store(list + end, i32x4.splat(NO_CELL));
}

/** The best legal move not yet handed out, or NO_CELL. Entries all differ, so nothing need be sorted or removed. */
export function takeMove(slot: i32, colour: i32): i32 {
  const header = headerOf(slot);
  const end = header + load<i32>(header) * 4;
  let entry = load<i32>(header, 4);
  do {
    const taken = i32x4.splat(entry);
    let best = i32x4.splat(NO_CELL);
    for (let at = header; at < end; at += 16) {
      const entries = v128.load(at, HEADER_BYTES);
      best = i32x4.max_s(best, v128.and(entries, i32x4.gt_s(taken, entries)));
    }
    entry = maxOfIntegers(best);
  } while (isForbidden(entry & (CELL_LIMIT - 1), colour));
  store<i32>(header, entry, 4);
  return entry;
}
