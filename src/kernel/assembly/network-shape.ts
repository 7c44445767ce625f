// The network's dimensions and the order of its weights. This file is both AssemblyScript and TypeScript.

export const CHANNELS = 16;
/** The head reads the board's sums of both layers, and its highest values of the second. */
export const HEAD_INPUTS = 3 * CHANNELS;
/** A layer of the head is made of blocks of this many outputs: the wide layer of two, and the others of one. */
export const BLOCK = 32;
export const WIDE = 2 * BLOCK;

/** Four cells outward, each empty, own or other, until a wall hides the rest. */
export const HALF_LINES = 121;
/** A line and its mirror image are one. */
const LINES = (HALF_LINES * (HALF_LINES + 1)) >> 1;
/** Freestyle, standard, Black in renju, White in renju, caro. */
export const VARIANTS = 5;
/** A crossing is the three strongest of a point's four shapes for one colour. `features.ts` numbers them. */
export const CROSSINGS = 64;
/** Each variant has a head for each situation: a stage of the game, a four to make or none, a threat to face or none. */
const STAGES = 3;
export const SITUATIONS = STAGES * 4;

// The weights are rows of CHANNELS int16 numbers; these are the first rows of each part.
export const STRAIGHT_ROW = 0;
export const DIAGONAL_ROW = LINES;
/** By variant, own crossing and the other's crossing. */
export const CROSSING_ROW = 2 * LINES;
export const CROSSING_PAIRS = CROSSINGS * CROSSINGS;
/** An own stone, then the other's. */
export const STONE_ROW = CROSSING_ROW + VARIANTS * CROSSING_PAIRS;
/** The 3x3 convolution is symmetric: a weight for the centre, one for the sides, one for the corners. */
export const CONVOLUTION_ROW = STONE_ROW + 2;
export const BIAS_ROW = CONVOLUTION_ROW + 3;
export const HEAD_ROW = BIAS_ROW + 1;

// These count numbers from the start of a head. A block has weights for each input, then its biases.
export const WIDE_BLOCK_SIZE = (HEAD_INPUTS + 1) * BLOCK;
export const WIDE_LAYER = 0;
export const NARROW_LAYER = WIDE_LAYER + 2 * WIDE_BLOCK_SIZE;
/** The narrow layer chooses the weights with which the policy reads each point. */
export const POLICY_LAYER = NARROW_LAYER + (WIDE + 1) * BLOCK;
/** Each verdict reads the head's inputs, then the narrow layer. */
export const VERDICT_INPUTS = HEAD_INPUTS + BLOCK;
export const VERDICT_WEIGHTS = POLICY_LAYER + (BLOCK + 1) * BLOCK;
/** The verdicts: the log-odds of winning, and the logarithm of how far a search is expected to move them. */
export const VALUE = 0;
export const DOUBT = 1;
export const VERDICTS = 2;
export const VERDICT_BIASES = VERDICT_WEIGHTS + VERDICTS * VERDICT_INPUTS;
export const HEAD_SIZE = VERDICT_BIASES + CHANNELS;

export const FIRST_HEAD = HEAD_ROW * CHANNELS;
export const WEIGHT_COUNT = FIRST_HEAD + VARIANTS * SITUATIONS * HEAD_SIZE;
export const WEIGHT_BYTES = 2 * WEIGHT_COUNT;

/** The int16 value of an activation of 1. */
export const UNIT = 64;
/** With the limits below, this cap on the first layer keeps the convolution within int16. */
export const MAX_ACTIVATION = 6;
/** Convolution weights are multiples of `1 / (1 << CONVOLUTION_SHIFT)`. */
export const CONVOLUTION_SHIFT = 4;
/** The most that the nine weights of a channel may add up to, ignoring signs. */
export const MAX_CONVOLUTION_GAIN = 5;
/** The bias is never positive, so that empty space adds nothing and the board's size does not matter. */
export const MIN_BIAS = -1.9;
/** On their way into the head, the board's sums and its highest values are divided by these. */
export const SUM_DIVISOR = 32;
export const PEAK_DIVISOR = 2;
/** In the head, an activation of 1 is `1 << HEAD_SHIFT` and a weight of 1 is `1 << HEAD_WEIGHT_SHIFT`. */
export const HEAD_SHIFT = 8;
export const HEAD_WEIGHT_SHIFT = 10;
