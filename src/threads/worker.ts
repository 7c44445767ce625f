// The script of every thread that Node starts.
import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";
import type { Port, WorkerSetup } from "../engine/jobs/messages.ts";
import { runWorker } from "../engine/jobs/run-worker.ts";
import { monotonicNow } from "../runtime/timers.ts";
import { skipBaselineCompiler } from "../runtime/wasm-flags.ts";
import { type WorkerScript, workerStarter } from "./start-worker.ts";

const { setup, script }: { setup: WorkerSetup; script: WorkerScript } = workerData;
const port: Port = {
  post: (message) => parentPort?.postMessage(message),
  listen: (listener) => void parentPort?.on("message", listener as (message: unknown) => void),
};

if (setup.role === "search") {
  // Node loads this clock on first use, and slowly once a changed flag has voided its code cache.
  performance.now();
  skipBaselineCompiler();
  // Otherwise each function of the kernel is compiled during a search.
  setFlagsFromString("--no-wasm-lazy-compilation");
  for (const flag of script.v8Flags ?? []) setFlagsFromString(flag);
}
runWorker(setup, { port, startWorker: workerStarter(script), now: monotonicNow });
