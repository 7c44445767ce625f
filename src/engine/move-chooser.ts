import type { Position } from "../game/position.ts";
import { Kernel } from "../kernel/kernel.ts";
import { BusyTable } from "../search/busy-table.ts";
import {
  IterativeDeepening,
  MAX_DEPTH,
  type SearchLine,
  type SearchRequest,
  type SearchResult,
} from "../search/iterative-deepening.ts";
import { TimeManager } from "../search/time-manager.ts";
import { TranspositionTable } from "../search/transposition-table.ts";
import { tunablesWith } from "../search/tunables.ts";
import { heuristicThought } from "./heuristic.ts";
import { bestResult, type Helpers, type SearchTask } from "./lazy-smp.ts";
import { levelOf, limitsAt, randomFor } from "./levels.ts";
import { LineFinisher } from "./line-finisher.ts";
import { lineOf, lineWithNoMove } from "./lines.ts";
import { withMirrorsNamed } from "./mirrors.ts";
import { excludedBy, type RootChoices, rootOf, wantsScores } from "./root-choices.ts";
import { TablePolicy } from "./table-policy.ts";
import type { Limits, Line, Thought } from "./thought.ts";
import { NEAR_EQUAL, VARIETY_LINES, withVariety } from "./variety.ts";

export interface ChooserParts {
  /** The compiled `kernel.wasm`. */
  readonly kernel: WebAssembly.Module;
  /** The bytes of a weights file. */
  readonly weights: Uint8Array;
  /** Zeroed memory for the transposition table, at least 1 MiB. Only the part that a search needs is touched. */
  readonly table: ArrayBufferLike;
}

/** What to search for. Plain data, which can be sent to another thread. */
export interface Choices extends RootChoices {
  /** From 1, a beginner, to `MAX_LEVEL`, the default. */
  readonly level?: number;
  /** Chooses among near-equal moves with this seed. Without it the best move is always played. */
  readonly varietySeed?: number;
  /** Starts from what earlier searches found even under a node or depth limit, so the result need not repeat. */
  readonly keepsTable?: boolean;
  /** Overrides of the search's tunables, by name. */
  readonly tunables?: Readonly<Record<string, number>>;
}

export interface ThinkOptions extends Choices {
  readonly limits: Limits;
  /** Other threads, whose choosers share this one's table. */
  readonly helpers?: Helpers;
  /** Polled a few times a millisecond; once it returns true, the best move so far is returned. */
  readonly shouldStop?: () => boolean;
  /** Called whenever a depth is completed, and with `defences` also between lines. */
  readonly onProgress?: (thought: Thought) => void;
}

export interface HelpOptions {
  /** Polled with the nodes searched so far. */
  readonly shouldStop: (nodes: number) => boolean;
  readonly onDepth: (result: SearchResult) => void;
}

/** A depth of every defence takes long, so the lines are reported this often within it. */
const LINE_REPORT_MS = 500;

/** Chooses moves, synchronously, on the calling thread. */
export class MoveChooser {
  private readonly table: TranspositionTable;
  private readonly tablePolicy: TablePolicy;
  private readonly search: IterativeDeepening;
  private readonly newSearch: () => IterativeDeepening;
  /** Finishes lines while the other is in the middle of its search. */
  private spareSearch: IterativeDeepening | undefined;

  constructor({ kernel, weights, table }: ChooserParts) {
    this.table = new TranspositionTable(table);
    this.tablePolicy = new TablePolicy(this.table);
    this.newSearch = () => new IterativeDeepening(new Kernel(kernel, weights), this.table);
    this.search = this.newSearch();
  }

  /** Throws a `RangeError` if the position is impossible, the board is full or there is no such level. */
  think(position: Position, options: ThinkOptions): Thought {
    const { varietySeed } = options;
    const exclude = excludedBy(position, options);
    const level = levelOf(options.level);
    const random = randomFor(position, varietySeed);
    const lineCount = options.defences ? Infinity : options.lines;
    if (level.heuristic) return heuristicThought(position, level.heuristic, random, lineCount, exclude);

    // A lower level's strength is its limit, which helpers or a full table would lift.
    const unaided = level.nodes !== undefined && { helpers: undefined, keepsTable: false };
    const atLevel = { ...options, limits: limitsAt(level, options.limits), ...unaided };
    const margin = level.margin ?? (varietySeed === undefined ? undefined : NEAR_EQUAL);
    if (margin === undefined) return this.searchFor(position, atLevel, 1, ({ lines }) => lines);
    // Before the first depth is done, moves only look equal.
    return this.searchFor(position, atLevel, VARIETY_LINES, ({ depth, lines }) =>
      depth > 0 ? withVariety(lines, margin, position, exclude, random) : lines,
    );
  }

