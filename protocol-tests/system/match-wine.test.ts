import { join, resolve } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { linesIn } from "../../src/match/testing/mocks.ts";
import { runToFiles } from "../support/run-to-files.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { PENTAD_UNDER_WINE, prepareWine, WINE_OPTIONS } from "../support/wine.ts";

beforeAll(prepareWine);

const windowsPath = (path) => `Z:${resolve(path).replaceAll("/", "\\")}`;

function matchUnderWine(...args) {
  const out = join(temporaryFolder(), "out");
  const flags = ["--games", "2", "--nodes", "500", "--start-time", "60", "--json", "--out", windowsPath(out), ...args];
  const { status, stdout, stderr } = runToFiles([...PENTAD_UNDER_WINE, "match", ...flags], WINE_OPTIONS);
  expect(status, stderr).toBe(0);
  const games = linesIn(join(out, "games.jsonl")).map((line) => JSON.parse(line));
  return { games, summary: JSON.parse(stdout) };
}

it("runs a match with the exe as runner and as both engines", () => {
  const engine = `"${windowsPath(PENTAD_UNDER_WINE[1])}" --threads 1`;
  const { games, summary } = matchUnderWine("--engine", engine, "--draw-after", "16", "--memory", "350");
  expect(summary).toMatchObject({ games: 2, standings: [{ name: "Pentad" }, { name: "Pentad #2" }] });
  expect(games[0].reason).toMatch(/five|adjudicated/);
  expect(games[1].moves).toBe(games[0].moves);
});

it("kills an engine that is late", () => {
  const slow = [
    "--nodes",
    "1000000000000",
    "--info",
    "timeout_turn=3600000",
    "--turn-time",
    "0.01",
    "--tolerance",
    "0",
  ];
  // The runner waits for each engine's end, so it would hang if the kill failed.
  expect(matchUnderWine(...slow).games.map(({ reason }) => reason)).toEqual(["time", "time"]);
});
