// What every shape of network has in common: its features and its fixed-point scales. Both AssemblyScript and TypeScript.
import { MAX_STONES } from "../codes";

/** Four cells outward, each empty, own or other, until a wall hides the rest. */
export const HALF_LINES = 121;
/** A line and its mirror image are one. */
const LINES = (HALF_LINES * (HALF_LINES + 1)) >> 1;
/** Freestyle, standard, Black in renju, White in renju, caro. */
export const VARIANTS = 5;
/** A crossing is the three strongest of a point's four shapes for one colour. `features.ts` numbers them. */
export const CROSSINGS = 64;
/** Each variant has a head for each situation: a stage of the game, a four to make or none, a threat to face or none. */
export const SITUATIONS = 3 * 4;
export const HEAD_COUNT = VARIANTS * SITUATIONS;

// A feature is a row of weights, with one for each channel. These are the first rows of each kind.
export const STRAIGHT_ROW = 0;
export const DIAGONAL_ROW = LINES;
/** By variant, own crossing and the other's crossing. */
export const CROSSING_ROW = 2 * LINES;
export const CROSSING_PAIRS = CROSSINGS * CROSSINGS;
/** An own stone, then the other's. */
export const STONE_ROW = CROSSING_ROW + VARIANTS * CROSSING_PAIRS;
export const FEATURE_ROWS = STONE_ROW + 2;

// The look-ahead layer has rows of its own, for each variant and for each side's forcing points. These are the first of
// each kind, and each kind ends with a crossing.
/** The forcing point's crossing for its maker, then for the defender. */
export const FORCING_ROW = 0;
/** What a follow-up can make on the line that it shares with the forcing point: from a three up to a foul. */
export const FOLLOW_UP_SHAPES = 5;
/** By whether the forcing point makes a four, that shape, and the follow-up's crossing on its other lines. */
export const FOLLOW_UP_ROW = FORCING_ROW + 2 * CROSSINGS;
/** By that shape, and the defender's crossing at the follow-up. */
export const COUNTER_ROW = FOLLOW_UP_ROW + 2 * FOLLOW_UP_SHAPES * CROSSINGS;
export const SIDE_ROWS = COUNTER_ROW + FOLLOW_UP_SHAPES * CROSSINGS;
export const LOOKAHEAD_ROWS = VARIANTS * 2 * SIDE_ROWS;
/** A term is the number of a forcing point, then two rows that are added to its sums. All are uint16. */
export const TERM_BYTES = 8;
/** Both sides' on the largest board. */
export const MOST_FORCING_POINTS = 2 * MAX_STONES;
/** A forcing point has one term of its own and one for each follow-up. One more may be written past the end. */
export const TERM_LIST_BYTES = (MOST_FORCING_POINTS * (1 + 4 * 8) + 1) * TERM_BYTES;

// The 3x3 convolution is symmetric. Its fourth tap, if the shape has one, reads a plain channel at the centre.
export const CENTRE_TAP = 0;
export const SIDE_TAP = 1;
export const CORNER_TAP = 2;
export const PLAIN_TAP = 3;

/** A dense layer is made of blocks of this many outputs. A block has weights for each input, then its biases. */
export const BLOCK = 32;
/** The outputs: the log-odds of winning, and the logarithm of how far a search is expected to move them. */
export const VALUE = 0;
export const UNCERTAINTY = 1;
export const OUTPUTS = 2;

/** The int16 value of an activation of 1. */
export const UNIT = 64;
/** With the limits below, this cap on the first layer keeps the convolution within int16. */
export const MAX_ACTIVATION = 6;
/** Convolution weights are multiples of `1 / (1 << CONVOLUTION_SHIFT)`. */
export const CONVOLUTION_SHIFT = 4;
/** The most that the weights of a channel's convolution may add up to, ignoring signs. */
export const MAX_CONVOLUTION_GAIN = 5;
/** The bias is never positive, so that empty space adds nothing and the board's size does not matter. */
export const MIN_BIAS = -1.9;
/** On their way into the head, the board's sums and its highest values are divided by these. */
export const SUM_DIVISOR = 32;
export const PEAK_DIVISOR = 2;
/** So are a region's sums on their way into the regional layer, and that layer's sums over the regions. */
export const REGION_DIVISOR = 16;
export const REGIONAL_SUM_DIVISOR = 8;
/** In the head, an activation of 1 is `1 << HEAD_SHIFT` and a weight of 1 is `1 << HEAD_WEIGHT_SHIFT`. */
export const HEAD_SHIFT = 8;
export const HEAD_WEIGHT_SHIFT = 10;
