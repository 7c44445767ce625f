import { constants } from "node:os";
import { Engine } from "../host/library-engine.ts";
import { loadAssets } from "../host/load-assets.ts";
import { parseThreads } from "../protocol/flags.ts";
import { lastOf } from "./flags.ts";
import type { Flags } from "./study-flags.ts";

/** No manager sets a limit here, and only what a search needs is touched. */
const MEMORY_MIB = 1024;

/** Runs `work` with an engine. The first Ctrl-C aborts its signal, so that it can still report what it has found. */
export async function withEngine(
  flags: Flags,
  work: (engine: Engine, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const threads = parseThreads(lastOf(flags.threads) as string | undefined);
  const { weights } = await loadAssets(lastOf(flags.weights) as string | undefined);
  const engine = new Engine({ weights, threads, memory: MEMORY_MIB });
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
