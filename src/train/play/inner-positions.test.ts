import { expect, it } from "vitest";
import { square } from "../../game/board.ts";
import { Game } from "../../game/game.ts";
import { formatMoves, parseMoves } from "../../game/notation.ts";
import { positionAfter } from "../../game/position.ts";
import { Random } from "../../game/random.ts";
import { newKernel } from "../../kernel/testing/built.ts";
import { IterativeDeepening } from "../../search/iterative-deepening.ts";
import { TranspositionTable } from "../../search/transposition-table.ts";
import { sampleInnerPositions } from "./inner-positions.ts";
import { SelfPlayer } from "./self-player.ts";

const kernel = newKernel();

function sampledAfter(rule, moves) {
  const table = new TranspositionTable(new ArrayBuffer(1 << 19));
  table.reset(1 << 19);
  const position = positionAfter(square(15), rule, parseMoves(moves));
  return sampleInnerPositions(new IterativeDeepening(kernel, table), kernel, position);
}

it.each(["freestyle", "renju", "caro"])("finds varied, legal lines inside a search in %s", (rule) => {
  const lines = sampledAfter(rule, "m3k4l6i5");
  expect(new Set(lines.map((line) => formatMoves(line))).size).toBeGreaterThan(3);
  expect(Math.max(...lines.map((line) => line.length))).toBeGreaterThan(3);
  for (const line of lines)
    expect(new Game(square(15), rule, [...parseMoves("m3k4l6i5"), ...line]).outcome).toBeFalsy();
});

it("finds none where the game is decided", () => {
  expect(sampledAfter("freestyle", "h8a1i8a15h10o1")).toEqual([]);
});

it("has self-play follow some games with short side lines that branch off them", () => {
  const player = new SelfPlayer(kernel, 30, new Random(1));
  const games = Array.from({ length: 60 }, () => player.play({ rule: "renju", size: 15 }));
  const sideLines = games.filter(({ opening }) => opening.length > 8);
  expect(sideLines.length).toBeGreaterThan(5);
  expect(Math.max(...sideLines.map(({ played }) => played.length))).toBe(12);
  expect(Math.max(...games.map(({ played }) => played.length))).toBeGreaterThan(30);
  for (const sideLine of sideLines) {
    const earlier = games.slice(0, games.indexOf(sideLine));
    const trunks = earlier.filter(({ opening }) => opening.length <= 8).map(({ opening }) => formatMoves(opening));
    expect(trunks.some((trunk) => formatMoves(sideLine.opening).startsWith(trunk))).toBe(true);
  }
});
