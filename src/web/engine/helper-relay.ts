// The page starts the search worker's helpers and passes their messages on. In Firefox, `new Worker` inside a worker
// now and then never returns.
import type { Port, StartWorker, WorkerHandle, WorkerSetup } from "../../engine/jobs/messages.ts";

type Order = { readonly helper: number } & (
  | { readonly kind: "start"; readonly setup: WorkerSetup }
  | { readonly kind: "post"; readonly message: unknown }
  | { readonly kind: "terminate" }
);

type News = { readonly helper: number } & (
  | { readonly kind: "message"; readonly message: unknown }
  | { readonly kind: "end"; readonly cause: string }
);

/** The page's side. Returns the worker without its helpers' messages, and ends them with it. */
export function servingHelpers(worker: WorkerHandle, startWorker: StartWorker): WorkerHandle {
  const helpers = new Map<number, WorkerHandle>();
  const tell = (news: News): void => worker.post(news);
  let hasEnded = false;

  function start(helper: number, setup: WorkerSetup): void {
    const started = startWorker(setup, ({ message }) => tell({ helper, kind: "end", cause: message }));
    started.listen((message) => tell({ helper, kind: "message", message }));
    helpers.set(helper, started);
  }

  worker.listen((order: Order) => {
    if (hasEnded || !isRelayed(order)) return;
    if (order.kind === "start") start(order.helper, order.setup);
    else if (order.kind === "post") helpers.get(order.helper)?.post(order.message);
    else {
      helpers.get(order.helper)?.terminate();
      helpers.delete(order.helper);
    }
  });
  return {
    ...withoutRelayed(worker),
    terminate() {
      hasEnded = true;
      for (const each of [worker, ...helpers.values()]) each.terminate();
    },
  };
}

/** A worker's side: its port without the helpers' messages, and the way to start one. */
export function helpersThrough(page: Port): { readonly port: Port; readonly startWorker: StartWorker } {
  const order = (given: Order): void => page.post(given);
  const listeners = new Map<number, (news: News) => void>();
  let lastHelper = 0;
  page.listen((news: News) => isRelayed(news) && listeners.get(news.helper)?.(news));

  const startWorker: StartWorker = (setup, onEnd) => {
    const helper = ++lastHelper;
    const heard: ((message: never) => void)[] = [];
    listeners.set(helper, (news) => {
      if (news.kind === "end") onEnd(new Error(news.cause));
      else for (const listener of heard) listener(news.message as never);
    });
    order({ helper, kind: "start", setup });
    return {
      post: (message) => order({ helper, kind: "post", message }),
      listen: (listener) => heard.push(listener),
      terminate() {
        listeners.delete(helper);
        order({ helper, kind: "terminate" });
      },
    };
  };
  return { port: withoutRelayed(page), startWorker };
}

function isRelayed(message: object): boolean {
  return Object.hasOwn(message, "helper");
}

function withoutRelayed({ post, listen }: Port): Port {
  return { post, listen: (listener) => listen((message) => isRelayed(message) || listener(message)) };
}
