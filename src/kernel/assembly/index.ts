// The kernel's interface: the board with a side to move. `../kernel.ts` documents each function.
import { contentOf, finishSetUp, moveAt, place, ply, shapesAt, takeBack } from "./board/board";
import { isForbidden } from "./board/fouls";
import { statusOf, winningCell } from "./board/status";
import { threatOfShapes } from "./board/threats";
import { BLACK, CELL_LIMIT, EMPTY, NO_THREAT } from "./codes";
import { noteMove, resetContexts } from "./history/contexts";
import { clearCorrectionHistory, probeCorrection } from "./history/correction-history";
import { clearMoveHistory, trainMove } from "./history/move-history";
import { coverage } from "./moves/candidates";
import { fillForcing } from "./moves/forcing";
import { fillList, fillShortList, takeMove } from "./moves/move-lists";
import { findVcf, firstFour } from "./moves/vcf";
import { resetChanges } from "./nnue/changes";
import { prepareFeatures } from "./nnue/features";
import { packedOutputFor, valueFor } from "./nnue/heads";
import { WEIGHTS } from "./nnue/layers";
import { layTiles } from "./nnue/pooling";

export { clearBoard, setStone } from "./board/board";
export { updateCorrectionHistory } from "./history/correction-history";
export { forcingMove } from "./moves/forcing";

let mover = BLACK;

export function weightsAddress(): i32 {
  return WEIGHTS;
}

export function start(colour: i32): void {
  mover = colour;
  finishSetUp();
  prepareFeatures();
  resetChanges();
  layTiles();
  resetContexts(mover);
}

export function status(): i32 {
  return statusOf(mover);
}

export function play(cell: i32): i32 {
  place(cell, mover);
  noteMove(cell, mover);
  mover ^= 1;
  return statusOf(mover);
}

export function undo(): void {
  takeBack();
  mover ^= 1;
}

export function playedCount(): i32 {
  return ply;
}

export function playedMove(index: i32): i32 {
  return moveAt(index) & (CELL_LIMIT - 1);
}

export function pass(): i32 {
  mover ^= 1;
  return statusOf(mover);
}

export function listForcing(mustBlock: bool): i32 {
  return fillForcing(mover, mustBlock);
}

export function isLegal(cell: i32): bool {
  return contentOf(cell) === EMPTY && !isForbidden(cell, mover);
}

export function threatAt(cell: i32, colour: i32): i32 {
  return contentOf(cell) === EMPTY ? threatOfShapes(shapesAt(cell, colour), colour) : NO_THREAT;
}

export function ownThreatAt(cell: i32): i32 {
  return threatAt(cell, mover);
}

export function winningMove(): i32 {
  return winningCell(mover);
}

export function searchVcf(budget: i32): i32 {
  return findVcf(mover, budget);
}

export function vcfMove(): i32 {
  return firstFour;
}

export function evaluate(): i32 {
  return valueFor(mover);
}

export function networkOutput(): i32 {
  return packedOutputFor(mover);
}

export function listMoves(slot: i32, moverStatus: i32, wantsAll: bool): i32 {
  fillList(slot, mover, moverStatus, wantsAll);
  return coverage;
}

export function listLikelyMoves(slot: i32, moverStatus: i32, index: i32, check: i32): i32 {
  return fillShortList(slot, mover, moverStatus, index, check);
}

export function nextMove(slot: i32): i32 {
  return takeMove(slot, mover);
}

export function valueCorrection(): i32 {
  return probeCorrection(mover);
}

export function updateMoveHistory(moverStatus: i32, cell: i32, logOdds: i32, hasWon: bool, rate: i32): void {
  trainMove(mover, moverStatus, cell, logOdds, hasWon, rate);
}

export function clearHistories(bits: i32): void {
  clearCorrectionHistory(bits);
  clearMoveHistory(bits);
}
