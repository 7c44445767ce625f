import { Worker } from "node:worker_threads";
import type { StartWorker } from "../engine/jobs/messages.ts";
import { CRAMPED_SPACE } from "../runtime/address-space.ts";

/** A search allocates next to nothing, and the default would let the heap grow by 48 MB before a collection. */
const YOUNG_HEAP_MB = 3;
/** Many times what a thread compiles. By default each reserves 512 MB for its code. */
const CRAMPED_CODE_RANGE = CRAMPED_SPACE === undefined ? {} : { codeRangeSizeMb: 32 };

export interface WorkerScript {
  /** `worker.ts`, bundled. */
  readonly source: string;
  /** For the whole process. The search thread sets them once it runs, since a changed flag voids Node's code cache. */
  readonly v8Flags?: readonly string[];
}

/** Starts Node's threads. They are given the script too, to start helpers from. */
export function workerStarter(script: WorkerScript): StartWorker {
  return (setup, onEnd) => {
    const worker = new Worker(script.source, {
      eval: true,
      // A program that uses the library may have flags, such as --input-type, that would change how the source is read.
      execArgv: [],
      workerData: { setup, script },
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB, ...CRAMPED_CODE_RANGE },
      // Kept apart from the process's own streams, where a stray line loses the game.
      stdout: true,
      stderr: true,
    });
    // An error can overtake the thread's last messages, but its exit cannot.
    let cause = new Error("the search thread ended");
    worker.on("error", (error: Error) => {
      cause = error;
    });
    worker.on("exit", () => onEnd(cause));
    return {
      post: (message) => worker.postMessage(message),
      listen: (listener) => void worker.on("message", listener as (message: unknown) => void),
      terminate: () => worker.terminate(),
    };
  };
}
