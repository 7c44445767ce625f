import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Game } from "../../game/game.ts";
import { parseMoves } from "../../game/notation.ts";
import { Random } from "../../game/random.ts";
import { cellOf } from "../../kernel/cells.ts";
import { newKernel } from "../../kernel/testing/built.ts";
import { MATE } from "../../search/scores.ts";
import { SelfPlayer } from "../play/self-player.ts";
import { countGames, loadDataset } from "./load-dataset.ts";
import { datasetOf, packGame, Sample } from "./samples.ts";
import { formatScoredGame, parseScoredGame } from "./scored-game.ts";
import { labelled, readSelfPlay, winChances } from "./self-play-samples.ts";

const VERSION_1 = readFileSync(new URL("../testing/version-1.jsonl", import.meta.url), "utf8").trim();

function folderWith(text) {
  const folder = mkdtempSync(join(tmpdir(), "pentad-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.jsonl"), text);
  return folder;
}

const read = (text) => [...readSelfPlay(join(folderWith(text), "a.jsonl"), 0.5)];
const samplesIn = ({ records, training, validation }) =>
  [...training, ...validation].map((record) => new Sample().read(records, record));

it("reads a version 1 game, whatever its line ends, and skips a torn last line", () => {
  const games = read(`\ufeff${VERSION_1}\r\n\r\n${VERSION_1}\n${VERSION_1.slice(0, 50)}`);
  expect(games).toEqual(Array(2).fill(labelled(parseScoredGame(VERSION_1), 0.5)));
  expect(formatScoredGame(parseScoredGame(VERSION_1))).toBe(VERSION_1);
});

it("names the file, line and cause of a bad game", () => {
  expect(() => read(`${VERSION_1}\n${VERSION_1.replace(":1,", ":2,")}\n`)).toThrow(
    "a.jsonl:2: this game is in format version 2",
  );
  expect(() => read(VERSION_1.replace("h8", "z8"))).toThrow("a.jsonl:1: a move is off the board");
});

it("blends later scores into earlier ones, but not across a move that the search did not choose", () => {
  const game = parseScoredGame(VERSION_1);
  expect(winChances(game, 0.5).map((chance) => chance.toFixed(2))).toEqual(["0.50", "0.50", "0.75"]);
  const followed = { ...game, best: game.played, scores: [0, 0, MATE - 7] };
  expect(winChances(followed, 0.5).map((chance) => chance.toFixed(3))).toEqual(["0.625", "0.250", "1.000"]);
});

it("makes no sample of a position that a four or a VCF settles", () => {
  const played = parseMoves("i8a1j8c1k8g8");
  const game = { rule: "freestyle", size: 15, opening: parseMoves("h8o15"), played, best: played };
  const records = packGame(newKernel(), labelled({ ...game, scores: played.map(() => 0) }, 0));
  expect(samplesIn(datasetOf(records)).map(({ ply }) => ply)).toEqual([2, 3, 4, 5]);
});

it("unpacks the position and the label that were packed", () => {
  const cells = parseMoves("t20a1j10").map(cellOf);
  const labels = [
    { winChance: 0.25, valueWeight: 0.4, score: -3999, bestCell: cells[0], policyWeight: 1 },
    { winChance: 1, valueWeight: 0, score: undefined, bestCell: cells[2], policyWeight: 0.4 },
  ];
  const game = { rule: "renju", size: 20, opening: cells.slice(0, 1), stem: [], played: cells.slice(1), labels };
  const samples = samplesIn(datasetOf(packGame(newKernel(), game)));
  expect(samples).toMatchObject(labels.map((label, at) => ({ ...label, ruleCode: 2, size: 20, ply: at + 1 })));
  expect([...samples[1].cells.subarray(0, 2)]).toEqual(cells.slice(0, 2));
});

it("keeps a side line out of training if its game is for validation, and the other way round", () => {
  const kernel = newKernel();
  const isHeldOut = (opening) => {
    const played = parseMoves("a1");
    const game = { rule: "freestyle", size: 15, opening: parseMoves(opening), played, best: played, scores: [0] };
    return datasetOf(packGame(kernel, labelled(game, 0))).validation.length > 0;
  };
  const openings = [..."bcdefghijklm"].flatMap((x) => Array.from({ length: 14 }, (_, y) => `${x}${y + 1}${x}15`));
  const heldOut = openings.filter(isHeldOut);
  expect(heldOut).not.toEqual([]);
  expect(openings.filter((opening) => isHeldOut(`${opening}o3n7o9`))).toEqual(heldOut);
});

it("packs a file again once it has grown, or when the labels change", () => {
  const game = parseScoredGame(VERSION_1);
  const line = formatScoredGame({ ...game, best: game.played });
  const folder = folderWith(`${line}\n`);
  const chances = (foresight) =>
    samplesIn(loadDataset({ selfPlay: [folder], foresight }, newKernel(), join(folder, "packed"))).map(
      (each) => each.winChance,
    );
  const first = chances(0.5);
  expect(chances(0)).not.toEqual(first);
  appendFileSync(join(folder, "a.jsonl"), `${line}\n`);
  expect(chances(0.5)).toEqual([...first, ...first]);
  expect(countGames(folder)).toBe(2);
});

it("plays legal scored games that repeat with their seed", () => {
  const play = () => new SelfPlayer(newKernel(), 300, new Random(5)).play({ rule: "renju", size: 15 });
  const game = play();
  expect(parseScoredGame(formatScoredGame(game))).toEqual(play());
  expect(game.played).not.toEqual([]);
  const refereed = new Game({ width: 15, height: 15 }, "renju", [...game.opening, ...game.played]);
  expect(refereed.outcome?.reason).not.toBe("foul");
});
