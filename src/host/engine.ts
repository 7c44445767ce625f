import { availableParallelism } from "node:os";
import type { Choices } from "../engine/brain.ts";
import { levelOf } from "../engine/levels.ts";
import { quickMove } from "../engine/quick-move.ts";
import type { Limits, Thought } from "../engine/thought.ts";
import { formatPoint } from "../game/notation.ts";
import type { Point } from "../game/point.ts";
import { boardOf, checkNoFive, isLegal, type Position } from "../game/position.ts";
import type { Solution, SolveRequest } from "../search/solver/solver.ts";
import { type Assets, embeddedAssets } from "./assets.ts";
import { DEFAULT_MEMORY_BYTES, type MemoryPlan, planWithin } from "./memory-budget.ts";
import { monotonicNow } from "./monotonic-now.ts";
import { type RunningJob, SearchThread } from "./search-thread.ts";
import { Watchdog } from "./watchdog.ts";

export interface EngineOptions {
  /** In place of those built in, as for other weights. */
  readonly assets?: Assets;
  /** Bytes that the whole process may take. */
  readonly memoryLimit?: number;
  /** 0 is one a core. There are never more than cores, or than fit in the memory. */
  readonly threads?: number;
}

export interface SearchOptions extends Choices {
  /** Times count from the call. */
  readonly limits: Limits;
  /** Milliseconds after which the best move so far is returned, however late the search thread is. */
  readonly deadline?: number;
  /** Aborting ends the search early; it still resolves, with the best move so far. */
  readonly signal?: AbortSignal;
  /** Called whenever a depth is completed. */
  readonly onProgress?: (thought: Thought) => void;
  /** Called if the search fails, before the best move so far is returned in its place. */
  readonly onFailure?: (error: Error) => void;
}

export interface SolveOptions extends SolveRequest {
  /** Aborting ends the search early; it still resolves, as `unknown`. */
  readonly signal?: AbortSignal;
}

/** Chooses moves on a worker thread, one at a time. It keeps the process alive until it is closed. */
export class Engine {
  private readonly assets: Assets;
  private plan: MemoryPlan;
  private thread: SearchThread;
  private state: "idle" | "thinking" | "closed" = "idle";

  constructor({ assets = embeddedAssets(), memoryLimit = DEFAULT_MEMORY_BYTES, threads = 1 }: EngineOptions = {}) {
    this.assets = assets;
    this.plan = planFor(memoryLimit, threads);
    this.thread = new SearchThread(assets);
  }

  /** As in `EngineOptions`. A lower limit gives memory back as soon as no search is running. */
  setResources(memoryLimit: number, threads: number): void {
    this.plan = planFor(memoryLimit, threads);
    if (this.state === "idle") this.fitThread();
  }

  /** Always resolves with a move, unless the position is impossible or full, or the level unknown: that is a `RangeError`. */
  async think(position: Position, options: SearchOptions): Promise<Thought> {
    const askedAt = monotonicNow();
    if (this.state !== "idle") throw new Error(`the engine is ${this.state}`);
    levelOf(options.level);
    const board = boardOf(position);
    const stoneCount = position.black.length + position.white.length + (position.dead?.length ?? 0);
    if (stoneCount === board.width * board.height) throw new RangeError("the board is full");

    this.state = "thinking";
    const thought = await this.search(position, options, askedAt);
    if (this.state === "thinking") {
      this.state = "idle";
      this.fitThread();
    }

    // The rules have the last word: no fault in the search may cost an illegal move.
    const allows = (move: Point): boolean => isLegal(board, move, position.toMove, position.rule);
    if (thought && allows(thought.move)) return thought;
    const move = quickMove(position);
    if (thought && allows(move)) options.onFailure?.(new Error(`${formatPoint(thought.move)} is not a legal move`));
    const lines = [{ score: { kind: "estimate", value: 0 } as const, moves: [move] }];
    return { move, lines, depth: 0, selectiveDepth: 0, nodes: 0, time: monotonicNow() - askedAt };
  }

  /** Looks for a forced win for the side to move. An impossible or finished position is a `RangeError`. */
  async solve(position: Position, { signal, limits, foursOnly }: SolveOptions = {}): Promise<Solution> {
    if (this.state !== "idle") throw new Error(`the engine is ${this.state}`);
    checkNoFive(position);
    this.state = "thinking";
    const job = { kind: "solve", position, request: { limits, foursOnly } } as const;
    const { result, stop } = this.fitThread().run(job, this.plan.tableBytes);
    if (signal?.aborted) stop();
    else signal?.addEventListener("abort", stop);
    try {
      return await result;
    } catch (error) {
      if (this.state === "thinking") throw error;
      return { verdict: "unknown", line: [], nodes: 0, time: 0 };
    } finally {
      signal?.removeEventListener("abort", stop);
      if (this.state === "thinking") this.state = "idle";
    }
  }

  /** Ends the thread. A search under way resolves with its best move so far. */
  async close(): Promise<void> {
    this.state = "closed";
    await this.thread.close();
  }

  /** The search's result, or what it had found when it failed or ran out of time. */
  private async search(position: Position, options: SearchOptions, askedAt: number): Promise<Thought | undefined> {
    const { limits, deadline = Infinity, signal, onProgress, onFailure, ...choices } = options;
    const watchdog = new Watchdog(askedAt + deadline - monotonicNow());
    let running: RunningJob<Thought> | undefined;
    let latest: Thought | undefined;
    const stop = (): void => {
      running?.stop();
      watchdog.expectStop();
    };
    if (signal?.aborted) stop();
    else signal?.addEventListener("abort", stop);

    try {
      // An earlier search that was given up may still hold the thread, or be about to take it down.
      await Promise.race([this.thread.idle, watchdog.barked]);
      if (watchdog.hasBarked || this.state === "closed") return undefined;
      const job = { kind: "think", position, limits, askedAt, choices, threads: this.plan.threads } as const;
      running = this.fitThread().run(job, this.plan.tableBytes, (thought) => {
        latest = thought;
        if (!watchdog.hasBarked) onProgress?.(thought);
      });
      if (signal?.aborted) running.stop();
      return (await Promise.race([running.result, watchdog.barked])) ?? latest;
    } catch (error) {
      if (this.state !== "closed") onFailure?.(error as Error);
      return latest;
    } finally {
      signal?.removeEventListener("abort", stop);
      watchdog.dismiss();
      running?.stop();
    }
  }

  /** Replaces a thread that has failed, or whose table has the wrong size: only a thread's end frees its table. */
  private fitThread(): SearchThread {
    const { hasEnded, tableBytes = this.plan.tableBytes } = this.thread;
    if (hasEnded || tableBytes !== this.plan.tableBytes)
      this.thread = new SearchThread(this.assets, this.thread.close());
    return this.thread;
  }
}

function planFor(memoryLimit: number, threads: number): MemoryPlan {
  return planWithin(memoryLimit, threads === 1 ? 1 : Math.min(threads || Infinity, availableParallelism()));
}
