import type { Position } from "../game/position.ts";
import {
  CELL_LIMIT,
  DRAWN,
  EVERY_MOVE,
  FACES_FOUR,
  LIKELY_MOVES,
  MAX_PLY,
  NAT,
  NEAR_MOVES,
  NO_CELL,
  QUIET,
} from "../kernel/assembly/codes.ts";
import { codeOfColour } from "../kernel/cells.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { cellOfMove, nodesOfVcf, pliesOfVcf, policySurpriseOf, surpriseOf } from "../kernel/packed.ts";
import type { BusyTable } from "./busy-table.ts";
import { historyBitsFor } from "./history-size.ts";
import {
  chancesAt,
  doubtedCutoff,
  extension,
  failHighReduction,
  futilityMargin,
  lateMoveReduction,
  leadOver,
  moveCountLimit,
  razorMargin,
  singularMargin,
  surpriseLimit,
  threatReduction,
} from "./margins.ts";
import { PvTable } from "./pv-table.ts";
import type { ProvenWin } from "./root-moves.ts";
import { certainScore, INFINITE, isLoss, isWin, lossAt, PLY, PRESUMED, pliesToEnd, winAt } from "./scores.ts";
import { StaticEvalStack } from "./static-eval.ts";
import { EXACT, LOWER, MAX_STORED_DEPTH, NO_BOUND, type TranspositionTable, UPPER } from "./transposition-table.ts";
import { type Tunables, tunablesWith } from "./tunables.ts";
import { CHECK_HASH, INDEX_HASH } from "./zobrist.ts";

const INDEX_KEYS = INDEX_HASH.moves;
const CHECK_KEYS = CHECK_HASH.moves;
const NODES_BETWEEN_POLLS = 200;
/** A stored score may be this much shallower than a node and still mark its move as the only good one. */
const SINGULAR_DEPTH_SLACK = 3 * PLY;
/** A node that may try this many moves more than a short list holds gets the whole list. */
const SHORT_LIST_SLACK = 4;
/** A likeliest move usually surprises this much. */
const USUAL_SURPRISE = 20;
/** The failure of a move with lower log-odds than these teaches the move history nothing. */
const HOPELESS = -3.5 * NAT;
/** From this depth on, threads share out a node's moves. Each puts off at most so many. */
const SHARED_DEPTH = 4 * PLY;
const MOST_DEFERRED = 16;

/**
 * Principal variation search below the root.
 *
 * Wins and losses are proofs. A node that has left moves out and found only losses returns -PRESUMED; when the window
 * asks whether it is worse than that, no move is left out.
 */
export class AlphaBeta {
  readonly pv = new PvTable();
  /** Entries to `search`, and each side's moves in VCF searches. */
  nodes = 0;
  deepestPly = 0;
  /** Once this is set, every score that comes back is meaningless. */
  isStopped = false;
  /** No line is extended beyond this ply. */
  extensionLimit = 0;
  readonly tunables: Tunables = tunablesWith();

  private readonly kernel: Kernel;
  private readonly calls: Kernel["calls"];
  private readonly table: TranspositionTable;
  private readonly evals: StaticEvalStack;
  private busy: BusyTable | undefined;
  /** By ply: each move put off, then its number. */
  private readonly deferred = new Int32Array(2 * MOST_DEFERRED * MAX_PLY);
  /** The kernel's histories last as long as the table's entries. */
  private epoch = 0;
  /** The start of the side to move's part in tables that are indexed by colour and cell. */
  private side = 0;
  private index = 0;
  private check = 0;
  private nextPoll = 0;
  private nodeLimit = Number.POSITIVE_INFINITY;
  private shouldStop: () => boolean = () => false;

  constructor(kernel: Kernel, table: TranspositionTable) {
    this.kernel = kernel;
    this.calls = kernel.calls;
    this.table = table;
    this.evals = new StaticEvalStack(kernel, this.tunables);
  }

