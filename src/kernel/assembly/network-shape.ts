// The network's dimensions and the order of its weights. This file is both AssemblyScript and TypeScript.
import { THREAT_COUNT } from "./codes";

export const CHANNELS = 16;
/** The head reads the board's sums of both layers. */
export const HEAD_INPUTS = 2 * CHANNELS;
export const HIDDEN = 32;

/** Four cells outward, each empty, own or other, until a wall hides the rest. */
export const HALF_LINES = 121;
/** A line and its mirror image are one. */
export const LINES = (HALF_LINES * (HALF_LINES + 1)) >> 1;
/** Freestyle, standard, Black in renju, White in renju, caro. */
export const VARIANTS = 5;

// The weights are rows of CHANNELS numbers; these are the first rows of each part. Rows before HEAD_ROW are int16.
export const STRAIGHT_ROW = 0;
export const DIAGONAL_ROW = LINES;
/** By variant, own threat and the other's threat. */
export const THREAT_ROW = 2 * LINES;
export const THREAT_PAIRS = THREAT_COUNT * THREAT_COUNT;
/** An own stone, then the other's. */
export const STONE_ROW = THREAT_ROW + VARIANTS * THREAT_PAIRS;
/** The 3x3 convolution is symmetric: a weight for the centre, one for the sides, one for the corners. */
export const CONVOLUTION_ROW = STONE_ROW + 2;
export const BIAS_ROW = CONVOLUTION_ROW + 3;
export const HEAD_ROW = BIAS_ROW + 1;

// Each variant has a float32 head; these count numbers from its start.
export const HIDDEN_WEIGHTS = 0;
export const HIDDEN_BIAS = HIDDEN_WEIGHTS + HEAD_INPUTS * HIDDEN;
export const VALUE_WEIGHTS = HIDDEN_BIAS + HIDDEN;
export const LINEAR_WEIGHTS = VALUE_WEIGHTS + HIDDEN;
/** The hidden layer chooses the weights with which the policy reads each point. */
export const POLICY_WEIGHTS = LINEAR_WEIGHTS + HEAD_INPUTS;
export const POLICY_BIAS = POLICY_WEIGHTS + HIDDEN * HEAD_INPUTS;
export const VALUE_BIAS = POLICY_BIAS + HEAD_INPUTS;
export const HEAD_SIZE = VALUE_BIAS + CHANNELS;

export const INTEGER_WEIGHTS = HEAD_ROW * CHANNELS;
export const FLOAT_WEIGHTS = VARIANTS * HEAD_SIZE;
export const WEIGHT_BYTES = 2 * INTEGER_WEIGHTS + 4 * FLOAT_WEIGHTS;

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
/** The board's sums are divided by this on their way into the head. */
export const SUM_DIVISOR = 32;
