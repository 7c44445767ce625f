// The trainer's dimensions. This file is both AssemblyScript and TypeScript.
import { CHANNELS, WEIGHT_COUNT } from "../../kernel/assembly/network-shape";

export const WEIGHT_ROWS = WEIGHT_COUNT / CHANNELS;
/** A row of weights is its starting value plus this many learned rows, most of them shared with other rows. */
export const FACTORS_PER_ROW = 10;
export const MAX_FACTORS = 40000;