  start(position: Position, nodeLimit: number, shouldStop: () => boolean, busy?: BusyTable): void {
    this.kernel.setUp(position);
    this.side = codeOfColour(position.toMove) * CELL_LIMIT;
    this.index = INDEX_HASH.of(position);
    this.check = CHECK_HASH.of(position);
    const { epoch } = this.table.state;
    if (epoch !== this.epoch) this.calls.clearHistories(historyBitsFor(this.table.bytesInUse));
    this.epoch = epoch;
    this.evals.startAtRoot();
    this.nodes = this.nextPoll = this.deepestPly = 0;
    this.nodeLimit = nodeLimit;
    this.shouldStop = shouldStop;
    this.busy = busy;
    this.isStopped = false;
  }

  /** Returns the status of the side that is then to move. */
  play(cell: number): number {
    this.index ^= INDEX_KEYS[this.side + cell];
    this.check ^= CHECK_KEYS[this.side + cell];
    this.side ^= CELL_LIMIT;
    return this.calls.play(cell);
  }

  undo(cell: number): void {
    this.side ^= CELL_LIMIT;
    this.index ^= INDEX_KEYS[this.side + cell];
    this.check ^= CHECK_KEYS[this.side + cell];
    this.calls.undo();
  }

  /** Whether another thread is searching this move. */
  isBusy(cell: number): boolean {
    return this.busy?.has(this.check ^ CHECK_KEYS[this.side + cell]) === true;
  }

  /** Tells other threads that this one searches the current position, or no longer does. */
  setBusy(isBusy: boolean): void {
    if (isBusy) this.busy?.add(this.check);
    else this.busy?.delete(this.check);
  }

  /** The move that the table holds for the current position, or NO_CELL. */
  ttMove(): number {
    return this.table.probe(this.index, this.check, 0) ? this.table.move : NO_CELL;
  }

  /** A win that the table holds for the root, so that even a search with no time keeps to it. */
  storedWin(): ProvenWin | undefined {
    const cell = this.ttMove();
    const { score, bound } = this.table;
    const isProof = cell !== NO_CELL && isWin(score) && (bound & LOWER) !== 0 && this.calls.isLegal(cell) !== 0;
    return isProof ? { cell, score } : undefined;
  }

  /** Searches the position after a move, and returns its score for the side that made the move. */
  searchReply(alpha: number, beta: number, depth: number, ply: number, status: number, isCutNode: boolean): number {
    // `0 - x` and not `-x`, which would make a floating-point -0 of a zero.
    return 0 - this.search(0 - beta, 0 - alpha, depth, ply + 1, status, isCutNode, NO_CELL);
  }

