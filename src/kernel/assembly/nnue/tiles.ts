// The board is cut into tiles of about 3x3 points. A region is 2x2 tiles, so regions overlap.

/** Along a side of the largest board. */
export const MOST_TILES = 9;

/** Along a side. An odd number can be laid out symmetrically on any. @inline */
export function countTiles(side: i32): i32 {
  return max(3, (side / 3) | 1);
}

/** Which of a side's tiles a point lies in. @inline */
export function tileOf(place: i32, side: i32): i32 {
  return ((2 * place + 1) * countTiles(side)) / (2 * side);
}
