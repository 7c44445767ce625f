import { once } from "node:events";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Resolves at the first request to stop. A second one ends the process at once. */
export async function stopSignal(): Promise<void> {
  const stopped = new AbortController();
  await Promise.race(STOP_SIGNALS.map((signal) => once(process, signal, { signal: stopped.signal })));
  stopped.abort();
}
