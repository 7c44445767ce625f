// The trainer's memory. Threads share the weights and the optimiser's state, and each has a home for the rest.
import { ROW, TOP_MARGIN } from "../../kernel/assembly/codes";
import {
  BLOCK,
  FEATURE_ROWS,
  HEAD_COUNT,
  LOOKAHEAD_ROWS,
  MOST_FORCING_POINTS,
} from "../../kernel/assembly/nnue/constants";
import { MOST_TILES } from "../../kernel/assembly/nnue/tiles";
import { ENCODING_BYTES } from "./encoding";

const CELLS = 1280;
export const FIRST_CELL = TOP_MARGIN * ROW;
export const FIRST_POINT = 4 * CHANNELS;
export const SECOND_POINT = 4 * CONVOLVED;
export const FORCING_POINT = 4 * LOOKAHEAD;
const WEIGHT_BYTES = 4 * WEIGHT_COUNT;

// A group of weights is its starting values plus some factors. `../model/factors.ts` lists them in order.
export const TAPS_GROUP = FEATURE_ROWS;
export const LOOKAHEAD_GROUP = TAPS_GROUP + 2;
export const FIRST_HEAD_GROUP = LOOKAHEAD_GROUP + LOOKAHEAD_ROWS;
export const GROUP_COUNT = FIRST_HEAD_GROUP + HEAD_COUNT;
/** Its first weight and its length, in bytes; the number of its factors; then theirs. All are i32. */
export const GROUP_BYTES = 64;
export const MAX_FACTORS = 40000;
/** Its place and its length in bytes, as i32; its share of the learning rate and its weight decay, as f32. */
export const FACTOR_BYTES = 16;
export const FACTOR_ROOM = MAX_FACTORS * FIRST_POINT + 64 * HEAD_SIZE;

/** The preconditioner's matrices. Each has two bases, and a basis is three squares: a covariance, axes and their transpose. */
export const MATRIX_COUNT = (WIDE + NARROW + REGIONAL) / BLOCK + READER_BLOCKS + 2;
export const SIDE_BYTES = 4 * (OUTPUT_INPUTS > WIDE ? OUTPUT_INPUTS : WIDE + 16);
export const AXES = (SIDE_BYTES * SIDE_BYTES) / 4;
export const TRANSPOSED_AXES = 2 * AXES;
export const BASIS_BYTES = 3 * AXES;

/** Rows count from 1, so that a missing one can be this row of zeros. */
export const ROWS = 16384;
export const WEIGHTS = ROWS + FIRST_POINT;
export const GROUPS = WEIGHTS + WEIGHT_BYTES;
export const FACTORS = GROUPS + GROUP_COUNT * GROUP_BYTES;
/** From here up to the first home lies all that a checkpoint needs. */
export const STARTING_WEIGHTS = FACTORS + MAX_FACTORS * FACTOR_BYTES;
export const FACTOR_VALUES = STARTING_WEIGHTS + WEIGHT_BYTES;
export const MOMENTUM = FACTOR_VALUES + FACTOR_ROOM;
export const VARIANCE = MOMENTUM + FACTOR_ROOM;
export const BASES = VARIANCE + FACTOR_ROOM;
export const FIRST_HOME = BASES + 2 * MATRIX_COUNT * BASIS_BYTES;

// These count from a home, which starts with the encoding of a position.
export const FIRST = ENCODING_BYTES;
export const SECOND = FIRST + CELLS * FIRST_POINT + 1344;
export const SECOND_GRADIENT = SECOND + CELLS * SECOND_POINT + 1344;
/** By point of the encoding: what the convolution passes back to the first layer. */
export const FIRST_GRADIENT = SECOND_GRADIENT + CELLS * SECOND_POINT;
export const LOGIT_GRADIENTS = FIRST_GRADIENT + CELLS * FIRST_POINT;
export const ODDS = LOGIT_GRADIENTS + CELLS * 4;
/** By cell: its tile's place among the tiles. */
export const TILE_OF_CELL = ODDS + CELLS * 4;
export const TILES = TILE_OF_CELL + CELLS * 4;
export const TILE_GRADIENTS = TILES + MOST_TILES * MOST_TILES * SECOND_POINT;
/** By region: its inputs, then its units. */
export const REGIONS = TILE_GRADIENTS + MOST_TILES * MOST_TILES * SECOND_POINT;
export const REGION_BYTES = SECOND_POINT + 4 * REGIONAL;
/** Of the inputs of the region, and of the sums of the block, that the backward pass has reached. */
export const REGION_GRADIENT = REGIONS + MOST_TILES * MOST_TILES * REGION_BYTES;
export const SLOPES = REGION_GRADIENT + SECOND_POINT;
/** The look-ahead layer's, by forcing point. */
export const FORCING_SUMS = SLOPES + 4 * BLOCK;
/** The head's inputs, then its narrow layer. */
export const POOLED = FORCING_SUMS + MOST_FORCING_POINTS * FORCING_POINT;
export const WIDES = POOLED + 4 * OUTPUT_INPUTS;
/** The weights with which the policy reads a point. */
export const READER = WIDES + 4 * WIDE;
/** The gradient of each of those three lies this far on. */
export const TO_GRADIENT = 4 * (OUTPUT_INPUTS + WIDE + READER_BLOCKS * BLOCK);
/** A square for the preconditioner to work in. */
export const PRODUCT = (POOLED + 2 * TO_GRADIENT + 63) & ~63;
export const ROW_GRADIENTS = PRODUCT + AXES;
export const GRADIENT = ROW_GRADIENTS + FIRST_POINT;
export const FACTOR_GRADIENT = GRADIENT + WEIGHT_BYTES;
/** A byte for each group, counted from 1 like the rows, and for each factor: whether this batch has a gradient for it. */
export const IS_GROUP_TOUCHED = FACTOR_GRADIENT + FACTOR_ROOM;
export const IS_FACTOR_TOUCHED = IS_GROUP_TOUCHED + GROUP_COUNT + 1;
/** The groups of the batch whose step is being taken, counted from 0. */
export const WAS_GROUP_TOUCHED = IS_FACTOR_TOUCHED + MAX_FACTORS;
export const HOME_BYTES = (WAS_GROUP_TOUCHED + GROUP_COUNT + 4095) & ~4095;

/** A global belongs to an instance, and so to a thread. */
export let home = 0;

export function setHome(address: i32): void {
  home = address;
}
