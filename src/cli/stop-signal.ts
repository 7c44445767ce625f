import { constants } from "node:os";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Hears the first request to stop; a second one ends the process at once. Returns the way to stop listening. */
function onStopSignal(listener: (signal: NodeJS.Signals) => void): () => void {
  const hear = (signal: NodeJS.Signals): void => {
    ignore();
    listener(signal);
  };
  const ignore = (): void => {
    for (const signal of STOP_SIGNALS) process.off(signal, hear);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, hear);
  return ignore;
}

/** For a command that runs until it is stopped, which is then its proper end. */
export function stopSignal(): Promise<unknown> {
  return new Promise(onStopSignal);
}

/** For a command that can be cut short and still report. It then exits as a shell expects: 130 after Ctrl-C. */
export function abortOnStopSignal(stopper: AbortController): () => void {
  return onStopSignal((signal) => {
    process.exitCode = 128 + constants.signals[signal];
    stopper.abort();
  });
}
