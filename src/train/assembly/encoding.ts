// A position as the encoder hands it to the trainer, in uint16. This file is both AssemblyScript and TypeScript.
import { TERM_LIST_BYTES } from "../../kernel/assembly/nnue/constants";

// Places in bytes. The header comes first.
export const WIDTH_AT = 0;
export const HEIGHT_AT = 2;
export const HEAD_AT = 4;
export const POINT_COUNT_AT = 6;
export const MOVE_COUNT_AT = 8;
export const FORCING_COUNT_AT = 10;
/** The look-ahead layer's terms come last. These hold their place and their number. */
export const TERMS_START_AT = 12;
export const TERM_COUNT_AT = 14;
/** For each point that takes part: its cell, then its five rows, counted from 1. The listed moves follow the last. */
export const POINTS_AT = 16;
export const POINT_BYTES = 12;
export const ENCODING_BYTES = (16384 + TERM_LIST_BYTES) & ~63;