  /** `excluded` is a move to leave out, when testing whether it is the only good one. */
  private search(
    lower: number,
    upper: number,
    wantedDepth: number,
    ply: number,
    status: number,
    isCutNode: boolean,
    excluded: number,
  ): number {
    const { calls, table, tunables, evals } = this;
    const isPv = upper - lower > 1;
    if (++this.nodes >= this.nextPoll) this.poll();
    if (ply > this.deepestPly) this.deepestPly = ply;
    this.pv.clear(ply);

    // 1. Certain results, read from the counts of threats; and mate distance pruning: no win here beats a quicker one.
    if (status >= DRAWN) return certainScore(status, ply);
    if (ply >= MAX_PLY - 1) return calls.evaluate();
    let alpha = Math.max(lower, lossAt(ply + 1));
    const beta = Math.min(upper, winAt(ply + 2));
    if (alpha >= beta) return alpha;

    // 2. Forced block: a four must be answered, which costs no depth.
    if (status === FACES_FOUR) return this.block(alpha, beta, wantedDepth, ply, isCutNode);

    // 3. Transposition table cutoff. Even on the principal variation a proof stands, until depth allows a shorter one.
    let depth = Math.max(0, wantedDepth);
    // Read beside the table, so that the two wait for memory at once.
    const correction = calls.valueCorrection();
    const isTtHit = table.probe(this.index, this.check, ply);
    const wasSearched = isTtHit && ((table.bound & UPPER) !== 0 || (table.depth > 0 && table.depth < MAX_STORED_DEPTH));
    // An entry with no depth only saves the network's work: its correction is out of date.
    const ttBound = isTtHit && excluded === NO_CELL && table.depth > 0 ? table.bound : NO_BOUND;
    const ttMove = ttBound === NO_BOUND ? NO_CELL : table.move;
    const ttScore = table.score;
    const ttDepth = table.depth;
    if (ttBound !== NO_BOUND && ttDepth + tunables.ttDepthSlack >= depth) {
      const isDecisive = (ttBound & (ttScore >= beta ? LOWER : UPPER)) !== 0;
      const isProof = ttDepth === MAX_STORED_DEPTH;
      if (isPv ? isProof && depth < (pliesToEnd(ttScore) - ply) * PLY : isDecisive) return ttScore;
    }

    // 4. Static evaluation: the network's value, with the correction history.
    const netOutput = isTtHit ? table.netOutput : calls.networkOutput();
    const staticEval = evals.correct(ply, netOutput, status, correction);
    const estimate = Math.abs(ttScore) < PRESUMED ? evals.refine(ply, ttScore, ttBound) : staticEval;
    const isImproving = evals.isImproving(ply);
    const mayPrune = !isPv && excluded === NO_CELL && Math.abs(beta) < PRESUMED;

    // 5. Reverse futility pruning: so far above beta that the moves left are unlikely to bring the score back.
    const margin =
      depth === 0 ? 0 : futilityMargin(tunables, depth, netOutput, isImproving, status !== QUIET, isCutNode);
    if ((mayPrune || depth === 0) && estimate - margin >= beta) {
      if (!isTtHit) table.store(this.index, this.check, ply, NO_CELL, LOWER, 0, staticEval, netOutput);
      return depth === 0 ? estimate : estimate - (((estimate - beta) * tunables.futilityDoubt) >> 8);
    }

    // 6. VCF search, this game's quiescence search. An earlier visit that came this far has tried it.
    if (excluded === NO_CELL && !wasSearched) {
      const vcf = calls.searchVcf(tunables.vcfNodes);
      const plies = pliesOfVcf(vcf);
      this.nodes += nodesOfVcf(vcf);
      if (plies > 0) {
        table.store(this.index, this.check, ply, calls.vcfMove(), LOWER, depth, winAt(ply + plies), netOutput);
        return winAt(ply + plies);
      }
    }

    // 7. Razoring, and the horizon: so far below alpha that only a VCF could have helped.
    if (depth === 0 || (mayPrune && estimate + razorMargin(tunables, depth, netOutput) <= alpha)) {
      if (!isTtHit) table.store(this.index, this.check, ply, NO_CELL, EXACT, 0, staticEval, netOutput);
      return estimate;
    }

    // 8. Internal iterative reduction: a node that no earlier search cared about is probably not important.
    // Fail-high reduction: one well above beta needs less proof.
    const hasTtMove = ttMove !== NO_CELL && calls.isLegal(ttMove) !== 0;
    if (!hasTtMove && excluded === NO_CELL && depth > 3 * PLY) depth -= tunables.iirReduction;
    const claimedDepth = depth;
    const lead = leadOver(tunables, alpha, estimate, netOutput);
    if (mayPrune && lead > 0) depth = Math.max(1, depth - failHighReduction(tunables, lead));

    // 9. Singular extension: if every other move falls well short of the table's, look deeper there. If another cuts
    // too, that is a multi-cut.
    let firstExtension = 0;
    const mayBeSingular = hasTtMove && depth >= tunables.singularMinDepth && ply < this.extensionLimit;
    const isTrusted = (ttBound & LOWER) !== 0 && ttDepth >= depth - SINGULAR_DEPTH_SLACK;
    if (mayBeSingular && isTrusted && Math.abs(ttScore) < PRESUMED >> 1) {
      const bar = ttScore - singularMargin(tunables, depth);
      const others = this.search(bar - 1, bar, (depth - PLY) >> 1, ply, status, isCutNode, ttMove);
      evals.refine(ply, ttScore, ttBound);
      if (others < bar) firstExtension = tunables.singularExtension + (isPv ? tunables.singularExtensionOnPv : 0);
      else if (bar >= beta && mayPrune) return bar;
      else if (ttScore >= beta) firstExtension = 0 - tunables.negativeExtension;
    }

    // 10. Move loop: the table's move, then the rest in the order of the policy and the move history.
    const moveLimit = moveCountLimit(tunables, depth, isImproving);
    const deficit = Math.max(0, 0 - lead);
    const chances = chancesAt(tunables, lead, isCutNode);
    const mostSurprise =
      surpriseLimit(tunables, depth, isPv, status !== QUIET) + ((tunables.surpriseLimitForDeficit * deficit) >> 8);
    const fullDepth = depth - PLY + extension(tunables, status, netOutput, isPv);
    const skipped = hasTtMove ? ttMove : excluded;
    const isShared = this.busy !== undefined && depth >= SHARED_DEPTH && excluded === NO_CELL;
    const firstDeferred = 2 * MOST_DEFERRED * ply;
    let deferredEnd = firstDeferred;
    let nextDeferred = firstDeferred;
    let coverage = NEAR_MOVES;
    let isListed = false;
    let isListDone = false;
    let discount = 0;
    let best = -INFINITE;
    let bestMove = NO_CELL;
    let moveCount = 0;
    for (;;) {
      let entry = ttMove;
      let moveNumber = moveCount + 1;
      const isTtMove = moveCount === 0 && hasTtMove;
      if (isListDone) {
        if (nextDeferred === deferredEnd) break;
        entry = this.deferred[nextDeferred++];
        moveNumber = this.deferred[nextDeferred++];
      } else if (!isTtMove) {
        if (!isListed) coverage = this.listMoves(ply, status, alpha, moveLimit);
        entry = calls.nextMove(ply);
        if (!isListed) discount = (tunables.surpriseDiscount * (Math.max(0, surpriseOf(entry)) - USUAL_SURPRISE)) >> 8;
        isListed = true;
        isListDone = entry === NO_CELL;
        if (isListDone || cellOfMove(entry) === skipped) continue;
      }
      const cell = cellOfMove(entry);
      const surprise = isTtMove ? 0 : Math.max(0, surpriseOf(entry) - discount);
      const policySurprise = policySurpriseOf(entry);

      // 11. Late move pruning, by count and by policy. While all have lost, try more; to prove a loss, try every one.
      if (!isListDone && moveCount > 0 && !isLoss(alpha)) {
        const isLost = best <= -PRESUMED;
        const isLate = isLost ? moveCount >= moveLimit + tunables.moveCountWhenLost : moveCount >= moveLimit;
        isListDone = isLate || (!isLost && surprise > mostSurprise);
        if (isListDone) {
          coverage = NEAR_MOVES;
          continue;
        }
      }
      if (!isListDone) moveCount++;

      // 12. A later move that another thread is searching waits until the end, when the table may know its score.
      const mayDefer = isShared && !isListDone && moveNumber > 1 && deferredEnd < firstDeferred + 2 * MOST_DEFERRED;
      if (mayDefer && this.isBusy(cell)) {
        this.deferred[deferredEnd++] = entry;
        this.deferred[deferredEnd++] = moveNumber;
        continue;
      }

      // 13. Late move reductions: a later move gets a shallow null-window search, and a full one if it beats alpha.
      evals.surprises[ply] = policySurprise;
      const replyStatus = this.play(cell);
      if (isShared) this.setBusy(true);
      let score: number;
      if (moveNumber === 1) {
        score = this.searchReply(alpha, beta, fullDepth + firstExtension, ply, replyStatus, !isPv && !isCutNode);
      } else {
        let reduction = lateMoveReduction(tunables, depth, moveNumber, surprise);
        reduction += threatReduction(tunables, status, replyStatus);
        reduction += (tunables.reductionForDeficit * deficit) >> 8;
        if (!isPv) reduction += tunables.reductionOffPv;
        if (isCutNode) reduction += tunables.reductionAtCutNode;
        if (!isImproving) reduction += tunables.reductionNotImproving;
        if (bestMove !== NO_CELL) reduction += tunables.reductionAfterAlphaRises;
        reduction = Math.max(0, Math.min(reduction - PLY, fullDepth));
        score = this.searchReply(alpha, alpha + 1, fullDepth - reduction, ply, replyStatus, true);
        if (score > alpha && reduction > 0 && !isWin(score)) {
          score = this.searchReply(alpha, alpha + 1, fullDepth, ply, replyStatus, !isCutNode);
        }
        if (score > alpha && isPv) score = this.searchReply(alpha, beta, fullDepth, ply, replyStatus, false);
      }
      if (isShared) this.setBusy(false);
      this.undo(cell);
      if (this.isStopped) return 0;

      let logOdds = chances - policySurprise;
      if (moveNumber > 1) logOdds += tunables.chancesOfLaterMove;
      else if (hasTtMove) logOdds += tunables.chancesOfTtMove;
      if (score > alpha || logOdds + policySurprise - surprise > HOPELESS) {
        calls.updateMoveHistory(status, cell, logOdds, score > alpha ? 1 : 0, tunables.historyRate);
      }
      if (score > best) best = score;
      if (score > alpha) {
        alpha = score;
        bestMove = cell;
        if (isPv) this.pv.extend(ply, cell);
        if (score >= beta) break;
      }
    }

    // 14. Transposition table store and correction history, after allowing for the moves that were never tried.
    if (best < beta) {
      if (coverage === NEAR_MOVES) best = moveCount === 0 ? staticEval : Math.max(best, -PRESUMED);
      else best = Math.max(best, lossAt(ply + (coverage === EVERY_MOVE ? 1 : coverage)));
    } else if (!isPv && best < PRESUMED && beta > -PRESUMED) best = doubtedCutoff(tunables, best, beta, depth);
    if (excluded === NO_CELL) {
      const bound = boundOf(best, lower, beta);
      table.store(this.index, this.check, ply, bestMove, bound, claimedDepth, best, netOutput);
      evals.updateHistory(ply, netOutput, best, bound, beta, isPv);
    }
    return best;
  }

