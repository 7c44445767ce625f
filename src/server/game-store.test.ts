import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { GameStore } from "./game-store.ts";
import { scratchStore } from "./testing/scratch-store.ts";

function open(folder, warn = (text) => expect.fail(text)) {
  const store = new GameStore(folder, warn);
  onTestFinished(() => store.close());
  return store;
}

function edited(change, name = "playing.jsonl") {
  const folder = scratchStore("version-1");
  writeFileSync(join(folder, name), change(readFileSync(join(folder, name), "utf8")));
  return folder;
}

const contents = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);

it.each([
  ["as written", (text) => text],
  ["as Notepad saves it", (text) => `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`],
  ["without its last line end", (text) => text.trimEnd()],
  ["with a torn last line", (text) => `${text}{"version":1,"id":2,"ter`],
])("opens version 1 %s", (_, change) => {
  for (const name of ["playing.jsonl", "finished.jsonl"]) {
    const store = open(edited(change, name));
    const [game, ...others] = store.gamesInProgress;
    expect(game).toMatchObject({ id: 2, black: "小明", moves: "j10k11", timeLeft: { black: 301_500, white: 295_250 } });
    expect([others, store.nextId]).toEqual([[], 3]);
    store.save({ ...game, ending: { result: "draw", reason: "agreement" } });
    expect(store.list(0).games).toMatchObject([
      { id: 2, moveCount: 2 },
      { id: 1, moveCount: 9, white: "小明", ending: { result: "white", reason: "foul" } },
    ]);
  }
});

it.each([
  [
    '"version":1,"id":2',
    '"version":2,"id":2',
    "playing.jsonl:2: this game is in format version 2, which needs a newer",
  ],
  ['"renju"', '"chess"', "playing.jsonl:1: this is not a saved game (terms.rule: "],
  ['"id":1,', '"id":1', "playing.jsonl:1: this is not a whole line of JSON"],
  ["j10k11", "j10j10", "playing.jsonl: game 2 cannot go on: 9,9 is occupied"],
])("refuses %s changed to %s, and touches nothing", (from, to, message) => {
  const folder = edited((text) => text.replace(from, to));
  const before = contents(folder);
  expect(() => open(folder)).toThrow(message);
  expect(contents(folder)).toEqual(before);
});

it("refuses finished games of a newer version, and touches nothing", () => {
  const folder = edited((text) => text.replace('"version":1', '"version":2'), "finished.jsonl");
  const before = contents(folder);
  expect(() => open(folder)).toThrow("finished.jsonl:1: this game is in format version 2");
  expect(contents(folder)).toEqual(before);
});

it("keeps a second server out", () => {
  const folder = scratchStore();
  open(folder);
  expect(() => open(folder)).toThrow("a server is already running in");
});

it("lists finished games a page at a time, for everyone or one player", () => {
  const store = open(scratchStore("version-1"));
  const first = store.finishedGame(1);
  for (let id = 3; id <= 14; id++) store.save({ ...first, id, seats: { black: "x", white: `y${id % 6}` } });
  const ids = ({ games, total }) => [total, games.map(({ id }) => id)];
  expect(ids(store.list(10))).toEqual([13, [4, 3, 1]]);
  expect(ids(store.list(0, "y0"))).toEqual([2, [12, 6]]);
});

it("drops outdated lines as it goes", () => {
  const folder = scratchStore("version-1");
  const store = open(folder);
  const game = { ...store.gamesInProgress[0], black: "x".repeat(50_000) };
  for (let count = 0; count < 200; count++) store.save(game);
  expect(statSync(join(folder, "playing.jsonl")).size).toBeLessThan(2_000_000);
});

it("refuses what it cannot write, warns once, and recovers", () => {
  const [folder, warn] = [scratchStore("version-1"), vi.fn()];
  const store = open(folder, warn);
  const game = { ...store.gamesInProgress[0], moves: "j10k11a1" };
  rmSync(join(folder, "playing.jsonl"));
  for (const _ of [1, 2]) expect(() => store.save(game)).toThrow("cannot save");
  expect([warn.mock.calls.length, store.gamesInProgress[0].moves]).toEqual([1, "j10k11"]);
  appendFileSync(join(folder, "playing.jsonl"), "");
  store.save(game);
  expect(store.gamesInProgress[0].moves).toBe("j10k11a1");
});
