// The threads of Lazy SMP. A thread in a search cannot hear messages, so helpers answer through shared memory.
import { BusyTable } from "../../search/busy-table.ts";
import type { SearchResult } from "../../search/iterative-deepening.ts";
import { bestResult, type Helpers, type SearchTask } from "../lazy-smp.ts";
import { type ChooserParts, MoveChooser } from "../move-chooser.ts";
import type { HelperSetup, Port, StartWorker, WorkerHandle } from "./messages.ts";

interface HelperRequest {
  readonly searchId: number;
  readonly task: SearchTask;
}

// A mailbox starts with a count of nodes and these words. The rest is a result, as JSON.
const [WANTED_SEARCH, COUNTED_SEARCH, RESULT_SEARCH, RESULT_BYTES, LOCK] = [2, 3, 4, 5, 6];
const HEADER_BYTES = 32;
const MAILBOX_BYTES = 256 * 1024;

/** Between one helper and the thread that it helps. All is marked with its search, as a helper may be late to leave one. */
export class Mailbox {
  readonly memory: SharedArrayBuffer;
  private readonly nodes: Float64Array;
  private readonly words: Int32Array;
  private readonly text: Uint8Array;

  constructor(memory = new SharedArrayBuffer(MAILBOX_BYTES)) {
    this.memory = memory;
    this.nodes = new Float64Array(memory, 0, 1);
    this.words = new Int32Array(memory);
    this.text = new Uint8Array(memory, HEADER_BYTES);
  }

  /** The search that the helper should be in; 0 for none. */
  get wantedSearch(): number {
    return Atomics.load(this.words, WANTED_SEARCH);
  }

  set wantedSearch(searchId: number) {
    Atomics.store(this.words, WANTED_SEARCH, searchId);
  }

  writeNodes(searchId: number, nodes: number): void {
    this.nodes[0] = nodes;
    Atomics.store(this.words, COUNTED_SEARCH, searchId);
  }

  readNodes(searchId: number): number {
    return Atomics.load(this.words, COUNTED_SEARCH) === searchId ? this.nodes[0] : 0;
  }

  writeResult(searchId: number, result: SearchResult): void {
    const bytes = new TextEncoder().encode(JSON.stringify(result));
    if (bytes.length > this.text.length) return;
    this.unlessLocked(() => {
      this.text.set(bytes);
      this.words[RESULT_BYTES] = bytes.length;
      this.words[RESULT_SEARCH] = searchId;
    });
  }

  readResult(searchId: number): SearchResult | undefined {
    const { words, text } = this;
    const bytes = this.unlessLocked(() => words[RESULT_SEARCH] === searchId && text.slice(0, words[RESULT_BYTES]));
    return bytes ? JSON.parse(new TextDecoder().decode(bytes)) : undefined;
  }

  /** Neither side waits: a move can do without a helper's result, but must not be late. */
  private unlessLocked<Value>(work: () => Value): Value | undefined {
    if (Atomics.exchange(this.words, LOCK, 1) === 1) return undefined;
    const value = work();
    Atomics.store(this.words, LOCK, 0);
    return value;
  }
}

interface Helper {
  readonly worker: WorkerHandle;
  readonly mailbox: Mailbox;
  readonly started: Promise<unknown>;
}

/** They end with the search worker, and so let go of its table. */
export class HelperThreads implements Helpers {
  private helpers: Helper[] = [];
  private readonly startWorker: StartWorker;
  private readonly parts: ChooserParts;
  private searchId = 0;
  private busyMemory: ArrayBufferLike | undefined;

  constructor(startWorker: StartWorker, parts: ChooserParts) {
    this.startWorker = startWorker;
    this.parts = parts;
  }

  get started(): Promise<unknown> {
    return Promise.all(this.helpers.map(({ started }) => started));
  }

  get busy(): ArrayBufferLike | undefined {
    return this.helpers.length > 0 ? this.busyMemory : undefined;
  }

  get nodes(): number {
    return this.helpers.reduce((sum, { mailbox }) => sum + mailbox.readNodes(this.searchId), 0);
  }

  /** This also replaces any that have failed. */
  resize(count: number): void {
    for (const { worker } of this.helpers.splice(count)) worker.terminate();
    // A page that is not isolated has no shared memory, and so one thread.
    if (count > 0) this.busyMemory ??= BusyTable.newMemory();
    while (this.helpers.length < count) this.helpers.push(this.startHelper());
  }

  start(task: SearchTask): void {
    const searchId = ++this.searchId;
    for (const { worker, mailbox } of this.helpers) {
      mailbox.wantedSearch = searchId;
      worker.post({ searchId, task } satisfies HelperRequest);
    }
  }

  finish(): SearchResult[] {
    for (const { mailbox } of this.helpers) mailbox.wantedSearch = 0;
    return this.helpers.flatMap(({ mailbox }) => mailbox.readResult(this.searchId) ?? []);
  }

  private startHelper(): Helper {
    const mailbox = new Mailbox();
    let settle: (value?: unknown) => void;
    const started = new Promise((resolve) => {
      settle = resolve;
    });
    const worker = this.startWorker({ role: "helper", parts: this.parts, mailbox: mailbox.memory }, () => {
      this.helpers = this.helpers.filter((helper) => helper.worker !== worker);
      worker.terminate();
      settle();
    });
    worker.listen(() => settle());
    return { worker, mailbox, started };
  }
}

/** A helper's side: joins each search that it is sent, until that is no longer wanted. */
export function runHelper(setup: HelperSetup, port: Port): void {
  const chooser = new MoveChooser(setup.parts);
  const mailbox = new Mailbox(setup.mailbox);
  port.listen(({ searchId, task }: HelperRequest) => {
    if (mailbox.wantedSearch !== searchId) return;
    let best: SearchResult | undefined;
    chooser.help(task, {
      shouldStop: (nodes) => {
        mailbox.writeNodes(searchId, nodes);
        return mailbox.wantedSearch !== searchId;
      },
      onDepth: (result) => {
        best = bestResult(best ?? result, [result]);
        mailbox.writeResult(searchId, best);
      },
    });
  });
  port.post("started");
}
