// Reads a position with the kernel's own board and features. Each thread has an instance, with a memory of its own.
import { finishSetUp, ON_BOARD, setStone } from "../../kernel/assembly/board/board";
import { cellIn, height, LIST_BYTES, listBitmap, width } from "../../kernel/assembly/board/grid";
import { statusOf } from "../../kernel/assembly/board/status";
import { listCandidates } from "../../kernel/assembly/moves/candidates";
import { TERM_BYTES } from "../../kernel/assembly/nnue/constants";
import { headNumberOf, prepareFeatures, writeRows } from "../../kernel/assembly/nnue/features";
import { forcingPointCount, writeTerms } from "../../kernel/assembly/nnue/follow-ups";
import {
  ENCODING_BYTES,
  FORCING_COUNT_AT,
  HEAD_AT,
  HEIGHT_AT,
  MOVE_COUNT_AT,
  POINT_BYTES,
  POINT_COUNT_AT,
  POINTS_AT,
  TERM_COUNT_AT,
  TERMS_START_AT,
  WIDTH_AT,
} from "./encoding";

export { clearBoard } from "../../kernel/assembly/board/board";

/** The caller writes the game's moves here, as i32. */
export const STONES = i32(memory.data(LIST_BYTES, 16));
export const ENCODING = i32(memory.data(ENCODING_BYTES, 16));
const CELLS = i32(memory.data(LIST_BYTES, 16));
const LINE_ROWS = i32(memory.data(2 * LIST_BYTES, 16));
const OWN_ROWS = i32(memory.data(LIST_BYTES, 16));

/** After `clearBoard`: encodes the position after the first `ply` stones, and returns its length in bytes. */
export function encode(ply: i32): i32 {
  const viewer = ply & 1;
  for (let at = 0; at < ply; at++) setStone(cellIn(STONES, at), (at & 1) + 1);
  prepareFeatures();
  finishSetUp();
  const cellCount = listBitmap(ON_BOARD, CELLS);
  writeRows(viewer, CELLS, cellCount, LINE_ROWS, OWN_ROWS);
  let end = POINTS_AT;
  for (let index = 0; index < cellCount; index++) {
    const own = load<u16>(index << 1, OWN_ROWS);
    store<u16>(end, cellIn(CELLS, index), ENCODING);
    store<u64>(end, load<u64>(index << 3, LINE_ROWS), ENCODING + 2);
    store<u16>(end, own, ENCODING + 10);
    end += POINT_BYTES * i32(own !== 0);
  }
  const moveCount = listCandidates(viewer, statusOf(viewer), true, CELLS);
  for (let index = 0; index < moveCount; index++) store<u16>(end + 2 * index, cellIn(CELLS, index), ENCODING);
  store<u16>(ENCODING, width, WIDTH_AT);
  store<u16>(ENCODING, height, HEIGHT_AT);
  store<u16>(ENCODING, headNumberOf(viewer), HEAD_AT);
  store<u16>(ENCODING, (end - POINTS_AT) / POINT_BYTES, POINT_COUNT_AT);
  store<u16>(ENCODING, moveCount, MOVE_COUNT_AT);
  const terms = end + 2 * moveCount;
  end = writeTerms(viewer, ENCODING + terms) - ENCODING;
  store<u16>(ENCODING, forcingPointCount, FORCING_COUNT_AT);
  store<u16>(ENCODING, terms, TERMS_START_AT);
  store<u16>(ENCODING, (end - terms) / TERM_BYTES, TERM_COUNT_AT);
  return end;
}
