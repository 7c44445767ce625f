// The second layer's sums and highest values, over each tile and over the board, and its sums over each region.
import { FIRST_CELL, height, width } from "../board/grid";
import { ROW, TOP_MARGIN } from "../codes";
import { CHANGED } from "./changes";
import { HEAD_SHIFT, REGION_DIVISOR, UNIT } from "./constants";
import {
  activateSecond,
  FIRST_POINT,
  pointOf,
  SECOND_LAYER,
  SECOND_LINE,
  SECOND_POINT,
  SUMS,
  SUMS_BYTES,
} from "./layers";
import { countTiles, MOST_TILES, tileOf } from "./tiles";

/** Per view and tile: its sums, then its highest values. A tile has at most 16 points, whose sum fits int16. */
const TILE_BYTES = 2 * SECOND_POINT;
const VIEW_BYTES = MOST_TILES * MOST_TILES * TILE_BYTES;
const TILES = i32(memory.data(2 * VIEW_BYTES, 64));
/** Per view, as i16: the highest value of each channel. */
export const PEAKS = i32(memory.data(2 * SECOND_POINT, 16));
/** The head's input from each region that `listRegions` has listed. */
export const REGIONS = i32(memory.data(MOST_TILES * MOST_TILES * SECOND_POINT, 64));

const REGION_SHIFT = ctz<i32>(UNIT * REGION_DIVISOR) - HEAD_SHIFT;

/** As bytes: the tile of each column, then the first column of each tile and the board's width. The same for rows. */
const TILE_OF_COLUMN = i32(memory.data(48));
const TILE_OF_ROW = i32(memory.data(48));
const TO_STARTS = 32;
let tilesAcross = 0;
let tilesDown = 0;

/** Call after a set-up. */
export function layTiles(): void {
  tilesAcross = laySide(TILE_OF_COLUMN, width);
  tilesDown = laySide(TILE_OF_ROW, height);
}

function laySide(table: i32, side: i32): i32 {
  for (let place = side; place >= 0; place--) {
    store<u8>(table + place, tileOf(place, side));
    store<u8>(table + tileOf(place, side), place, TO_STARTS);
  }
  return countTiles(side);
}

/** Pools again the tiles that the last changes of the first layer reach, then all the tiles. */
export function poolSecondLayer(viewer: i32): void {
  for (let down = 0; down < tilesDown; down++) {
    const top = i32(load<u8>(down, TILE_OF_ROW + TO_STARTS));
    const rows = i32(load<u8>(down, TILE_OF_ROW + TO_STARTS + 1)) - top;
    let columns = 0;
    for (let y = top; y < top + rows + 2; y++) columns |= load<i32>(y << 2, CHANGED + 4 * (TOP_MARGIN - 1));
    if (columns === 0) continue;
    const first = i32(load<u8>(max(0, ctz(columns) - 1), TILE_OF_COLUMN));
    const last = i32(load<u8>(min(width - 1, 32 - clz(columns)), TILE_OF_COLUMN));
    const edge = pointOf(FIRST_CELL + top * ROW, viewer);
    for (let across = first; across <= last; across++) {
      const left = i32(load<u8>(across, TILE_OF_COLUMN + TO_STARTS));
      const right = i32(load<u8>(across, TILE_OF_COLUMN + TO_STARTS + 1));
      const tile = viewer * VIEW_BYTES + (down * tilesAcross + across) * TILE_BYTES;
      const corner = (edge + left) * SECOND_POINT;
      if (rows === 3 && right - left === 3) poolSquareTile(tile, corner);
      else poolTile(tile, corner, right - left, rows);
    }
  }
  poolTiles(viewer);
}

/** The usual tile, of 3x3 points. @inline */
function poolSquareTile(tile: i32, corner: i32): void {
  const sums = registers(CONVOLVED_OCTETS);
  const peaks = registers(CONVOLVED_OCTETS);
  for (const point of unrolled(9)) {
    const place = SECOND_LAYER + (point / 3) * SECOND_LINE + (point % 3) * SECOND_POINT;
    for (const octet of unrolled(CONVOLVED_OCTETS)) {
      const values = activateSecond(v128.load(corner, place + 16 * octet));
      sums[octet] = point === 0 ? values : i16x8.add(sums[octet], values);
      peaks[octet] = point === 0 ? values : i16x8.max_s(peaks[octet], values);
    }
  }
  for (const octet of unrolled(CONVOLVED_OCTETS)) v128.store(tile, sums[octet], TILES + 16 * octet);
  for (const octet of unrolled(CONVOLVED_OCTETS)) v128.store(tile, peaks[octet], TILES + SECOND_POINT + 16 * octet);
}

