import { availableParallelism } from "node:os";
import type { JobName, ProgressOf, RequestOf, ResultOf } from "../engine/jobs/jobs.ts";
import { type RunningJob, SearchWorker, type WorkerParts } from "../engine/jobs/search-worker.ts";
import { levelOf } from "../engine/levels.ts";
import type { Choices } from "../engine/move-chooser.ts";
import { type OpeningDecision, quickDecision } from "../engine/openings/opening-player.ts";
import { checkSwap2, quickSwap2, type Swap2Decision } from "../engine/openings/swap2.ts";
import { quickMove } from "../engine/quick-move.ts";
import { excludedBy } from "../engine/root-choices.ts";
import type { Thought } from "../engine/thought.ts";
import { playOn } from "../game/game.ts";
import { formatPoint } from "../game/notation.ts";
import type { Point } from "../game/point.ts";
import { boardOf, countStones, isLegal, type Position, withMove } from "../game/position.ts";
import { CRAMPED_SPACE, replaceProcess } from "../runtime/address-space.ts";
import { monotonicNow } from "../runtime/timers.ts";
import {
  DEFAULT_MEMORY_BYTES,
  type MemoryPlan,
  MIB,
  MIN_TABLE_BYTES,
  planInSpace,
  planWithin,
} from "./memory-budget.ts";
import { Watchdog } from "./watchdog.ts";

export interface Resources {
  /** Bytes that the whole process may take. */
  readonly memoryLimit?: number;
  /** 0 is one a core. There are never more than cores, or than fit in the memory. */
  readonly threads?: number;
  /** Bytes that the table may take, if that is less than the memory leaves it. */
  readonly tableLimit?: number;
}

/** How a search is watched over. Its times count from the call. */
export interface Supervision<Progress> {
  /** Milliseconds after which the best answer so far is returned, however late the worker is. */
  readonly deadline?: number;
  /** Aborting ends the search early; it still resolves, with the best answer so far. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Called if the search fails, before the best answer so far is returned in its place. */
  readonly onFailure?: (error: Error) => void;
}

interface UntimedOptions<Progress> extends Pick<Supervision<Progress>, "signal" | "onProgress"> {
  readonly usesHelpers?: boolean;
}

/** An opponent who has walked away should not keep a core busy all day. */
const MAX_PONDER_MS = 10 * 60_000;

/** A judge adds up the memory of a bot's processes. */
const WAITING_PROCESS_BYTES = 50 * MIB;

/**
 * A search worker and its helpers, within a memory budget. It runs one job at a time, replaces a worker that fails, and
 * answers for one that is late. It keeps the process alive until it is closed.
 */
export class ThreadPool {
  private readonly parts: WorkerParts;
  private plan: MemoryPlan;
  private worker: SearchWorker;
  private state: "idle" | "thinking" | "closed" = "idle";
  private pondering: { readonly job: RunningJob<Thought>; readonly timer: NodeJS.Timeout } | undefined;

  constructor(parts: WorkerParts, resources: Resources = {}) {
    this.parts = parts;
    this.plan = planFor(resources);
    this.worker = new SearchWorker(parts, this.plan.tableBytes);
  }

  /** A lower limit gives memory back as soon as no search is running. */
  setResources(resources: Resources): void {
    this.plan = planFor(resources);
    if (this.state === "idle") this.fitWorker();
  }

  /** Always resolves with a move, but for a `RangeError` if the position is impossible or full, or the level unknown. */
  async think(request: RequestOf<"think">, supervision: Supervision<Thought> = {}): Promise<Thought> {
    const askedAt = monotonicNow();
    const { position } = request;
    levelOf(request.level);
    // Only for its checks: the kernel takes a position on trust.
    countStones(position);
    const thought = await this.supervise("think", request, askedAt, supervision, () => quickThought(request));

    // The rules have the last word: no fault in the search may cost an illegal move.
    const board = boardOf(position);
    const allows = (move: Point): boolean => isLegal(board, move, position.toMove, position.rule);
    const legal = allows(thought.move) ? thought : quickThought(request);
    if (legal !== thought && allows(legal.move)) {
      supervision.onFailure?.(new Error(`${formatPoint(thought.move)} is not a legal move`));
    }
    return legal.nodes > 0 ? legal : { ...legal, time: monotonicNow() - askedAt };
  }

  /** Always resolves with a decision, but for a `RangeError` if none is due on these stones, or the level unknown. */
  async decideSwap2(request: RequestOf<"swap2">, supervision: Supervision<Swap2Decision>): Promise<Swap2Decision> {
    const askedAt = monotonicNow();
    levelOf(request.level);
    checkSwap2(request.opening);
    return this.supervise("swap2", request, askedAt, supervision, () => quickSwap2(request.opening, request.seed));
  }

  /** Always resolves with a decision, but for a `RangeError` if the opening is over, or the level unknown. */
  async decideOpening(
    request: RequestOf<"opening">,
    supervision: Supervision<OpeningDecision>,
  ): Promise<OpeningDecision> {
    const askedAt = monotonicNow();
    levelOf(request.level);
    const fallback = quickDecision(request.opening, request.seed);
    return this.supervise("opening", request, askedAt, supervision, () => fallback);
  }

