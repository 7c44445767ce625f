// Wins by an unbroken series of threats. A threat is a move after which a pass would lose to a run of fours.
// The attacker pays for each move out of a budget, more for those that the policy thinks unlikely, and a large enough
// budget buys every move on the board. The defender pays nothing, and is never denied a move.
import {
  CELL_BITS,
  CELL_LIMIT,
  DRAWN,
  FACES_FOUR,
  FACES_THREE,
  FOUR,
  LOSES_IN_2,
  MAX_PLY,
  MAX_SURPRISE,
  NAT,
  NO_CELL,
  RUN_PLY_BITS,
  WINS_IN_1,
} from "../../kernel/assembly/codes.ts";
import { type FourRuns, pliesOfWin } from "./four-runs.ts";
import { ProofTable } from "./proof-table.ts";
import { REFUTED, UNDECIDED } from "./results.ts";
import type { Walker } from "./walker.ts";

/** A threat costs this much, half its surprise, and more for each doubling of the open threats ranked above it. */
const MOVE_COST = NAT / 2;
const RANK_COST = NAT / 2;
/** A search for a run of fours gets this many nodes, doubled for each `RUN_DOUBLING` of budget. */
const RUN_NODES = 24;
const RUN_DOUBLING = 2 * NAT;
const MOST_DOUBLINGS = 24;
/** For the kernel's quick look at whether the defender has the faster attack. */
const COUNTER_RUN_NODES = 20;

export class ThreatSearch {
  /** The first move of the win that was last found. */
  move = NO_CELL;

  private readonly walker: Walker;
  private readonly runs: FourRuns;
  /** An entry's effort is its budget, and its move the win or the best defence. */
  private readonly table: ProofTable;
  /** What the defender's latest four and its block added to the hash; 0 if it has made none. */
  private delayIndex = 0;
  private delayCheck = 0;

  constructor(walker: Walker, runs: FourRuns, tableBytes: number) {
    this.walker = walker;
    this.runs = runs;
    this.table = new ProofTable(tableBytes);
  }

  /** The plies of a win already found for the side to move, or 0. */
  knownWin(): number {
    this.table.probe(this.walker.index, this.walker.check);
    return Math.max(REFUTED, this.table.result);
  }

  /** The result for the side to move. `lastIndex` and `lastCheck` are the hash before the defender's move. */
  attack(status: number, budget: number, lastIndex = 0, lastCheck = 0): number {
    const { walker, table, runs } = this;
    const { calls, index, check } = walker;
    if (status >= WINS_IN_1) {
      this.move = calls.winningMove();
      return pliesOfWin(status);
    }
    if (status >= DRAWN) return REFUTED;
    table.probe(index, check);
    this.move = table.move;
    if (table.result !== UNDECIDED) return table.result;
    const isNew = table.effort < budget;

    const runPlies = isNew ? runs.search(status, runNodes(budget)) : UNDECIDED;
    if (runPlies > REFUTED) return this.keep(runPlies, runs.move, budget);
    if (walker.ply >= MAX_PLY - 1 || walker.isStopped) return UNDECIDED;

    // Most of the defender's fours only delay, so the move that won without the last one is free.
    table.probe(index ^ this.delayIndex, check ^ this.delayCheck);
    const { result, move } = table;
    if (result > REFUTED && calls.isLegal(move)) {
      const plies = this.tryThreat(move, budget);
      if (plies > REFUTED) return this.keep(plies, move, budget);
    }
    if (status === FACES_FOUR) return this.tryBlocks(budget, lastIndex, lastCheck);
    return isNew ? this.tryThreats(status, budget) : UNDECIDED;
  }

  private tryThreats(status: number, budget: number): number {
    const { calls, ply } = this.walker;
    if (budget < MOVE_COST) return this.keep(UNDECIDED, NO_CELL, budget);
    let open = 0;
    calls.listMoves(ply, status, 1);
    for (let entry = calls.nextMove(ply); entry !== NO_CELL; entry = calls.nextMove(ply)) {
      const cell = entry & (CELL_LIMIT - 1);
      const cost = costOf((entry >> CELL_BITS) & MAX_SURPRISE, open);
      if (cost > budget || this.walker.isStopped) return this.keep(UNDECIDED, NO_CELL, budget);
      const plies = this.tryThreat(cell, budget - cost);
      if (plies > REFUTED) return this.keep(plies, cell, budget);
      if (plies === UNDECIDED) open++;
    }
    return this.keep(open > 0 ? UNDECIDED : REFUTED, NO_CELL, budget);
  }