/** @inline */
function poolTile(tile: i32, corner: i32, columns: i32, rows: i32): void {
  const sums = registers(CONVOLVED_OCTETS);
  const peaks = registers(CONVOLVED_OCTETS);
  for (let row = corner, end = corner + rows * SECOND_LINE; row < end; row += SECOND_LINE) {
    for (let at = row; at < row + columns * SECOND_POINT; at += SECOND_POINT) {
      for (const octet of unrolled(CONVOLVED_OCTETS)) {
        const values = activateSecond(v128.load(at, SECOND_LAYER + 16 * octet));
        sums[octet] = i16x8.add(sums[octet], values);
        peaks[octet] = i16x8.max_s(peaks[octet], values);
      }
    }
  }
  for (const octet of unrolled(CONVOLVED_OCTETS)) {
    v128.store(tile, sums[octet], TILES + 16 * octet);
    v128.store(tile, peaks[octet], TILES + SECOND_POINT + 16 * octet);
  }
}

/** @inline */
function poolTiles(viewer: i32): void {
  const sums = registers(CONVOLVED_QUADS);
  const peaks = registers(CONVOLVED_OCTETS);
  const end = viewer * VIEW_BYTES + tilesAcross * tilesDown * TILE_BYTES;
  let at = viewer * VIEW_BYTES;
  // V8 would make no AVX2 of a `for` loop.
  do {
    for (const quad of unrolled(CONVOLVED_QUADS))
      sums[quad] = i32x4.add(sums[quad], v128.load16x4_u(at, TILES + 8 * quad));
    for (const octet of unrolled(CONVOLVED_OCTETS)) {
      peaks[octet] = i16x8.max_s(peaks[octet], v128.load(at, TILES + SECOND_POINT + 16 * octet));
    }
    at += TILE_BYTES;
  } while (at < end);
  for (const quad of unrolled(CONVOLVED_QUADS)) {
    v128.store(viewer * SUMS_BYTES, sums[quad], SUMS + 2 * FIRST_POINT + 16 * quad);
  }
  for (const octet of unrolled(CONVOLVED_OCTETS)) v128.store(viewer * SECOND_POINT, peaks[octet], PEAKS + 16 * octet);
}

/** Lists the regions that are not all zero, and returns the bytes that they take. */
export function listRegions(viewer: i32): i32 {
  const line = tilesAcross * TILE_BYTES;
  const half = i16x8.splat(i16(i32(1) << (REGION_SHIFT - 1)));
  const lefts = registers(CONVOLVED_OCTETS);
  let listed = 0;
  for (let row = viewer * VIEW_BYTES, end = row + (tilesDown - 1) * line; row < end; row += line) {
    for (const octet of unrolled(CONVOLVED_OCTETS)) lefts[octet] = sumOfColumn(row + 16 * octet, line);
    for (let at = row + TILE_BYTES; at < row + line; at += TILE_BYTES) {
      let any = i16x8.splat(0);
      for (const octet of unrolled(CONVOLVED_OCTETS)) {
        const right = sumOfColumn(at + 16 * octet, line);
        const inputs = i16x8.shr_u(i16x8.add_sat_u(i16x8.add_sat_u(lefts[octet], right), half), REGION_SHIFT);
        v128.store(listed, inputs, REGIONS + 16 * octet);
        any = v128.or(any, inputs);
        lefts[octet] = right;
      }
      listed += SECOND_POINT * i32(v128.any_true(any));
    }
  }
  return listed;
}

/** Of a tile and the one below it. @inline */
function sumOfColumn(tile: i32, line: i32): v128 {
  return i16x8.add(v128.load(tile, TILES), v128.load(tile + line, TILES));
}
