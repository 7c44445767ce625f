import type { Position } from "../game/position.ts";
import { BLACK, WALL, WHITE } from "./assembly/codes.ts";
import { cellOf, codeOfColour, codeOfRule } from "./cells.ts";
import { decodeWeights, widen } from "./weights.ts";

/** What the search asks of the kernel. Cells, statuses and threats are the numbers of `assembly/codes.ts`. */
interface KernelCalls {
  /** How the side to move stands. */
  status(): number;
  /** Plays a legal move that is not a five, and returns the status of the side that is then to move. */
  play(cell: number): number;
  undo(): void;
  /** The moves played since the set-up. */
  playedCount(): number;
  playedMove(index: number): number;
  /** Gives up the turn, and returns the other side's status. A second pass takes it back. */
  pass(): number;
  /** Lists the legal blocks of a five, or else every four, fouls included. Returns their number. */
  listForcing(mustBlock: number): number;
  /** A move of the last such list. */
  forcingMove(index: number): number;
  isLegal(cell: number): number;
  threatAt(cell: number, colour: number): number;
  ownThreatAt(cell: number): number;
  /** The move behind a winning status. */
  winningMove(): number;
  /** Looks for a VCF within a budget of nodes. `packed.ts` reads the result, as it does moves and outputs. */
  searchVcf(budget: number): number;
  /** The first move of the win that `searchVcf` has just found. */
  vcfMove(): number;
  /** The network's value for the side to move. */
  evaluate(): number;
  /** That value with the network's uncertainty about it. */
  networkOutput(): number;
  /** Fills the move list in `slot`, and returns what it covers. */
  listMoves(slot: number, status: number, wantsAll: number): number;
  /** The same, but of the near moves only the likeliest few. They are cached under the position's two hashes. */
  listLikelyMoves(slot: number, status: number, index: number, check: number): number;
  /** The best legal move not yet taken from a list, with its surprise; NO_CELL at the end. */
  nextMove(slot: number): number;
  /** What `updateCorrectionHistory` has taught about positions like this one, which is at least one move from the set-up. */
  valueCorrection(): number;
  /** After `valueCorrection`: the value proved to be `error` higher. What was known loses `decay` 256ths. */
  updateCorrectionHistory(error: number, decay: number): void;
  /** A move with these `logOdds` of success, in units of `1 / NAT`, won or failed. Later lists are ordered by it. */
  updateMoveHistory(status: number, cell: number, logOdds: number, hasWon: number, rate: number): void;
  /** Both histories outlast a set-up. This also sets their size, from LEAST_HISTORY_BITS to MOST_HISTORY_BITS. */
  clearHistories(bits: number): void;
}

interface KernelExports extends KernelCalls {
  readonly memory: WebAssembly.Memory;
  weightsAddress(): number;
  clearBoard(width: number, height: number, rule: number): void;
  setStone(cell: number, content: number): void;
  start(colour: number): void;
}

/** One board, with its threats and its network, in a wasm instance of its own. */
export class Kernel {
  /** An ordinary object, since V8 inlines calls through one and not through the instance's own exports. */
  readonly calls: KernelCalls;
  private readonly exports: KernelExports;

  /** Without `weightsFile` every position evaluates to 0. */
  constructor(module: WebAssembly.Module, weightsFile?: Uint8Array) {
    const exports = new WebAssembly.Instance(module).exports as unknown as KernelExports;
    const { buffer } = exports.memory;
    if (weightsFile) new Uint8Array(buffer).set(widen(decodeWeights(weightsFile)), exports.weightsAddress());
    this.exports = exports;
    this.calls = { ...exports };
  }

  /** The position must be a possible one: nothing here checks it. */
  setUp(position: Position): void {
    const { exports } = this;
    exports.clearBoard(position.width, position.height, codeOfRule(position.rule));
    for (const point of position.black) exports.setStone(cellOf(point), BLACK + 1);
    for (const point of position.white) exports.setStone(cellOf(point), WHITE + 1);
    for (const point of position.dead ?? []) exports.setStone(cellOf(point), WALL);
    exports.start(codeOfColour(position.toMove));
  }
}
