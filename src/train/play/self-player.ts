import { square } from "../../game/board.ts";
import { Game } from "../../game/game.ts";
import type { Point } from "../../game/point.ts";
import { type Position, positionAfter } from "../../game/position.ts";
import type { Random } from "../../game/random.ts";
import { NAT, NO_CELL } from "../../kernel/assembly/codes.ts";
import { pointOf } from "../../kernel/cells.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { cellOfMove, policySurpriseOf } from "../../kernel/packed.ts";
import { IterativeDeepening, MAX_DEPTH, type SearchLine } from "../../search/iterative-deepening.ts";
import { pliesToEnd } from "../../search/scores.ts";
import { TranspositionTable } from "../../search/transposition-table.ts";
import { tunablesWith } from "../../search/tunables.ts";
import type { ScoredGame } from "../data/scored-game.ts";
import { sampleInnerPositions } from "./inner-positions.ts";
import { evenOpening, type League } from "./leagues.ts";

const TABLE_BYTES = 1 << 19;
/** The share of moves drawn from the policy and not searched, so that the network also meets the search's dead ends. */
const EXPLORATION = 0.1;
const EXPLORATION_TEMPERATURE = 1.5;
/** A game this long is heading for a draw, and has little more to teach. */
const MOST_PLIES = 140;
/** The last plies of a win are the kernel's business. */
const PLAIN_WIN_PLIES = 7;
/** A side line is a short game from a node of a search. Such lines branch off this share of the games, and end so soon. */
const BRANCHING_SHARE = 0.25;
const SIDE_LINE_PLIES = 12;

interface Start extends League {
  readonly opening: readonly Point[];
}

/** Plays the engine against itself. */
export class SelfPlayer {
  private readonly kernel: Kernel;
  private readonly table = new TranspositionTable(new ArrayBuffer(TABLE_BYTES));
  private readonly search: IterativeDeepening;
  private readonly tunables = tunablesWith();
  private readonly random: Random;
  private readonly nodes: number;
  private sideLines: Start[] = [];

  /** A move's search ends with the first depth that passes `nodes`. */
  constructor(kernel: Kernel, nodes: number, random: Random) {
    this.kernel = kernel;
    this.search = new IterativeDeepening(kernel, this.table);
    this.nodes = nodes;
    this.random = random;
  }

  /** Plays a side line of an earlier game if one is left, or else a game in the league. */
  play(league: League): ScoredGame {
    const sideLine = this.sideLines.pop();
    if (sideLine) return this.playOut(sideLine, sideLine.opening.length + SIDE_LINE_PLIES);
    const game = this.playOut({ ...league, opening: evenOpening(league, this.kernel, this.random) }, MOST_PLIES);
    if (this.random.fraction() < BRANCHING_SHARE) this.sideLines = this.sideLinesOf(game);
    return game;
  }

  private sideLinesOf({ rule, size, opening, played }: ScoredGame): Start[] {
    const trunk = [...opening, ...played.slice(0, this.random.below(played.length))];
    const branches = sampleInnerPositions(this.search, this.kernel, positionAfter(square(size), rule, trunk));
    return branches.map((moves) => ({ rule, size, opening: [...trunk, ...moves] }));
  }

  private playOut({ rule, size, opening }: Start, lastPly: number): ScoredGame {
    const game = new Game(square(size), rule, opening);
    const best: Point[] = [];
    const scores: number[] = [];
    this.table.reset(TABLE_BYTES);
    while (!game.outcome && game.moves.length < lastPly) {
      const line = this.bestLine(game.position);
      if (!line) break;
      const move = pointOf(line.cells[0]);
      const isPlain = pliesToEnd(line.score) <= PLAIN_WIN_PLIES;
      best.push(move);
      scores.push(line.score);
      game.play((!isPlain && this.random.fraction() < EXPLORATION && this.drawnMove()) || move);
      if (isPlain) break;
    }
    return { rule, size, opening, played: game.moves.slice(opening.length), best, scores };
  }

  private bestLine(position: Position): SearchLine | undefined {
    this.table.age();
    return this.search.run(position, {
      tunables: this.tunables,
      lineCount: 1,
      maxDepth: MAX_DEPTH,
      maxNodes: 4 * this.nodes,
      shouldStop: () => false,
      onDepth: ({ nodes, livingMoves }) => nodes < (livingMoves === 1 ? this.nodes / 4 : this.nodes),
    }).lines[0];
  }

  /** A move of the position just searched, drawn from the policy by the Gumbel-max trick. */
  private drawnMove(): Point | undefined {
    const { calls } = this.kernel;
    let drawn = NO_CELL;
    let highest = Number.NEGATIVE_INFINITY;
    calls.listMoves(0, calls.status(), 0);
    for (let entry = calls.nextMove(0); entry !== NO_CELL; entry = calls.nextMove(0)) {
      const logOdds = -policySurpriseOf(entry) / NAT / EXPLORATION_TEMPERATURE;
      const draw = logOdds - Math.log(-Math.log(this.random.fraction()));
      if (draw > highest) [drawn, highest] = [cellOfMove(entry), draw];
    }
    return drawn === NO_CELL ? undefined : pointOf(drawn);
  }
}
