import type { Position } from "../game/position.ts";
import {
  CELL_BITS,
  CELL_LIMIT,
  DRAWN,
  EVERY_MOVE,
  FACES_FOUR,
  MAX_PLY,
  MAX_SURPRISE,
  NEAR_MOVES,
  NO_CELL,
  QUIET,
  RUN_PLY_BITS,
  SUREST_ORDER,
} from "../kernel/assembly/codes.ts";
import { codeOfColour } from "../kernel/cells.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { Estimator } from "./estimator.ts";
import {
  chancesAt,
  extension,
  failHighReduction,
  futilityMargin,
  lateMoveReduction,
  leadOver,
  moveQuota,
  razorMargin,
  singularMargin,
  surpriseLimit,
  threatReduction,
} from "./margins.ts";
import type { ProvenWin } from "./root-moves.ts";
import { certainScore, INFINITE, isLoss, isWin, lossAt, PLY, PRESUMED, pliesToEnd, winAt } from "./scores.ts";
import { EXACT, LOWER, MAX_STORED_DEPTH, NO_BOUND, type Table, UPPER } from "./table.ts";
import { type Tunables, tunablesWith } from "./tunables.ts";
import { Variations } from "./variations.ts";
import { CHECK_HASH, INDEX_HASH } from "./zobrist.ts";

const INDEX_KEYS = INDEX_HASH.moves;
const CHECK_KEYS = CHECK_HASH.moves;
const NODES_BETWEEN_POLLS = 200;
/** A stored score may be this much shallower than a node and still mark its move as the only good one. */
const SINGULAR_DEPTH_SLACK = 3 * PLY;

/**
 * Principal variation search below the root.
 *
 * Wins and losses are proofs. A node that has left moves out and found only losses returns -PRESUMED; when the window
 * asks whether it is worse than that, no move is left out.
 */
export class AlphaBeta {
  readonly variations = new Variations();
  /** Entries to `search`, and each side's steps in runs of fours. */
  nodes = 0;
  deepestPly = 0;
  /** Once this is set, every score that comes back is meaningless. */
  isStopped = false;
  /** No line is extended beyond this ply. */
  extensionLimit = 0;
  readonly tunables: Tunables = tunablesWith();

  private readonly kernel: Kernel;
  private readonly calls: Kernel["calls"];
  private readonly table: Table;
  private readonly estimator: Estimator;
  /** The kernel's lessons last as long as the table's entries. */
  private epoch = 0;
  /** The start of the side to move's part in tables that are indexed by colour and cell. */
  private side = 0;
  private index = 0;
  private check = 0;
  private nextPoll = 0;
  private nodeLimit = Number.POSITIVE_INFINITY;
  private shouldStop: () => boolean = () => false;

  constructor(kernel: Kernel, table: Table) {
    this.kernel = kernel;
    this.calls = kernel.calls;
    this.table = table;
    this.estimator = new Estimator(kernel, this.tunables);
  }

