import type { SolverParts } from "../../search/solver/solver.ts";
import type { Answers, Job, Kind, Questions, Report } from "./jobs.ts";

const WORKER_SCRIPT = "engine.js";

let loading: Promise<SolverParts> | undefined;

async function download(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

/** Not compiled as a stream, because some hosts get the type of a `.wasm` file wrong. */
async function loadParts(): Promise<SolverParts> {
  const [kernel, weights] = await Promise.all(["kernel.wasm", "pentad.net"].map(download));
  return { kernel: await WebAssembly.compile(kernel), weights: new Uint8Array(weights) };
}

export interface Listener<K extends Kind> {
  readonly onAnswer: (answer: Answers[K], isFinal: boolean) => void;
  readonly onError: (message: string) => void;
}

/** The engine in a Web Worker. With no shared memory, the only way to stop a search is to end its worker. */
export class PageEngine {
  private worker: Worker | undefined;
  private job: object | undefined;

  /** Replaces the job in hand. Nothing more is heard of a job once it is stopped. */
  async ask<K extends Kind>(kind: K, question: Questions[K], { onAnswer, onError }: Listener<K>): Promise<void> {
    this.stop();
    const job = { kind, question };
    this.job = job;
    const fail = (message: string): void => {
      if (this.job !== job) return;
      this.close();
      onError(message);
    };
    try {
      loading ??= loadParts();
      const parts = await loading;
      if (this.job !== job) return;
      const message: Job<K> = this.worker ? job : { ...job, parts };
      this.worker ??= new Worker(WORKER_SCRIPT);
      this.worker.onerror = (event) => fail(event.message ?? `${WORKER_SCRIPT} did not load`);
      this.worker.onmessage = ({ data }: MessageEvent<Report<K>>) => {
        if ("error" in data) fail(data.error);
        else if (this.job === job) {
          if (data.isFinal) this.job = undefined;
          onAnswer(data.answer, data.isFinal);
        }
      };
      this.worker.postMessage(message);
    } catch (error) {
      loading = undefined;
      fail((error as Error).message);
    }
  }

  /** An idle worker is kept, with what its table has learnt. */
  stop(): void {
    if (this.job) this.close();
  }

  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.job = undefined;
  }
}