  /** A block is free, but keeps the attack alive only if it leaves a threat standing. */
  private tryBlocks(budget: number, lastIndex: number, lastCheck: number): number {
    const { walker, delayIndex, delayCheck } = this;
    const first = walker.pushForcing(true);
    let result = REFUTED;
    let cell = NO_CELL;
    for (let at = first; at < walker.top && result <= REFUTED; at++) {
      cell = walker.stack[at];
      const status = walker.play(cell);
      this.delayIndex = walker.index ^ lastIndex;
      this.delayCheck = walker.check ^ lastCheck;
      const plies = this.defend(status, budget);
      walker.undo(cell);
      if (plies !== REFUTED) result = plies > REFUTED ? plies + 1 : plies;
    }
    walker.top = first;
    this.delayIndex = delayIndex;
    this.delayCheck = delayCheck;
    return this.keep(result, cell, budget);
  }

  private tryThreat(cell: number, budget: number): number {
    const plies = this.defend(this.walker.play(cell), budget);
    this.walker.undo(cell);
    return plies > REFUTED ? plies + 1 : plies;
  }

  private defend(status: number, budget: number): number {
    if (status >= DRAWN) return status === LOSES_IN_2 ? 2 : REFUTED;
    const { walker, runs } = this;
    const run = walker.top;
    let threatPlies = status === FACES_FOUR ? 1 : 3;
    if (status < FACES_THREE) {
      threatPlies = runs.search(walker.pass(), runNodes(budget));
      if (threatPlies > REFUTED) runs.pushRun();
      walker.pass();
      if (threatPlies <= REFUTED) return threatPlies;
    }
    const result = this.tryDefences(status, budget, run, threatPlies + 1);
    walker.top = run;
    return result;
  }

  /** The threatened run of fours is on the stack, from `run` on. A move that the kernel leaves out loses by force. */
  private tryDefences(status: number, budget: number, run: number, leastPlies: number): number {
    const { walker, table } = this;
    const { calls, stack, index, check, ply, top: runEnd } = walker;
    table.probe(index, check);
    const { result, move: best, effort } = table;
    // After a delaying four there may be a new win to copy.
    if (result !== UNDECIDED || (effort >= budget && this.delayIndex === 0)) return result;
    if (effort < 0 && status !== FACES_FOUR && calls.tryFours(COUNTER_RUN_NODES) % (1 << RUN_PLY_BITS) > 0) {
      return this.keep(REFUTED, NO_CELL, budget);
    }

    let longest = leastPlies;
    if (best !== NO_CELL) {
      const plies = this.answer(best, budget, run, runEnd);
      if (plies <= REFUTED) return this.keep(plies, best, budget);
      longest = Math.max(longest, plies + 1);
    }
    calls.listMoves(ply, status, 1);
    for (let waiting = runEnd; ; ) {
      let cell = calls.nextMove(ply) & (CELL_LIMIT - 1);
      // Fours wait until the other defences have shown how to win.
      while (cell !== NO_CELL && calls.ownThreatAt(cell) >= FOUR) {
        stack[walker.top++] = cell;
        cell = calls.nextMove(ply) & (CELL_LIMIT - 1);
      }
      if (cell === NO_CELL && waiting === walker.top) return this.keep(longest, NO_CELL, budget);
      if (cell === NO_CELL) cell = stack[waiting++];
      const plies = this.answer(cell, budget, run, runEnd);
      if (plies <= REFUTED) return this.keep(plies, cell, budget);
      longest = Math.max(longest, plies + 1);
    }
  }

  /** The attacker's result after a defence. Most moves are none, and lose to the very run that was threatened. */
  private answer(cell: number, budget: number, run: number, runEnd: number): number {
    const { walker } = this;
    const { index, check } = walker;
    const status = walker.play(cell);
    const plies = this.runs.replay(status, run, runEnd) || this.attack(status, budget, index, check);
    walker.undo(cell);
    return plies;
  }

  private keep(result: number, cell: number, budget: number): number {
    const { index, check, isStopped } = this.walker;
    if (result !== UNDECIDED || !isStopped) this.table.store(index, check, result, cell, budget);
    this.move = cell;
    return result;
  }
}

function costOf(surprise: number, openThreats: number): number {
  return MOVE_COST + (surprise >> 1) + Math.trunc(RANK_COST * Math.log2(1 + openThreats));
}

function runNodes(budget: number): number {
  return RUN_NODES << Math.min(MOST_DOUBLINGS, Math.trunc(budget / RUN_DOUBLING));
}
