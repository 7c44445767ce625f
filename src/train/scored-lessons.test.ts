import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Game } from "../game/game.ts";
import { parseMoves } from "../game/notation.ts";
import { Random } from "../game/random.ts";
import { newKernel } from "../kernel/testing/built.ts";
import { MATE } from "../search/scores.ts";
import { formatScoredGame, parseScoredGame } from "./scored-game.ts";
import { lessonsOf, readScoredGames, winChances } from "./scored-lessons.ts";
import { SelfPlayer } from "./self-player.ts";

const VERSION_1 = readFileSync(new URL("testing/version-1.jsonl", import.meta.url), "utf8").trim();

function read(text) {
  const folder = mkdtempSync(join(tmpdir(), "pentad-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.jsonl"), text);
  return [...readScoredGames(folder)];
}

it("reads a version 1 game, whatever its line ends, and skips a torn last line", () => {
  const games = read(`\ufeff${VERSION_1}\r\n\r\n${VERSION_1}\n${VERSION_1.slice(0, 50)}`);
  expect(games.map(formatScoredGame)).toEqual([VERSION_1, VERSION_1]);
});

it("names the file, line and cause of a bad game", () => {
  expect(() => read(`${VERSION_1}\n${VERSION_1.replace(":1,", ":2,")}\n`)).toThrow("a.jsonl:2: the game has version 2");
  expect(() => read(VERSION_1.replace("h8", "z8"))).toThrow("a.jsonl:1: a move is off the board");
});

it("blends later scores into earlier ones, but not across a move that the search did not choose", () => {
  const game = parseScoredGame(VERSION_1);
  expect(winChances(game, 0.5).map((chance) => chance.toFixed(2))).toEqual(["0.50", "0.50", "0.75"]);
  const followed = { ...game, best: game.played, scores: [0, 0, MATE - 7] };
  expect(winChances(followed, 0.5).map((chance) => chance.toFixed(3))).toEqual(["0.625", "0.250", "1.000"]);
});

it("makes no sample of a position that a four or a run of fours settles", () => {
  const played = parseMoves("i8a1j8c1k8g8");
  const game = { rule: "freestyle", size: 15, opening: parseMoves("h8o15"), played, best: played };
  const { samples } = lessonsOf({ ...game, scores: played.map(() => 0) }, newKernel(), 0);
  expect(samples.map(({ ply }) => ply)).toEqual([2, 3, 4, 5]);
});

it("plays legal scored games that repeat with their seed", () => {
  const play = () => new SelfPlayer(newKernel(), 300, new Random(5)).play({ rule: "renju", size: 15 });
  const game = play();
  expect(parseScoredGame(formatScoredGame(game))).toEqual(play());
  expect(game.played).not.toEqual([]);
  const refereed = new Game({ width: 15, height: 15 }, "renju", [...game.opening, ...game.played]);
  expect(refereed.outcome?.reason).not.toBe("foul");
});
