import type { StartWorker } from "../../engine/jobs/messages.ts";
import { assetUrl } from "../offline/build.ts";
import { servingHelpers } from "./helper-relay.ts";

const WORKER_SCRIPT = "engine.js";

/** Starts `worker.ts`, and later any helpers that it asks for. */
export const startWorker: StartWorker = (setup, onEnd) => servingHelpers(startScript(setup, onEnd), startScript);

/** A worker's first message is its setup. */
const startScript: StartWorker = (setup, onEnd) => {
  const worker = new Worker(assetUrl(WORKER_SCRIPT));
  worker.onerror = (event) => {
    event.preventDefault();
    onEnd(new Error(event.message ?? `${WORKER_SCRIPT} did not load`));
  };
  worker.postMessage(setup);
  return {
    post: (message) => worker.postMessage(message),
    listen: (listener) => worker.addEventListener("message", ({ data }) => listener(data as never)),
    terminate: () => worker.terminate(),
  };
};
