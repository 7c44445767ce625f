import type { Position } from "../game/position.ts";
import { DRAWN, FIVE, MAX_PLY, NAT, NO_CELL, QUIET, WINS_IN_1 } from "../kernel/assembly/codes.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { AlphaBeta } from "./alpha-beta.ts";
import type { BusyTable } from "./busy-table.ts";
import { lateMoveReduction, surpriseLimit } from "./margins.ts";
import { listRootMoves, type RootMove } from "./root-moves.ts";
import { INFINITE, isLoss, isWin, PLY, PRESUMED, pliesToEnd, winAt } from "./scores.ts";
import type { TranspositionTable } from "./transposition-table.ts";
import type { Tunables } from "./tunables.ts";

export interface SearchRequest {
  readonly tunables: Tunables;
  /** How many of the best moves get a score and a line of their own. */
  readonly lineCount: number;
  readonly maxDepth: number;
  readonly maxNodes: number;
  /** Keeps the search to some of the legal moves. */
  readonly mayPlay?: (cell: number) => boolean;
  /** Shared with the other threads of this search, if there are any. */
  readonly busy?: BusyTable;
  /** Polled every few hundred nodes. */
  readonly shouldStop: () => boolean;
  /** Called after each completed depth; returns whether to start another. */
  readonly onDepth: (result: SearchResult) => boolean;
  /** Called between lines once each has a score, with a way to get the result so far. */
  readonly onLine?: (soFar: () => SearchResult) => void;
}

export interface SearchLine {
  readonly score: number;
  readonly cells: readonly number[];
}

export interface SearchResult {
  /** Best first; empty if there is no legal move. */
  readonly lines: readonly SearchLine[];
  /** The moves not yet proven to lose. */
  readonly livingMoves: number;
  readonly depth: number;
  readonly deepestPly: number;
  readonly nodes: number;
  /** The share of the nodes that went to the best move. */
  readonly focus: number;
}

export const MAX_DEPTH = 99;
const FIRST_ASPIRATION_DEPTH = 4;
/** The root looks at moves this much less likely than an inner node would, and at least at this many. */
const ROOT_SURPRISE_SLACK = 2 * NAT;
const ROOT_MOVES_PER_PLY = 2;
/** Once the result is proven, this many more depths look for a quicker win or a longer defence. */
const DEPTHS_AFTER_PROOF = 3;

/** Iterative deepening over the root's moves. */
export class IterativeDeepening {
  private readonly kernel: Kernel;
  private readonly tree: AlphaBeta;
  private moves: RootMove[] = [];

  constructor(kernel: Kernel, table: TranspositionTable) {
    this.kernel = kernel;
    this.tree = new AlphaBeta(kernel, table);
  }

  /** Searched so far in the current run. */
  get nodes(): number {
    return this.tree.nodes;
  }

  run(position: Position, request: SearchRequest): SearchResult {
    const { tree } = this;
    Object.assign(tree.tunables, request.tunables);
    tree.start(position, request.maxNodes, request.shouldStop, request.busy);
    const moves = listRootMoves(this.kernel, position, tree.storedWin());
    this.moves = moves.filter(({ cell }) => request.mayPlay?.(cell) ?? true);
    const lineCount = Math.min(request.lineCount, this.moves.length);

    let depth = 0;
    let provenDepths = 0;
    while (lineCount > 0 && depth < Math.min(request.maxDepth, MAX_DEPTH)) {
      tree.extensionLimit = 2 * (depth + 1);
      for (let rank = 0; rank < lineCount && !tree.isStopped; rank++) {
        if (rank > 0 && depth > 0) request.onLine?.(() => this.result(lineCount, depth));
        this.findBestFrom(rank, depth + 1);
      }
      if (tree.isStopped) break;
      const result = this.result(lineCount, ++depth);
      if (!request.onDepth(result)) break;
      const ends = result.lines.map(({ score }) => pliesToEnd(score));
      provenDepths = ends.every((plies) => plies < pliesToEnd(PRESUMED)) ? provenDepths + 1 : 0;
      if (provenDepths > DEPTHS_AFTER_PROOF || ends.every((plies) => plies <= 3)) break;
    }
    return this.result(lineCount, depth);
  }

  /** Brings the best of the moves from `rank` on to that rank, within a window that widens until the score fits. */
  private findBestFrom(rank: number, depth: number): void {
    const expected = this.moves[rank].score;
    let width = this.tree.tunables.aspirationWindow + (Math.abs(expected) >> 3);
    const below = (score: number): number => (score - width <= -PRESUMED ? -INFINITE : score - width);
    const above = (score: number): number => (score + width >= PRESUMED ? INFINITE : score + width);
    const isSteady = depth >= FIRST_ASPIRATION_DEPTH && Math.abs(expected) < PRESUMED;
    let alpha = isSteady ? below(expected) : -INFINITE;
    let beta = isSteady ? above(expected) : INFINITE;
    for (;;) {
      const score = this.searchRoot(rank, alpha, beta, depth * PLY);
      if (this.tree.isStopped || (score > alpha && score < beta)) return;
      width *= 2;
      if (score <= alpha) alpha = below(score);
      else beta = above(score);
    }
  }

