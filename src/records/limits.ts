import { MAX_SIDE } from "../game/board.ts";
import { RecordError } from "./record-error.ts";

const MIB = 2 ** 20;

/** The largest file that any reader takes. */
export const MAX_RECORD_BYTES = 64 * MIB;

/** A game that fills the largest board is well under this in every format that has lines. */
export const MAX_LINE_LENGTH = 64 * 1024;

export function checkRecordLength(bytes: number): void {
  if (bytes > MAX_RECORD_BYTES) throw new RecordError(`this is over the limit of ${MAX_RECORD_BYTES / MIB} MiB`);
}

/** In one game of an SGF file. Nodes and property values both count. */
export const MAX_SGF_ITEMS = 1_000_000;

/** Every point of the largest board, and then the illegal move that ends a game. */
export const MAX_MOVES = MAX_SIDE * MAX_SIDE + 1;
