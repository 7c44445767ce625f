import type { BenchPosition, BenchResult } from "../engine/bench.ts";
import type { Limits, Thought } from "../engine/thought.ts";
import type { Position } from "../game/position.ts";

/** What a worker is started with. */
export interface WorkerSetup {
  readonly kernel: Uint8Array<ArrayBuffer>;
  readonly weights: Uint8Array;
  /** One shared number: every job up to this id should stop. */
  readonly stoppedUpTo: Int32Array;
}

export type Job =
  | { readonly kind: "prepare" }
  | { readonly kind: "bench" }
  | {
      readonly kind: "think";
      readonly position: Position;
      readonly limits: Limits;
      /** The moment from which `limits` count, by `monotonicNow`. */
      readonly askedAt: number;
      readonly varietySeed?: number;
      readonly tunables?: Readonly<Record<string, number>>;
    };

export interface BenchProgress {
  readonly position: BenchPosition;
  readonly thought: Thought;
}

/** What each kind of job reports on its way, and at its end. */
export interface JobReports {
  readonly prepare: { readonly progress: never; readonly result: undefined };
  readonly bench: { readonly progress: BenchProgress; readonly result: BenchResult };
  readonly think: { readonly progress: Thought; readonly result: Thought };
}

export interface Request {
  readonly id: number;
  /** A worker allocates its table for its first job, and keeps it for life. */
  readonly tableBytes: number;
  readonly job: Job;
}

export interface Report {
  readonly id: number;
  readonly kind: "progress" | "result";
  readonly value: unknown;
}