  /** Empties the table before the next search. */
  forget(): void {
    this.tablePolicy.forget();
  }

  /** Joins the search of another chooser with the same table. */
  help(task: SearchTask, { shouldStop, onDepth }: HelpOptions): void {
    this.table.state = task.table;
    this.deepen(
      task,
      {},
      () => shouldStop(this.search.nodes),
      (result) => {
        onDepth(result);
        return true;
      },
    );
  }

  /** One search on every thread, against the clock. `choose` has the last word on the order of its lines. */
  private searchFor(
    position: Position,
    options: ThinkOptions,
    usualLines: number,
    choose: (result: SearchResult) => readonly SearchLine[],
  ): Thought {
    const { limits, isAnalysis, shouldStop, onProgress } = options;
    const exclude = excludedBy(position, options);
    const startedAt = performance.now();
    const elapsed = (): number => performance.now() - startedAt;
    const tunables = tunablesWith(options.tunables);
    const clock = new TimeManager(limits, tunables, !wantsScores(options));
    this.tablePolicy.prepare(position, limits, clock.deadline, options.keepsTable === true);
    const root = rootOf(position, options, usualLines);
    const helpers = root.onlyCell === undefined ? options.helpers : undefined;
    const task = { position, tunables, table: this.table.state, busy: helpers?.busy, ...root };

    const nodes = (): number => this.search.nodes + (helpers?.nodes ?? 0);
    const isOutOfTime = (): boolean => elapsed() >= clock.deadline || shouldStop?.() === true;
    const finisher = isAnalysis && new LineFinisher(position, tunables, limits, isOutOfTime);
    const report = (result: SearchResult, lines: readonly Line[], idleSearch: () => IterativeDeepening): Thought => {
      const thought = thoughtOf(result, lines, nodes(), elapsed());
      if (!finisher) return thought;
      const finished = lines.map((line) => finisher.finish(line, thought.nodes, idleSearch));
      return { ...thought, lines: finished.map((line) => withMirrorsNamed(line, position, exclude)) };
    };

    const maxNodes = limits.nodes ?? Infinity;
    let reportedAt = 0;
    const reportPartial = (partial: SearchResult): void => {
      onProgress?.(report(partial, partial.lines.map(lineOf), () => this.spare()));
      reportedAt = elapsed();
    };
    helpers?.start(task);
    const own = this.deepen(
      task,
      limits,
      () => nodes() >= maxNodes || isOutOfTime(),
      (partial) => {
        reportPartial(partial);
        return clock.allowsAnotherDepth(partial, elapsed());
      },
      (soFar) => options.defences && elapsed() - reportedAt >= LINE_REPORT_MS && reportPartial(soFar()),
    );
    const others = helpers?.finish() ?? [];

    if (own.lines.length === 0) return thoughtOf(own, [lineWithNoMove(position)], nodes(), elapsed());
    const result = limits.depth === undefined ? bestResult(own, others) : own;
    return report(result, choose(result).map(lineOf), () => this.search);
  }

  private deepen(
    { position, tunables, lineCount, excluded, onlyCell, busy }: SearchTask,
    { depth: maxDepth = MAX_DEPTH, nodes: maxNodes = Infinity }: Limits,
    shouldStop: () => boolean,
    onDepth: (result: SearchResult) => boolean,
    onLine?: SearchRequest["onLine"],
  ): SearchResult {
    const mayPlay = (cell: number): boolean => (onlyCell === undefined ? !excluded.includes(cell) : cell === onlyCell);
    const request = { tunables, lineCount, maxDepth, maxNodes, mayPlay, shouldStop, onDepth, onLine };
    return this.search.run(position, { ...request, busy: busy && new BusyTable(busy) });
  }

  private spare(): IterativeDeepening {
    this.spareSearch ??= this.newSearch();
    return this.spareSearch;
  }
}

function thoughtOf(result: SearchResult, lines: readonly Line[], nodes: number, time: number): Thought {
  const { depth, deepestPly, livingMoves } = result;
  const selectiveDepth = Math.max(depth, deepestPly);
  return { move: lines[0].moves[0], lines, isForced: livingMoves <= 1, depth, selectiveDepth, nodes, time };
}
