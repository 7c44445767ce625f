// The trainer's dimensions. This file is both AssemblyScript and TypeScript.
import { CHANNELS, FLOAT_WEIGHTS, INTEGER_WEIGHTS } from "../../kernel/assembly/network-shape";

export const WEIGHT_COUNT = INTEGER_WEIGHTS + FLOAT_WEIGHTS;
export const WEIGHT_ROWS = WEIGHT_COUNT / CHANNELS;
/** A row of weights is its starting value plus this many learned rows, most of them shared with other rows. */
export const FACTORS_PER_ROW = 10;
export const MAX_FACTORS = 26000;
