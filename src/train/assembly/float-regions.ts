// The regional layer in float32, forward and backward.
import { ROW } from "../../kernel/assembly/codes";
import { REGION_DIVISOR, REGIONAL_SUM_DIVISOR } from "../../kernel/assembly/nnue/constants";
import { countTiles, tileOf } from "../../kernel/assembly/nnue/tiles";
import { HEIGHT_AT, WIDTH_AT } from "./encoding";
import { addScaled, addTo, BLOCK_BYTES, backwardBlock, forwardBlock, NO_BIASES } from "./float-dense";
import {
  FIRST_CELL,
  home,
  POOLED,
  REGION_BYTES,
  REGION_GRADIENT,
  REGIONS,
  SECOND,
  SECOND_POINT,
  SLOPES,
  TILE_GRADIENTS,
  TILE_OF_CELL,
  TILES,
  TO_GRADIENT,
} from "./memory-map";

const SUMS = POOLED + 4 * (HEAD_INPUTS - LOOKAHEAD - 2 * REGIONAL);
const PEAKS = SUMS + 4 * REGIONAL;
const PER_POINT: f32 = f32(1) / f32(REGION_DIVISOR);
const PER_SUM: f32 = f32(1) / f32(REGIONAL_SUM_DIVISOR);
/** What a unit that is off in every region pays in each, so that it comes back to life. */
const REVIVAL: f32 = 2e-6;

let tilesAcross = 0;
let tilesDown = 0;

/** Call when the board's size changes. */
export function layTiles(width: i32, height: i32): void {
  tilesAcross = countTiles(width);
  tilesDown = countTiles(height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const tile = tileOf(y, height) * tilesAcross + tileOf(x, width);
      store<i32>(home + 4 * (FIRST_CELL + y * ROW + x), tile * SECOND_POINT, TILE_OF_CELL);
    }
  }
}

/** `layer` is the place of its weights. */
export function forwardRegions(layer: i32): void {
  sumTiles();
  memory.fill(home + SUMS, 0, 8 * REGIONAL);
  const line = tilesAcross * SECOND_POINT;
  let region = home + REGIONS;
  for (let row = home; row < home + (tilesDown - 1) * line; row += line) {
    for (let tile = row; tile < row + line - SECOND_POINT; tile += SECOND_POINT, region += REGION_BYTES) {
      for (let at = tile; at < tile + SECOND_POINT; at += 16) {
        const upper = f32x4.add(v128.load(at, TILES), v128.load(at, TILES + SECOND_POINT));
        const lower = f32x4.add(v128.load(at + line, TILES), v128.load(at + line, TILES + SECOND_POINT));
        v128.store(region + at - tile, f32x4.mul(f32x4.add(upper, lower), f32x4.splat(PER_POINT)));
      }
      for (let block = 0; block < 4 * REGIONAL; block += BLOCK_BYTES) forwardUnits(region, layer, block);
    }
  }
}

function sumTiles(): void {
  const base = home;
  const width = i32(load<u16>(base, WIDTH_AT));
  memory.fill(base + TILES, 0, tilesAcross * tilesDown * SECOND_POINT);
  for (let row = FIRST_CELL, end = row + i32(load<u16>(base, HEIGHT_AT)) * ROW; row < end; row += ROW) {
    for (let cell = row; cell < row + width; cell++) {
      const tile = base + load<i32>(base + 4 * cell, TILE_OF_CELL);
      for (const quad of unrolled(CONVOLVED_QUADS)) {
        const values = v128.load(base + cell * SECOND_POINT, SECOND + 16 * quad);
        v128.store(tile, f32x4.add(v128.load(tile, TILES + 16 * quad), values), TILES + 16 * quad);
      }
    }
  }
}

function forwardUnits(region: i32, layer: i32, block: i32): void {
  forwardBlock(region, CONVOLVED, layer + block * CONVOLVED, NO_BIASES, region + block + SECOND_POINT, 0);
  const pooled = home + block;
  for (const quad of unrolled(8)) {
    const value = v128.load(region + block, SECOND_POINT + 16 * quad);
    v128.store(pooled, addScaled(v128.load(pooled, SUMS + 16 * quad), value, f32x4.splat(PER_SUM)), SUMS + 16 * quad);
    v128.store(pooled, f32x4.pmax(v128.load(pooled, PEAKS + 16 * quad), value), PEAKS + 16 * quad);
  }
}

/** Leaves each tile's gradient, which is that of all its points. */
export function backwardRegions(layer: i32): void {
  const line = tilesAcross * SECOND_POINT;
  memory.fill(home + TILE_GRADIENTS, 0, tilesDown * line);
  let region = home + REGIONS;
  for (let row = home; row < home + (tilesDown - 1) * line; row += line) {
    for (let tile = row; tile < row + line - SECOND_POINT; tile += SECOND_POINT, region += REGION_BYTES) {
      for (let block = 0; block < 4 * REGIONAL; block += BLOCK_BYTES) backwardUnits(region, layer, block);
      for (let at = 0; at < SECOND_POINT; at += 16) {
        const slope = f32x4.mul(v128.load(home + at, REGION_GRADIENT), f32x4.splat(PER_POINT));
        v128.store(home + at, f32x4.splat(0), REGION_GRADIENT);
        for (const corner of unrolled(4)) {
          addTo(tile + TILE_GRADIENTS + (corner >> 1) * line + (corner & 1) * SECOND_POINT + at, slope);
        }
      }
    }
  }
}

function backwardUnits(region: i32, layer: i32, block: i32): void {
  const base = home;
  const pooled = base + block;
  for (const quad of unrolled(8)) {
    const value = v128.load(region + block, SECOND_POINT + 16 * quad);
    const peak = v128.load(pooled, PEAKS + 16 * quad);
    // Of regions that tie for the peak, only the first gets its gradient.
    const fromPeak = v128.load(pooled, PEAKS + TO_GRADIENT + 16 * quad);
    const isPeak = f32x4.eq(value, peak);
    v128.store(pooled, v128.andnot(fromPeak, isPeak), PEAKS + TO_GRADIENT + 16 * quad);
    const slope = addScaled(
      v128.and(fromPeak, isPeak),
      v128.load(pooled, SUMS + TO_GRADIENT + 16 * quad),
      f32x4.splat(PER_SUM),
    );
    const whenOff = v128.and(f32x4.splat(-REVIVAL), f32x4.eq(peak, f32x4.splat(0)));
    v128.store(base, v128.bitselect(slope, whenOff, f32x4.gt(value, f32x4.splat(0))), SLOPES + 16 * quad);
  }
  backwardBlock(region, base + REGION_GRADIENT, CONVOLVED, layer + block * CONVOLVED);
}
