import { randomUUID } from "node:crypto";
import { type JobsOptions, Queue, QueueEvents } from "bullmq";
import type { Redis } from "ioredis";
import { withoutRepeats } from "../../host/without-repeats.ts";
import type { Arena, GameTask, PlayedGame } from "../task.ts";
import { type GameJob, JOB_VERSION, leaseKey, QUEUE_NAME, type Refusal, readResult } from "./messages.ts";
import { briefly, connect } from "./redis.ts";

const SWEEP_MS = 2000;
const LEASE_SECONDS = 30;
/** With no game taken for this long, the user is told what the match waits for. */
const IDLE_MS = 10_000;

/** The match's own journal is the record, so Redis keeps nothing that is over. */
const JOB_OPTIONS: JobsOptions = { removeOnComplete: true, removeOnFail: true };

interface Wanted {
  readonly task: GameTask;
  readonly resolve: (played: PlayedGame) => void;
  readonly reject: (error: Error) => void;
}

/**
 * Hands games to workers. Redis is trusted with nothing: a game is wanted until its first sound result arrives, and is
 * queued again whenever it is found missing. So a game may be played twice, but is never lost or counted twice.
 */
export class QueueArena implements Arena {
  readonly concurrency: number;
  private readonly run = randomUUID();
  /** By job id. */
  private readonly wanted = new Map<string, Wanted>();
  private readonly redis: Redis;
  private readonly queue: Queue<GameJob>;
  private readonly events: QueueEvents;
  private readonly noteOnce: (message: string) => void;
  private readonly openedAt = performance.now();
  private hasHeardOfWorker = false;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  /** `concurrency` is how many games are in the queue or being played at a time. */
  static async open(url: string, concurrency: number, onNote: (message: string) => void): Promise<QueueArena> {
    const arena = new QueueArena(await connect(url, onNote), concurrency, onNote);
    try {
      await Promise.all([arena.queue.waitUntilReady(), arena.events.waitUntilReady(), arena.renewLease()]);
    } catch (error) {
      await arena.close();
      throw error;
    }
    arena.sweepSoon();
    return arena;
  }

  private constructor(redis: Redis, concurrency: number, onNote: (message: string) => void) {
    this.redis = redis;
    this.concurrency = concurrency;
    this.noteOnce = withoutRepeats(onNote);
    this.queue = new Queue(QUEUE_NAME, { connection: redis, defaultJobOptions: JOB_OPTIONS });
    // From the start of the stream, so that no result can slip in before we listen.
    this.events = new QueueEvents(QUEUE_NAME, { connection: redis, lastEventId: "0-0" });
    this.queue.on("error", () => {});
    this.events.on("error", () => {});
    this.events.on("completed", ({ jobId, returnvalue }) => this.receive(jobId, returnvalue));
    this.events.on("active", ({ jobId }) => {
      this.hasHeardOfWorker ||= this.wanted.has(jobId);
    });
    this.events.on("progress", ({ jobId, data }) => {
      if (this.wanted.has(jobId)) this.noteOnce(`A worker passes games on: ${(Object(data) as Refusal).refusal}`);
    });
  }

  play(task: GameTask): Promise<PlayedGame> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) return reject(new Error("the game was given up"));
      const id = `${this.run}-${task.game}`;
      this.wanted.set(id, { task, resolve, reject });
      this.enqueue(id).catch((error) => this.noteTrouble(error));
    });
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    clearTimeout(this.timer);
    const unplayed = [...this.wanted];
    this.wanted.clear();
    for (const [, { reject }] of unplayed) reject(new Error("the game was given up"));
    await briefly(Promise.all([this.redis.del(leaseKey(this.run)), ...unplayed.map(([id]) => this.queue.remove(id))]));
    await briefly(Promise.all([this.events.close(), this.queue.close()]));
    this.redis.disconnect();
  }

  private async enqueue(id: string): Promise<void> {
    const task = this.wanted.get(id)?.task;
    if (task) await this.queue.add("game", { version: JOB_VERSION, run: this.run, task }, { jobId: id });
  }

  private receive(id: string, result: unknown): void {
    const wanted = this.wanted.get(id);
    // A worker that took the game for an unwanted one returns nothing.
    if (!wanted || result === null) return;
    try {
      wanted.resolve(readResult(result, wanted.task));
      this.wanted.delete(id);
    } catch (error) {
      this.noteOnce(`A worker's result was refused, and the game is played again: ${(error as Error).message}`);
    }
  }

  private renewLease(): Promise<unknown> {
    return this.redis.set(leaseKey(this.run), "", "EX", LEASE_SECONDS);
  }

  private sweepSoon(): void {
    if (this.isClosed) return;
    this.timer = setTimeout(async () => {
      await this.sweep().catch((error) => this.noteTrouble(error));
      this.sweepSoon();
    }, SWEEP_MS);
  }

  /** Queues again what a restart of Redis, a stopped worker or a refused result has left undone. */
  private async sweep(): Promise<void> {
    await this.renewLease();
    const restore = async (id: string): Promise<void> => {
      if (!(await this.redis.exists(this.queue.toKey(id)))) await this.enqueue(id);
    };
    await Promise.all(Array.from(this.wanted.keys(), restore));
    if (this.wanted.size > 0 && !this.hasHeardOfWorker && performance.now() - this.openedAt > IDLE_MS) {
      this.noteOnce("No worker has taken a game yet. Start one with pentad worker --queue URL --engine NAME=CMD.");
    }
  }

  private noteTrouble({ message }: Error): void {
    if (!this.isClosed) this.noteOnce(`The queue refused a command, which will be tried again: ${message}`);
  }
}
