import { buildSync } from "esbuild";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { quickMove } from "../engine/quick-move.ts";
import { parseMoves } from "../game/notation.ts";
import { positionAfter } from "../game/position.ts";
import { MIB, memoryFloor, planInSpace, planWithin } from "./memory-budget.ts";
import { workerStarter } from "./start-worker.ts";
import { ThreadPool } from "./thread-pool.ts";

vi.mock("../engine/quick-move.ts", { spy: true });

/** Stands in for the search worker. The depth limit picks how it behaves, and it reports its thread as its nodes. */
const SCRIPT = `
  import { parentPort, workerData, threadId } from "node:worker_threads";
  import { createBirpc } from "birpc";
  function run({ id, request }) {
    const behaviour = request.limits.depth;
    while (behaviour === 7);
    if (behaviour !== 1) caller.progress.asEvent(id, { move: { x: 1, y: 1 }, nodes: threadId });
    if (behaviour === 1 || behaviour === 2) throw new Error("out of order");
    if (behaviour === 6) process.exit();
    while (behaviour === 3);
    while (behaviour === 4 && Atomics.load(workerData.setup.stoppedUpTo, 0) < id);
    return { move: behaviour === 5 ? { x: 7, y: 7 } : { x: 2, y: 2 }, nodes: threadId };
  }
  const caller = createBirpc({ run }, { post: (data) => parentPort.postMessage(data), on: (hear) => parentPort.on("message", hear) });`;
const [{ text: SCRIPTED_WORKER }] = buildSync({
  stdin: { contents: SCRIPT, resolveDir: "." },
  bundle: true,
  platform: "node",
  write: false,
}).outputFiles;
const [ANSWERS, DIES_AT_ONCE, DIES_LATER, HANGS, RUNS_UNTIL_STOPPED, PLAYS_H8, EXITS, NEVER_STARTS] = Array(8).keys();
const PROGRESS = { x: 1, y: 1 };
const RESULT = { x: 2, y: 2 };

const SIZE = { width: 15, height: 15 };
const MUST_BLOCK_E1 = positionAfter(SIZE, "freestyle", parseMoves("h8a1i8b1m3c1a9d1"));
const [E1] = parseMoves("e1");

function scriptedPool() {
  const pool = new ThreadPool({ startWorker: workerStarter({ source: SCRIPTED_WORKER }) });
  onTestFinished(() => pool.close());
  return pool;
}

const think = (pool, depth, options = {}, position = MUST_BLOCK_E1) =>
  pool.think({ position, limits: { depth } }, options);

/** Starts a search, and returns once the thread is really in it. */
async function underWay(pool, behaviour, options) {
  let thought: unknown;
  await new Promise((onProgress) => {
    thought = think(pool, behaviour, { ...options, onProgress });
  });
  return { thought };
}

const freezeTimers = () => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
afterEach(() => vi.useRealTimers());

describe("a failing search", () => {
  it.each([
    ["at once", DIES_AT_ONCE, E1, "out of order"],
    ["after some progress", DIES_LATER, PROGRESS, "out of order"],
    ["without a word", EXITS, PROGRESS, "the search thread ended"],
  ])("that dies %s still gives a move, and the next one works", async (_, behaviour, move, message) => {
    const pool = scriptedPool();
    const onFailure = vi.fn();
    expect((await think(pool, behaviour, { onFailure })).move).toEqual(move);
    expect(onFailure.mock.calls).toEqual([[expect.objectContaining({ message })]]);
    expect((await think(pool, ANSWERS)).move).toEqual(RESULT);
  });

  it("that hangs is answered for at the deadline, and replaced in time for the next", async () => {
    freezeTimers();
    const pool = scriptedPool();
    const { thought } = await underWay(pool, HANGS, { deadline: 100 });
    vi.advanceTimersByTime(100);
    expect((await thought).move).toEqual(PROGRESS);

    const next = think(pool, ANSWERS);
    vi.advanceTimersByTime(5000);
    expect((await next).move).toEqual(RESULT);
  });

  it("that is slow to start has its move worked out well before the deadline, and only then", async () => {
    freezeTimers();
    vi.mocked(quickMove).mockClear();
    const underWayInTime = await underWay(scriptedPool(), HANGS, { deadline: 100_000 });
    const thought = think(scriptedPool(), NEVER_STARTS, { deadline: 100_000 });
    vi.advanceTimersByTime(50_000);
    expect(quickMove).toHaveBeenCalledOnce();
    vi.advanceTimersByTime(50_000);
    expect([(await thought).move, (await underWayInTime.thought).move]).toEqual([E1, PROGRESS]);
    expect(quickMove).toHaveBeenCalledOnce();
  });

  it("that ignores an abort is answered for within 100 ms", async () => {
    freezeTimers();
    const stop = new AbortController();
    const { thought } = await underWay(scriptedPool(), HANGS, { signal: stop.signal });
    stop.abort();
    vi.advanceTimersByTime(60);
    expect((await thought).move).toEqual(PROGRESS);
  });

  it.each([
    ["an occupied point", MUST_BLOCK_E1],
    ["a foul", positionAfter(SIZE, "renju", parseMoves("f8a1g8b1h6c1h7d1"))],
  ])("that chooses %s is overruled", async (_, position) => {
    const onFailure = vi.fn();
    expect((await think(scriptedPool(), PLAYS_H8, { onFailure }, position)).move).toEqual(E1);
    expect(onFailure).toHaveBeenCalledOnce();
  });
});