  /** Any job, with no clock to keep. It rejects if the worker fails, and has no result if the pool is closed first. */
  async run<Name extends JobName>(
    name: Name,
    request: RequestOf<Name>,
    { signal, onProgress, usesHelpers }: UntimedOptions<ProgressOf<Name>> = {},
  ): Promise<ResultOf<Name> | undefined> {
    let running: RunningJob<ResultOf<Name>> | undefined;
    const stop = (): void => running?.stop();
    return this.exclusively(signal, stop, async () => {
      const threads = usesHelpers ? this.plan.threads : undefined;
      running = this.fitWorker().run(name, request, { threads, onProgress });
      if (signal?.aborted) stop();
      try {
        return await running.result;
      } catch (error) {
        if (!this.isClosed) throw error;
        return undefined;
      }
    });
  }

  /** Fills the table from the opponent's position, until `stopPondering` or the next search. */
  ponder(position: Position, choices: Pick<Choices, "tunables"> = {}): void {
    if (this.state !== "idle") return;
    this.stopPondering();
    // Under a time limit, the search would end as soon as it saw that the opponent has only one move.
    const job = this.fitWorker().run("think", { ...choices, position, limits: {} }, { threads: this.plan.threads });
    this.pondering = { job, timer: setTimeout(() => this.stopPondering(), MAX_PONDER_MS).unref() };
  }

  stopPondering(): void {
    clearTimeout(this.pondering?.timer);
    this.pondering?.job.stop();
    this.pondering = undefined;
  }

  /** The next search starts from an empty table. */
  forget(): void {
    if (this.worker.hasTable) this.worker.run("forget", {});
  }

  /** Ends the threads. A search under way resolves with its best move so far. */
  async close(): Promise<void> {
    this.state = "closed";
    await this.worker.close();
  }

  /** The job's result, or what it had found when it failed or ran out of time, or else the `fallback`. */
  private async supervise<Name extends JobName>(
    name: Name,
    request: RequestOf<Name>,
    askedAt: number,
    { deadline = Infinity, signal, onProgress, onFailure }: Supervision<ProgressOf<Name>>,
    fallback: () => ProgressOf<Name>,
  ): Promise<ResultOf<Name> | ProgressOf<Name>> {
    let running: RunningJob<ResultOf<Name>> | undefined;
    let latest: ProgressOf<Name> | undefined;
    const watchdog = new Watchdog();
    const stop = (): void => {
      running?.stop();
      watchdog.expectStop();
    };
    const hear = (progress: ProgressOf<Name>): void => {
      latest = progress;
      if (!watchdog.hasExpired) onProgress?.(progress);
    };
    const bestSoFar = (): ProgressOf<Name> => (latest ??= fallback());
    return this.exclusively(signal, stop, async () => {
      // A machine too busy to start the worker is also slow to work out a fallback, so that cannot wait for the deadline.
      watchdog.expireIn(askedAt + deadline - monotonicNow(), bestSoFar);
      try {
        // An earlier search that was given up may still hold the worker, or be about to take it down.
        await Promise.race([this.worker.idle, watchdog.expired]);
        if (watchdog.hasExpired || this.isClosed) return bestSoFar();
        running = this.fitWorker().run(name, request, { threads: this.plan.threads, askedAt, onProgress: hear });
        if (signal?.aborted) running.stop();
        return (await Promise.race([running.result, watchdog.expired])) ?? bestSoFar();
      } catch (error) {
        if (!this.isClosed) onFailure?.(error as Error);
        return bestSoFar();
      } finally {
        watchdog.cancel();
        running?.stop();
      }
    });
  }

  /** Holds the pool for the length of `work`, and calls `stop` if the signal is or becomes aborted. */
  private async exclusively<Result>(
    signal: AbortSignal | undefined,
    stop: () => void,
    work: () => Promise<Result>,
  ): Promise<Result> {
    if (this.state !== "idle") throw new Error(`the engine is ${this.state}`);
    this.state = "thinking";
    this.stopPondering();
    if (signal?.aborted) stop();
    else signal?.addEventListener("abort", stop);
    try {
      return await work();
    } finally {
      signal?.removeEventListener("abort", stop);
      if (!this.isClosed) {
        this.state = "idle";
        this.fitWorker();
      }
    }
  }

  private get isClosed(): boolean {
    return this.state === "closed";
  }

  /** Replaces a worker that has failed, or whose table has the wrong size. */
  private fitWorker(): SearchWorker {
    const { worker, parts, plan } = this;
    const fits = !worker.hasEnded && worker.tryTableSize(plan.tableBytes);
    if (!fits) this.worker = new SearchWorker(parts, plan.tableBytes, worker.close());
    return this.worker;
  }
}

function quickThought(request: RequestOf<"think">): Thought {
  const { position } = request;
  const excluded = excludedBy(position, request);
  const move = quickMove(position, excluded);
  const needsReply = request.balance?.moves === 2 && !playOn(boardOf(position), move, position.toMove, position.rule);
  const moves = needsReply ? [move, quickMove(withMove(position, move), excluded)] : [move];
  const lines = [{ score: { kind: "estimate", value: 0 } as const, moves }];
  return { move, lines, depth: 0, selectiveDepth: 0, nodes: 0, time: 0 };
}

function planFor({ memoryLimit = DEFAULT_MEMORY_BYTES, threads = 1, tableLimit = Infinity }: Resources): MemoryPlan {
  const wanted = threads === 1 ? 1 : Math.min(threads || Infinity, availableParallelism());
  const waiting = CRAMPED_SPACE !== undefined && !replaceProcess ? WAITING_PROCESS_BYTES : 0;
  const plan = planInSpace(planWithin(memoryLimit - waiting, wanted), CRAMPED_SPACE);
  return { ...plan, tableBytes: Math.max(MIN_TABLE_BYTES, Math.min(plan.tableBytes, Math.floor(tableLimit))) };
}
