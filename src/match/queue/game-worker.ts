import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { DelayedError, type Job, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { withoutRepeats } from "../../host/without-repeats.ts";
import { LocalArena, tryOut } from "../local-arena.ts";
import { GuardedProcess } from "../process/guarded-process.ts";
import type { Launch } from "../process/launch.ts";
import type { GameTask, PlayedGame } from "../task.ts";
import { leaseKey, QUEUE_NAME, type Refusal, readJob } from "./messages.ts";
import { briefly, connect } from "./redis.ts";

/** The games of a worker that has been silent this long go to others. */
const LOCK_MS = 10_000;
const STALL_CHECK_MS = 2000;
const RETRY_MS = 1000;
/** After a whole round of the queue without a game that it can play, a worker rests this long. */
const REST_MS = 1000;
const TRY_OUT_AGAIN_MS = 60_000;

export interface WorkerOptions {
  readonly url: string;
  /** By the names that matches use. Nothing else is ever run. */
  readonly engines: ReadonlyMap<string, Launch>;
  readonly concurrency: number;
  readonly onGame: (played: PlayedGame) => void;
  readonly onNote: (message: string) => void;
}

/** Plays games from the queue, for any match whose engines it has. */
export class GameWorker {
  private readonly options: WorkerOptions;
  private readonly redis: Redis;
  private readonly arena: LocalArena;
  private readonly worker: Worker<unknown, PlayedGame | null>;
  /** By size and engine. */
  private readonly tryOuts = new Map<string, Promise<unknown>>();
  private readonly noteOnce: (message: string) => void;
  /** The jobs that it has passed on since it last played or rested. */
  private readonly passed = new Set<string | undefined>();
  private isClosed = false;

  /** Rejects if an engine cannot be run, or the queue cannot be reached. */
  static async start(options: WorkerOptions): Promise<GameWorker> {
    for (const launch of options.engines.values()) await GuardedProcess.checkRunnable(launch);
    const started = new GameWorker(await connect(options.url, options.onNote), options);
    try {
      await started.worker.waitUntilReady();
    } catch (error) {
      await started.close();
      throw error;
    }
    return started;
  }

  private constructor(redis: Redis, options: WorkerOptions) {
    const { engines, concurrency } = options;
    this.options = options;
    this.noteOnce = withoutRepeats(options.onNote);
    this.redis = redis;
    this.arena = new LocalArena(engines, concurrency);
    this.worker = new Worker(QUEUE_NAME, (job, token) => this.take(job, token), {
      connection: redis,
      concurrency,
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      runRetryDelay: RETRY_MS,
    });
    // Lost connections and locks: in either case the match queues the game again.
    this.worker.on("error", () => {});
  }

  /** The games in progress are given up, for others to play. */
  async close(): Promise<void> {
    this.isClosed = true;
    const closed = this.worker.close();
    await this.arena.close();
    await briefly(closed);
    await briefly(this.worker.disconnect());
    this.redis.disconnect();
  }

  private async take(job: Job<unknown>, token: string | undefined): Promise<PlayedGame | null> {
    // Before the job is understood, or those of a newer Pentad's dead match would go round for ever.
    if (!(await this.redis.exists(leaseKey(String(Object(job.data).run))))) return null;
    try {
      const { task } = readJob(job.data);
      for (const { name } of task.entrants) await this.ensureFit(name, task);
      this.passed.clear();
      const played = await this.arena.play(task);
      this.options.onGame(played);
      return played;
    } catch (error) {
      if (this.isClosed) throw error;
      return this.passOn(job, token, (error as Error).message);
    }
  }

  /** An engine that cannot start on this machine must not be scored as losing. */
  private ensureFit(name: string, task: GameTask): Promise<unknown> {
    const launch = this.options.engines.get(name);
    if (!launch) throw new Error(`it has no engine called ${name}`);
    const key = `${task.size} ${name}`;
    let trial = this.tryOuts.get(key);
    if (!trial) {
      trial = tryOut(name, launch, task);
      trial.catch(() => setTimeout(() => this.tryOuts.delete(key), TRY_OUT_AGAIN_MS).unref());
      this.tryOuts.set(key, trial);
    }
    return trial;
  }

  private async passOn(job: Job<unknown>, token: string | undefined, why: string): Promise<never> {
    this.noteOnce(`This worker passes games on: ${why}`);
    const progress: Refusal = { refusal: `${why} (on ${hostname()})` };
    if ((Object(job.progress) as Refusal).refusal !== progress.refusal) await job.updateProgress(progress);
    // To the back of the queue, with no real delay: that would keep the game from the workers that can play it.
    await job.moveToDelayed(0, token);
    if (this.passed.has(job.id)) {
      this.passed.clear();
      await sleep(REST_MS);
    } else this.passed.add(job.id);
    throw new DelayedError();
  }
}