  start(position: Position, nodeLimit: number, shouldStop: () => boolean): void {
    this.kernel.setUp(position);
    this.side = codeOfColour(position.toMove) * CELL_LIMIT;
    this.index = INDEX_HASH.of(position);
    this.check = CHECK_HASH.of(position);
    const { epoch } = this.table.state;
    if (epoch !== this.epoch) this.calls.forget();
    this.epoch = epoch;
    this.estimator.startAtRoot();
    this.nodes = this.nextPoll = this.deepestPly = 0;
    this.nodeLimit = nodeLimit;
    this.shouldStop = shouldStop;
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

  /** The move that the table holds for the current position, or NO_CELL. */
  storedMove(): number {
    return this.table.probe(this.index, this.check, 0) ? this.table.move : NO_CELL;
  }

  /** A win that the table holds for the root, so that even a search with no time keeps to it. */
  storedWin(): ProvenWin | undefined {
    const cell = this.storedMove();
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
    const { calls, table, tunables, estimator } = this;
    const isPv = upper - lower > 1;
    if (++this.nodes >= this.nextPoll) this.poll();
    if (ply > this.deepestPly) this.deepestPly = ply;
    this.variations.clear(ply);

    // 1. The tallies of threats may settle the node; and no result here can beat a quicker one found elsewhere.
    if (status >= DRAWN) return certainScore(status, ply);
    if (ply >= MAX_PLY - 1) return calls.evaluate();
    let alpha = Math.max(lower, lossAt(ply + 1));
    const beta = Math.min(upper, winAt(ply + 2));
    if (alpha >= beta) return alpha;

    // 2. A four must be blocked, which costs no depth.
    if (status === FACES_FOUR) return this.block(alpha, beta, wantedDepth, ply, isCutNode);

    // 3. The table may hold the answer. Even on the principal variation a proof stands, until depth allows a shorter.
    let depth = Math.max(0, wantedDepth);
    const isKnown = table.probe(this.index, this.check, ply);
    const hasTriedFours = excluded !== NO_CELL || (isKnown && (table.bound & UPPER) !== 0);
    // An entry with no depth only saves the network's work: its correction is out of date.
    const storedBound = isKnown && excluded === NO_CELL && table.depth > 0 ? table.bound : NO_BOUND;
    const storedMove = storedBound === NO_BOUND ? NO_CELL : table.move;
    const storedScore = table.score;
    const storedDepth = table.depth;
    if (storedBound !== NO_BOUND && storedDepth + tunables.storedDepthSlack >= depth) {
      const isDecisive = (storedBound & (storedScore >= beta ? LOWER : UPPER)) !== 0;
      const isProof = storedDepth === MAX_STORED_DEPTH;
      if (isPv ? isProof && depth < (pliesToEnd(storedScore) - ply) * PLY : isDecisive) return storedScore;
    }

    // 4. The network's opinion, corrected by whatever the search has learned.
    const opinion = isKnown ? table.opinion : calls.opinion();
    const staticEval = estimator.correct(ply, opinion, status);
    const estimate = Math.abs(storedScore) < PRESUMED ? estimator.refine(ply, storedScore, storedBound) : staticEval;
    const isImproving = estimator.isImproving(ply);
    const mayGuess = !isPv && excluded === NO_CELL && Math.abs(beta) < PRESUMED;

    // 5. So far above beta that the moves left are unlikely to bring the score back.
    const margin = depth === 0 ? 0 : futilityMargin(tunables, depth, opinion, isImproving, status !== QUIET, isCutNode);
    if ((mayGuess || depth === 0) && estimate - margin >= beta) {
      if (!isKnown) table.store(this.index, this.check, ply, NO_CELL, LOWER, 0, staticEval, opinion);
      return estimate;
    }

    // 6. A run of fours wins whatever the network thinks. An upper bound in the table says that it has been tried.
    if (!hasTriedFours) {
      const run = calls.tryFours(tunables.foursBudget);
      const plies = run & ((1 << RUN_PLY_BITS) - 1);
      this.nodes += run >> RUN_PLY_BITS;
      if (plies > 0) {
        table.store(this.index, this.check, ply, calls.firstOfFours(), LOWER, depth, winAt(ply + plies), opinion);
        estimator.learn(ply, opinion, INFINITE, LOWER, 0);
        return winAt(ply + plies);
      }
    }

    // 7. At the horizon, or so far below alpha that only such a run could have helped.
    if (depth === 0 || (mayGuess && estimate + razorMargin(tunables, depth, opinion) <= alpha)) {
      if (!isKnown) table.store(this.index, this.check, ply, NO_CELL, EXACT, 0, staticEval, opinion);
      return estimate;
    }

    // 8. A node that no earlier search cared about is probably not important, and one well above beta needs less proof.
    const hasStoredMove = storedMove !== NO_CELL && calls.isLegal(storedMove) !== 0;
    if (!hasStoredMove && excluded === NO_CELL && depth > 3 * PLY) depth -= tunables.unknownReduction;
    const claimedDepth = depth;
    const lead = leadOver(tunables, alpha, estimate, opinion);
    if (mayGuess && lead > 0) depth = Math.max(1, depth - failHighReduction(tunables, lead));

    // 9. If every other move falls well short of the stored one, the position hangs on it: look deeper there.
    let firstExtension = 0;
    const mayBeSingular = hasStoredMove && depth >= tunables.singularMinDepth && ply < this.extensionLimit;
    const isTrusted = (storedBound & LOWER) !== 0 && storedDepth >= depth - SINGULAR_DEPTH_SLACK;
    if (mayBeSingular && isTrusted && Math.abs(storedScore) < PRESUMED >> 1) {
      const bar = storedScore - singularMargin(tunables, depth);
      const others = this.search(bar - 1, bar, (depth - PLY) >> 1, ply, status, isCutNode, storedMove);
      estimator.refine(ply, storedScore, storedBound);
      if (others < bar) firstExtension = tunables.singularExtension + (isPv ? tunables.singularExtensionOnPv : 0);
      else if (bar >= beta && mayGuess) return bar;
      else if (storedScore >= beta) firstExtension = 0 - tunables.sharedCutReduction;
    }

    // 10. Try the stored move, then the rest in the policy's order.
    const quota = moveQuota(tunables, depth, isImproving);
    const deficit = Math.max(0, 0 - lead);
    const chances = chancesAt(tunables, lead, isCutNode);
    const mostSurprise =
      surpriseLimit(tunables, depth, isPv, status !== QUIET) + ((tunables.surpriseLimitForDeficit * deficit) >> 8);
    const fullDepth = depth - PLY + extension(tunables, status, opinion);
    const skipped = hasStoredMove ? storedMove : excluded;
    let coverage = NEAR_MOVES;
    let isListed = false;
    let best = -INFINITE;
    let bestMove = NO_CELL;
    let moveCount = 0;
    for (;;) {
      let entry = storedMove;
      if (moveCount > 0 || !hasStoredMove) {
        if (!isListed) coverage = calls.listMoves(ply, status, isLoss(alpha) ? 1 : 0);
        isListed = true;
        entry = calls.nextMove(ply);
        if (entry === NO_CELL) break;
        if ((entry & (CELL_LIMIT - 1)) === skipped) continue;
      }
      const cell = entry & (CELL_LIMIT - 1);
      const surprise = Math.max(0, SUREST_ORDER - (entry >> (2 * CELL_BITS)));
      const policySurprise = (entry >> CELL_BITS) & MAX_SURPRISE;

      // 11. Leave out late and unlikely moves. While all have lost, try harder; to prove a loss, try every one.
      if (moveCount > 0 && !isLoss(alpha)) {
        const isLost = best <= -PRESUMED;
        const isLate = isLost ? moveCount >= quota + tunables.quotaWhenLost : moveCount >= quota;
        if (isLate || (!isLost && surprise > mostSurprise)) {
          coverage = NEAR_MOVES;
          break;
        }
      }
      moveCount++;
      estimator.surprises[ply] = policySurprise;

      // 12. A later move gets a shallow look with a null window, and a full one only if it beats alpha.
      const replyStatus = this.play(cell);
      let score: number;
      if (moveCount === 1) {
        score = this.searchReply(alpha, beta, fullDepth + firstExtension, ply, replyStatus, !isPv && !isCutNode);
      } else {
        let reduction = lateMoveReduction(tunables, depth, moveCount, surprise);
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
      this.undo(cell);
      if (this.isStopped) return 0;

      let logOdds = chances - policySurprise;
      if (moveCount > 1) logOdds += tunables.chancesOfLaterMove;
      else if (hasStoredMove) logOdds += tunables.chancesOfStoredMove;
      calls.learnFromMove(status, cell, logOdds, score > alpha ? 1 : 0, tunables.movePace);
      if (score > best) best = score;
      if (score > alpha) {
        alpha = score;
        bestMove = cell;
        if (isPv) this.variations.extend(ply, cell);
        if (score >= beta) break;
      }
    }

    // 13. Allow for the moves that were never tried, and remember the result.
    if (best < beta) {
      if (coverage === NEAR_MOVES) best = moveCount === 0 ? staticEval : Math.max(best, -PRESUMED);
      else best = Math.max(best, lossAt(ply + (coverage === EVERY_MOVE ? 1 : coverage)));
    }
    if (excluded === NO_CELL) {
      const bound = boundOf(best, lower, beta);
      table.store(this.index, this.check, ply, bestMove, bound, claimedDepth, best, opinion);
      estimator.learn(ply, opinion, best, bound, depth);
    }
    return best;
  }

  private block(lower: number, beta: number, depth: number, ply: number, isCutNode: boolean): number {
    const { calls } = this;
    const replyDepth = depth + this.tunables.blockExtension;
    this.estimator.skip(ply);
    let best = lossAt(ply + calls.listMoves(ply, FACES_FOUR, 0));
    while (best < beta) {
      const cell = calls.nextMove(ply) & (CELL_LIMIT - 1);
      if (cell === NO_CELL) break;
      const alpha = Math.max(lower, best);
      const score = this.searchReply(alpha, beta, replyDepth, ply, this.play(cell), beta - lower === 1 && !isCutNode);
      this.undo(cell);
      if (score > alpha && beta - lower > 1) this.variations.extend(ply, cell);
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
