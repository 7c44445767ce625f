import { constants } from "node:os";
import { Engine } from "../host/engine.ts";
import { loadAssets } from "../host/load-assets.ts";
import { MIB } from "../host/memory-budget.ts";
import { parseThreads } from "../protocol/flags.ts";
import { lastOf } from "./flags.ts";
import type { Flags } from "./study-flags.ts";

/** No manager sets a limit here, and only what a search needs is touched. */
const MEMORY_BYTES = 1024 * MIB;

/** Runs `work` with an engine. The first Ctrl-C aborts its signal, so that it can still report what it has found. */
export async function withEngine(
  flags: Flags,
  work: (engine: Engine, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const threads = parseThreads(lastOf(flags.threads) as string | undefined);
  const assets = await loadAssets(lastOf(flags.weights) as string | undefined);
  const engine = new Engine({ assets, threads, memoryLimit: MEMORY_BYTES });
  const stopper = new AbortController();
  const stop = (): void => {
    process.exitCode = 128 + constants.signals.SIGINT;
    stopper.abort();
  };
  process.once("SIGINT", stop);
  try {
    await work(engine, stopper.signal);
  } finally {
    process.off("SIGINT", stop);
    await engine.close();
  }
}

/** In play a failed search still moves. Here its move would pass for analysis. */
export function onFailure(error: Error): never {
  throw new Error(`the search failed: ${error.message}`, { cause: error });
}
