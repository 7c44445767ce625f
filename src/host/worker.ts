import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import { runBench } from "../engine/bench.ts";
import { Brain } from "../engine/brain.ts";
import type { Limits } from "../engine/thought.ts";
import { MIN_TABLE_BYTES } from "./memory-budget.ts";
import type { BenchProgress, Report, Request, WorkerSetup } from "./messages.ts";
import { monotonicNow } from "./monotonic-now.ts";

const setup: WorkerSetup = workerData;

// Otherwise each function of the kernel is compiled during a search, and to slow code first.
setFlagsFromString("--no-liftoff");
setFlagsFromString("--no-wasm-lazy-compilation");
const kernel = new WebAssembly.Module(setup.kernel);

let brain: Brain | undefined;

function allocateTable(bytes: number): ArrayBufferLike {
  try {
    return new SharedArrayBuffer(bytes);
  } catch (error) {
    // A machine may have less to give than its manager allows.
    if (bytes < 2 * MIN_TABLE_BYTES) throw error;
    return allocateTable(Math.floor(bytes / 2 / MIN_TABLE_BYTES) * MIN_TABLE_BYTES);
  }
}

function limitsAfter(elapsed: number, limits: Limits): Limits {
  const less = (time: number | undefined): number | undefined =>
    time === undefined ? undefined : Math.max(1, time - elapsed);
  return { ...limits, moveTime: less(limits.moveTime), timeLeft: less(limits.timeLeft) };
}

function run({ id, tableBytes, job }: Request, onProgress: (value: unknown) => void): unknown {
  brain ??= new Brain({ kernel, weights: setup.weights, table: allocateTable(tableBytes) });
  switch (job.kind) {
    case "prepare":
      return undefined;
    case "bench":
      return runBench(brain, (position, thought) => onProgress({ position, thought } satisfies BenchProgress));
    case "think":
      return brain.think(job.position, {
        limits: limitsAfter(monotonicNow() - job.askedAt, job.limits),
        varietySeed: job.varietySeed,
        tunables: job.tunables,
        shouldStop: () => Atomics.load(setup.stoppedUpTo, 0) >= id,
        onProgress,
      });
  }
}

// Nothing is caught here: after an exception the kernel's state is unknown, so the thread ends and is replaced.
parentPort?.on("message", (request: Request) => {
  const report = (kind: Report["kind"], value: unknown): void =>
    parentPort?.postMessage({ id: request.id, kind, value } satisfies Report);
  const result = run(request, (progress) => report("progress", progress));
  report("result", result);
});
