import { expect, it, vi } from "vitest";
import { helpersThrough, servingHelpers } from "./helper-relay.ts";

function channel() {
  const listeners = [[], []];
  return [0, 1].map((end) => ({
    post: (message) => listeners[1 - end].map((listener) => listener(message)),
    listen: (listener) => listeners[end].push(listener),
    terminate: vi.fn(),
  }));
}

function pageAndWorker() {
  const [outside, inside] = channel();
  const started = [];
  const page = servingHelpers(outside, (setup, fail) => {
    const [handle, port] = channel();
    started.push({ setup, fail, port, terminate: handle.terminate });
    return handle;
  });
  return { page, started, terminate: outside.terminate, ...helpersThrough(inside) };
}

function heardOn(port) {
  const heard = [];
  port.listen((message) => heard.push(message));
  return heard;
}

it("gives each message to the thread that it is for, and to no other", () => {
  const { page, port, started, startWorker } = pageAndWorker();
  const helpers = ["one", "two"].map((setup) => startWorker(setup, vi.fn()));
  expect(started.map(({ setup }) => setup)).toEqual(["one", "two"]);
  const ends = [page, port, helpers[0], started[0].port, helpers[1], started[1].port];
  const heard = ends.map(heardOn);
  for (const [from, end] of ends.entries()) end.post({ from });
  expect(heard).toEqual([1, 0, 3, 2, 5, 4].map((from) => [{ from }]));
});

it("tells the worker of a helper's failure, unless it has ended that helper", () => {
  const { started, startWorker } = pageAndWorker();
  const onEnd = vi.fn();
  startWorker("kept", onEnd);
  startWorker("ended", onEnd).terminate();
  for (const { setup, fail } of started) fail(new Error(`${setup} failed`));
  expect(onEnd.mock.calls).toEqual([[new Error("kept failed")]]);
  expect(started.map(({ terminate }) => terminate.mock.calls.length)).toEqual([0, 1]);
});

it("ends the helpers with their worker, and starts none that it had still asked for", () => {
  const { page, started, startWorker, terminate } = pageAndWorker();
  startWorker("early", vi.fn());
  page.terminate();
  startWorker("late", vi.fn());
  expect(terminate).toHaveBeenCalledOnce();
  expect(started).toHaveLength(1);
  expect(started[0].terminate).toHaveBeenCalledOnce();
});