  private searchRoot(rank: number, lower: number, beta: number, depth: number): number {
    const { tree, moves } = this;
    const mostSurprise = surpriseLimit(tree.tunables, depth, true, false) + ROOT_SURPRISE_SLACK;
    // Under a threat most moves are refuted at once, which is how an only move shows itself.
    const isThreatened = this.kernel.calls.status() !== QUIET;
    let alpha = lower;
    let best = -INFINITE;
    // A move that another thread is searching joins the queue again, once.
    const queue = moves.slice(rank);
    const count = queue.length;
    const deferredNumbers: number[] = [];
    for (let at = 0; at < queue.length && best < beta; at++) {
      const move = queue[at];
      const number = at < count ? at + 1 : deferredNumbers[at - count];
      const isUnlikely = number * PLY > ROOT_MOVES_PER_PLY * depth && move.surprise > mostSurprise;
      if (isUnlikely && best > -PRESUMED && !isThreatened) continue;
      if (at > 0 && at < count && tree.isBusy(move.cell)) {
        queue.push(move);
        deferredNumbers.push(number);
        continue;
      }
      const score = move.ceiling <= alpha ? move.ceiling : this.searchMove(move, number, alpha, beta, depth);
      if (tree.isStopped) break;
      best = Math.max(best, score);
      if (score <= alpha) continue;
      alpha = score;
      move.score = score;
      move.surprise >>= 1;
      move.line = [move.cell, ...tree.pv.from(1)];
      moves.splice(rank, 0, ...moves.splice(moves.indexOf(move), 1));
    }
    return best;
  }

  private searchMove(move: RootMove, number: number, alpha: number, beta: number, depth: number): number {
    const { tree } = this;
    tree.pv.clear(1);
    if (this.kernel.calls.ownThreatAt(move.cell) === FIVE) move.floor = winAt(1);
    if (move.floor === winAt(1)) return move.floor;
    const nodesBefore = tree.nodes;
    const status = tree.play(move.cell);
    tree.setBusy(true);
    const fullDepth = depth - PLY;
    let score = INFINITE;
    if (number > 1) {
      const lateness =
        lateMoveReduction(tree.tunables, depth, number, move.surprise) + tree.tunables.reductionAtRoot - PLY;
      const reduction = Math.max(0, Math.min(lateness, fullDepth));
      score = tree.searchReply(alpha, alpha + 1, fullDepth - reduction, 0, status, true);
      if (score > alpha && reduction > 0) score = tree.searchReply(alpha, alpha + 1, fullDepth, 0, status, true);
    }
    if (score > alpha) score = tree.searchReply(alpha, beta, fullDepth, 0, status, false);
    tree.setBusy(false);
    tree.undo(move.cell);
    move.nodes += tree.nodes - nodesBefore;
    if (tree.isStopped) return 0;
    if (isWin(score) && score > alpha) move.floor = Math.max(move.floor, score);
    if (isLoss(score) && score < beta) move.ceiling = Math.min(move.ceiling, score);
    if (score < move.floor || score > move.ceiling) tree.pv.clear(1);
    return Math.max(move.floor, Math.min(move.ceiling, score));
  }

  private result(lineCount: number, depth: number): SearchResult {
    // A search cut short may have refuted its best move without finding another.
    const living = this.moves.filter((move) => !isLoss(move.ceiling));
    const lost = this.moves.filter((move) => isLoss(move.ceiling)).sort((a, b) => b.ceiling - a.ceiling);
    const lines = [...living, ...lost].slice(0, lineCount).map((move) => ({
      score: provenOrEstimated(move),
      cells: this.continued(move.line),
    }));
    lines.sort((a, b) => b.score - a.score);
    const { deepestPly, nodes } = this.tree;
    const focus = (living[0]?.nodes ?? 0) / Math.max(1, nodes);
    return { lines, livingMoves: living.length, depth, deepestPly, nodes, focus };
  }

  /** A line cut short by the table or by a certain result, with the moves that are known to follow it. */
  private continued(line: readonly number[]): number[] {
    const { tree } = this;
    const { calls } = this.kernel;
    const cells: number[] = [];
    let status = calls.status();
    let five = NO_CELL;
    while (cells.length < MAX_PLY && status !== DRAWN) {
      const cell = line[cells.length] ?? (status >= WINS_IN_1 ? calls.winningMove() : tree.ttMove());
      if (cell === NO_CELL || !calls.isLegal(cell)) break;
      if (calls.ownThreatAt(cell) === FIVE) {
        five = cell;
        break;
      }
      cells.push(cell);
      status = tree.play(cell);
    }
    for (const cell of cells.toReversed()) tree.undo(cell);
    return five === NO_CELL ? cells : [...cells, five];
  }
}

/** A bound from a failed window is no proof, however large. */
function provenOrEstimated({ score, floor, ceiling }: RootMove): number {
  if (isWin(floor)) return floor;
  return isLoss(ceiling) ? ceiling : Math.max(-PRESUMED, Math.min(PRESUMED, score));
}