it("stops a search on abort, and not the one after it", async () => {
  freezeTimers();
  const pool = scriptedPool();
  expect((await think(pool, RUNS_UNTIL_STOPPED, { signal: AbortSignal.abort() })).move).toEqual(RESULT);
  const { thought } = await underWay(pool, RUNS_UNTIL_STOPPED);
  await pool.close();
  expect((await thought).move).toEqual(PROGRESS);
});

it("keeps its thread until the table's size has to change", async () => {
  const pool = scriptedPool();
  const threadAt = async (limit) => {
    pool.setResources({ memoryLimit: limit * MIB });
    return (await think(pool, ANSWERS)).nodes;
  };
  const first = await threadAt(500);
  expect(await threadAt(500)).toBe(first);
  expect(await threadAt(250)).not.toBe(first);
});

it("refuses an impossible position, a second search at once, and any after closing", async () => {
  const pool = scriptedPool();
  await expect(think(pool, ANSWERS, {}, { ...MUST_BLOCK_E1, width: 5 })).rejects.toThrow(RangeError);
  await underWay(pool, RUNS_UNTIL_STOPPED);
  await expect(think(pool, ANSWERS)).rejects.toThrow("thinking");
  await pool.close();
  await expect(think(pool, ANSWERS)).rejects.toThrow("closed");
});

it("budgets a table that grows with the limit, between 1 MiB and 1 GiB", () => {
  // A binary that was unpacked in one write peaks at 120 MiB with the smallest table.
  expect(memoryFloor("linux")).toBeGreaterThan(121 * MIB);
  expect(memoryFloor("linux")).toBeLessThanOrEqual(144 * MIB);
  expect(memoryFloor("win32")).toBeLessThanOrEqual(200 * MIB);
  expect([0, Infinity].map((limit) => planWithin(limit).tableBytes)).toEqual([MIB, 1024 * MIB]);
  expect(planWithin(350 * MIB, 1, "win32").tableBytes).toBeGreaterThanOrEqual(128 * MIB);
});

it("pays for threads out of the table, and does without those that do not fit", () => {
  const [one, four] = [1, 4].map((threads) => planWithin(350 * MIB, threads, "linux"));
  expect(four.threads).toBe(4);
  expect(four.tableBytes).toBeLessThan(one.tableBytes - 64 * MIB);
  expect([0, 100 * MIB].map((limit) => planWithin(limit, 4, "linux").threads)).toEqual([1, 1]);
  expect(planWithin(Infinity, 64).threads).toBe(64);
});

it("leaves room beside the table for each thread's histories", () => {
  expect(planWithin(160 * MIB, 1, "linux").tableBytes).toBe(15 * MIB);
  expect(planWithin(220 * MIB, 2, "linux")).toEqual({ threads: 2, tableBytes: 39 * MIB });
});

it("keeps its threads and its table within a limit on address space", () => {
  const wanted = planWithin(Infinity, 16, "linux");
  expect(planInSpace(wanted)).toEqual(wanted);
  expect(planInSpace(wanted, 4000 * MIB)).toEqual({ threads: 5, tableBytes: 1024 * MIB });
  expect(planInSpace(wanted, 1500 * MIB)).toEqual({ threads: 1, tableBytes: 100 * MIB });
});
