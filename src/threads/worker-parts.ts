// What Node's search workers are made from: the built-in files, or other weights.
import { readFileSync, statSync } from "node:fs";
import type { JobName, RequestOf, ResultOf } from "../engine/jobs/jobs.ts";
import { type RunOptions, SearchWorker, type WorkerParts } from "../engine/jobs/search-worker.ts";
import { isStandalone, readEmbedded } from "../runtime/embedded.ts";
import { MIB, MIN_TABLE_BYTES } from "./memory-budget.ts";
import { workerStarter } from "./start-worker.ts";

const MAX_WEIGHTS_BYTES = 64 * MIB;
/**
 * Joins pairs of wasm vectors into AVX2, if the processor has it. Only V8 for x64 knows the flag, and it is experimental,
 * so only the binaries get it: their Node is pinned, and the system tests compare their search with the script's.
 */
const AVX2_FLAG = "--experimental-wasm-revectorize";

export function workerParts(
  weights: Uint8Array = readEmbedded("weights"),
  v8Flags: readonly string[] = [],
): WorkerParts {
  // Threads are handed shared memory without further copies.
  const shared = new Uint8Array(new SharedArrayBuffer(weights.length));
  shared.set(weights);
  const source = readEmbedded("workerSource").toString();
  const avx2 = isStandalone() && process.arch === "x64" ? [AVX2_FLAG] : [];
  const startWorker = workerStarter({ source, v8Flags: [...v8Flags, ...avx2] });
  return { startWorker, kernel: new Uint8Array(readEmbedded("kernel")), weights: shared };
}

/** With the weights of a file, if one is named. Rejects if the kernel cannot use those. */
export async function loadWorkerParts(weightsPath?: string, v8Flags?: readonly string[]): Promise<WorkerParts> {
  if (weightsPath === undefined) return workerParts(undefined, v8Flags);
  try {
    const file = statSync(weightsPath);
    if (!file.isFile() || file.size > MAX_WEIGHTS_BYTES) throw new Error("it is not a weights file");
    const parts = workerParts(readFileSync(weightsPath), v8Flags);
    // Found out later, the fault would turn a whole match into moves without a search.
    await runAlone(parts, MIN_TABLE_BYTES, "prepare", {});
    return parts;
  } catch (error) {
    throw new Error(`cannot use the weights in ${weightsPath}: ${(error as Error).message}`, { cause: error });
  }
}

/** Runs one job on a worker of its own. */
export function runAlone<Name extends JobName>(
  parts: WorkerParts,
  tableBytes: number,
  name: Name,
  request: RequestOf<Name>,
  options?: RunOptions<Name>,
): Promise<ResultOf<Name>> {
  const worker = new SearchWorker(parts, tableBytes);
  return worker.run(name, request, options).result.finally(() => worker.close());
}