  /** Returns what the list covers. To prove a loss takes every move. */
  private listMoves(ply: number, status: number, alpha: number, moveLimit: number): number {
    if (isLoss(alpha)) return this.calls.listMoves(ply, status, 1);
    if (moveLimit > LIKELY_MOVES + SHORT_LIST_SLACK) return this.calls.listMoves(ply, status, 0);
    return this.calls.listLikelyMoves(ply, status, this.index, this.check);
  }

  private block(lower: number, beta: number, depth: number, ply: number, isCutNode: boolean): number {
    const { calls } = this;
    const replyDepth = depth + this.tunables.blockExtension;
    this.evals.skip(ply);
    let best = lossAt(ply + calls.listMoves(ply, FACES_FOUR, 0));
    while (best < beta) {
      const cell = cellOfMove(calls.nextMove(ply));
      if (cell === NO_CELL) break;
      const alpha = Math.max(lower, best);
      const score = this.searchReply(alpha, beta, replyDepth, ply, this.play(cell), beta - lower === 1 && !isCutNode);
      this.undo(cell);
      if (score > alpha && beta - lower > 1) this.pv.extend(ply, cell);
      if (score > best) best = score;
    }
    return best;
  }

  private poll(): void {
    this.nextPoll = Math.min(this.nodes + NODES_BETWEEN_POLLS, this.nodeLimit);
    if (this.nodes >= this.nodeLimit || this.shouldStop()) this.isStopped = true;
  }
}

/** A presumed result may yet be proven, so it is never exact. */
function boundOf(score: number, alpha: number, beta: number): number {
  if (score >= beta) return LOWER;
  if (score <= alpha || score === -PRESUMED) return UPPER;
  return score === PRESUMED ? LOWER : EXACT;
}
