// The script of every Web Worker that the engine runs on.
import type { Port, WorkerSetup } from "../../engine/jobs/messages.ts";
import { runWorker } from "../../engine/jobs/run-worker.ts";
import { helpersThrough } from "./helper-relay.ts";

const page: Port = {
  post: (message) => postMessage(message),
  listen: (listener) => addEventListener("message", ({ data }) => listener(data as never)),
};

addEventListener(
  "message",
  ({ data }: MessageEvent<WorkerSetup>) => runWorker(data, { ...helpersThrough(page), now: Date.now }),
  {
    once: true,
  },
);
