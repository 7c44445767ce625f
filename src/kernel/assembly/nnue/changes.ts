// Which points have changed since a colour's view of the network last caught up with the board.
import { EMPTY_CELLS, FARTHEST, moveAt, ON_BOARD, ply, SHAPES } from "../board/board";
import { BITMAP_BYTES, CELL_COUNT, cellIn, listBitmap, width } from "../board/grid";
import { reach } from "../board/shapes";
import { CELL_LIMIT, MAX_STONES, ROW } from "../codes";

/** Per view: the number of moves it has seen, then those moves. */
const SEEN_BYTES = (MAX_STONES + 1) * 4;
const SEEN = i32(memory.data(2 * SEEN_BYTES, 4));
const NOTHING_SEEN = -1;
/** Per view: the shapes of each point when it was last read. */
const SEEN_SHAPES = i32(memory.data(2 * 4 * CELL_COUNT, 16));

/** By move; all zero between calls of `markChanges`. */
const IS_GONE = i32(memory.data(2 * CELL_LIMIT));
/** The points that `listChanges` last listed. */
export const CHANGED = i32(memory.data(BITMAP_BYTES, 16));
/** By column: twelve rows of a bitmap with four cells each way on the lines through a point, which lies in the sixth. */
const STARS = i32(memory.data(ROW * 48, 16));

/** Call after a set-up. */
export function resetChanges(): void {
  store<i32>(SEEN, NOTHING_SEEN);
  store<i32>(SEEN, NOTHING_SEEN, SEEN_BYTES);
  memory.fill(STARS, 0, ROW * 48);
  for (let x = 0; x < width; x++) {
    for (let down = -4; down <= 4; down++) {
      const columns: u64 = down === 0 ? 0x1ff : 1 | (1 << abs(down)) | (1 << (2 * abs(down)));
      store<u32>(x * 48 + (down + 5) * 4, u32((columns << x) >> (down === 0 ? 4 : abs(down))), STARS);
    }
  }
}

/** @inline */
export function hasSeenNothing(viewer: i32): bool {
  return load<i32>(viewer * SEEN_BYTES, SEEN) === NOTHING_SEEN;
}

/** Lists the points that the view must read again, in order, and returns their number. It is then up to date. */
export function listChanges(viewer: i32, list: i32): i32 {
  const seen = SEEN + viewer * SEEN_BYTES;
  if (hasSeenNothing(viewer)) {
    memory.copy(CHANGED, ON_BOARD, BITMAP_BYTES);
    for (let at = 0; at < ply; at++) store<i32>(seen + at * 4, moveAt(at), 4);
  } else if (!markChanges(viewer, seen + 4, load<i32>(seen))) return 0;
  store<i32>(seen, ply);
  const count = listBitmap(CHANGED, list);
  if (reach === 5) {
    for (let index = 0; index < count; index++) {
      const at = cellIn(list, index) << 2;
      store<i32>(viewer * 4 * CELL_COUNT + at, load<i32>(at, SHAPES), SEEN_SHAPES);
    }
  }
  return count;
}

/** Marks the points touched by the moves in which the board and the view differ. */
function markChanges(viewer: i32, seenMoves: i32, seenCount: i32): bool {
  const count = ply;
  let shared = 0;
  while (shared < min(count, seenCount) && cellIn(seenMoves, shared) === moveAt(shared)) shared++;
  if (shared === count && shared === seenCount) return false;

  for (let at = 0; at < BITMAP_BYTES; at += 16) v128.store(at, i32x4.splat(0), CHANGED);
  // Siblings often meet the same reply, and a stone that both have changes nothing.
  for (let at = shared; at < seenCount; at++) store<u8>(cellIn(seenMoves, at), 1, IS_GONE);
  for (let at = shared; at < count; at++) {
    const move = moveAt(at);
    if (load<u8>(move, IS_GONE) === 0) markStar(viewer, move & (CELL_LIMIT - 1));
    store<u8>(move, 0, IS_GONE);
  }
  for (let at = shared; at < seenCount; at++) {
    const move = cellIn(seenMoves, at);
    if (load<u8>(move, IS_GONE) !== 0) markStar(viewer, move & (CELL_LIMIT - 1));
    store<u8>(move, 0, IS_GONE);
  }
  for (let at = 16; at < BITMAP_BYTES; at += 16) {
    v128.store(at, v128.and(v128.load(at, CHANGED), v128.load(at, EMPTY_CELLS)), CHANGED);
  }
  for (let at = shared; at < count; at++) {
    const move = moveAt(at);
    store<i32>(seenMoves + at * 4, move);
    const word = ((move & (CELL_LIMIT - 1)) >> 5) << 2;
    store<i32>(word, load<i32>(word, CHANGED) | (1 << move), CHANGED);
  }
  return true;
}

/** @inline */
function markStar(viewer: i32, cell: i32): void {
  const top = ((cell >> 5) - 5) << 2;
  const star = (cell & 31) * 48;
  v128.store(top, v128.or(v128.load(top, CHANGED), v128.load(star, STARS)), CHANGED);
  v128.store(top, v128.or(v128.load(top, CHANGED + 16), v128.load(star, STARS + 16)), CHANGED + 16);
  v128.store(top, v128.or(v128.load(top, CHANGED + 32), v128.load(star, STARS + 32)), CHANGED + 32);
  if (reach === 5) markTips(viewer, cell);
}

/** Five cells from a stone, a point's rows change only if its shapes do, which is seldom. */
function markTips(viewer: i32, centre: i32): void {
  const corner = (centre - FARTHEST) << 2;
  const seen = corner + viewer * 4 * CELL_COUNT;
  for (const y of unrolled(3)) {
    for (const x of unrolled(3)) {
      const tip = 5 * (y * ROW + x);
      if (tip !== FARTHEST && load<i32>(corner, SHAPES + 4 * tip) !== load<i32>(seen, SEEN_SHAPES + 4 * tip)) {
        const cell = centre - FARTHEST + tip;
        store<i32>((cell >> 5) << 2, load<i32>((cell >> 5) << 2, CHANGED) | (1 << cell), CHANGED);
      }
    }
  }
}
