import { expect, it } from "vitest";
import { square } from "../game/board.ts";
import { parseMoves } from "../game/notation.ts";
import { positionAfter } from "../game/position.ts";
import { LEAST_HISTORY_BITS, MAX_BONUS, MOST_HISTORY_BITS, NAT, NO_CELL, QUIET } from "./assembly/codes.ts";
import { cellOf } from "./cells.ts";
import { cellOfMove, policySurpriseOf, surpriseOf } from "./packed.ts";
import { newKernel } from "./testing/built.ts";

const kernel = newKernel();
const { calls } = kernel;
const USUAL_RATE = 256;
const DECAY = 14;

function playFromOpening(moves) {
  kernel.setUp(positionAfter(square(15), "freestyle", parseMoves("h8i9")));
  for (const move of parseMoves(moves)) calls.play(cellOf(move));
}

function correctionAfter(moves) {
  playFromOpening(moves);
  return calls.valueCorrection();
}

function bonusAfter(moves, move) {
  playFromOpening(moves);
  calls.listMoves(0, QUIET, 1);
  for (let entry = calls.nextMove(0); entry !== NO_CELL; entry = calls.nextMove(0)) {
    if (cellOfMove(entry) !== cellOf(parseMoves(move)[0])) continue;
    return policySurpriseOf(entry) - surpriseOf(entry);
  }
}

function teachMove(moves, move, logOdds, hasWon, times = 1) {
  playFromOpening(moves);
  for (let time = 0; time < times; time++) {
    calls.updateMoveHistory(QUIET, cellOf(parseMoves(move)[0]), logOdds, hasWon, USUAL_RATE);
  }
}

it("learns a position's error, and carries a part of it to like positions only", () => {
  calls.clearHistories(LEAST_HISTORY_BITS);
  for (let lesson = 0; lesson < 20; lesson++) calls.updateCorrectionHistory(-100 - correctionAfter("g9a1g7"), DECAY);
  expect(correctionAfter("g9a1g7")).toBeLessThan(-85);
  expect(correctionAfter("g9a1g7")).toBeGreaterThan(-100);
  expect(correctionAfter("g9o1g7")).toBeLessThan(-30);
  expect(correctionAfter("g9o1g7")).toBeGreaterThan(-85);
  expect(correctionAfter("m3n4")).toBe(0);
  calls.clearHistories(LEAST_HISTORY_BITS);
  expect(correctionAfter("g9a1g7")).toBe(0);
});

it("keeps what fills its table from positions that have nothing in common with those", () => {
  const pairsIn = (rows) => {
    const points = rows.flatMap((row) => [..."abcdefghijklmno"].map((letter) => letter + row));
    return points.flatMap((first) => points.filter((second) => second !== first).map((second) => first + second));
  };
  const meanOver = (pairs) => pairs.reduce((sum, pair) => sum + correctionAfter(pair), 0) / pairs.length;
  const [taught, others] = [pairsIn([1, 2, 3]), pairsIn([13, 14, 15])];
  calls.clearHistories(LEAST_HISTORY_BITS);
  for (const pair of taught) calls.updateCorrectionHistory(100 - correctionAfter(pair), DECAY);
  expect(meanOver(taught)).toBeGreaterThan(20);
  expect(meanOver(others)).toBeLessThan(meanOver(taught) / 10);
});

it.each([1, -1])("keeps a correction's sign of %i however often it is taught", (sign) => {
  calls.clearHistories(LEAST_HISTORY_BITS);
  for (let lesson = 0; lesson < 200; lesson++) {
    correctionAfter("g9a1");
    calls.updateCorrectionHistory(sign * 100, 0);
    expect(Math.sign(correctionAfter("g9a1"))).toBe(sign);
  }
});

it("learns from a move as far as its result was unexpected", () => {
  const bonusFrom = (logOdds, hasWon) => {
    calls.clearHistories(LEAST_HISTORY_BITS);
    teachMove("a1", "g9", logOdds, hasWon);
    return bonusAfter("a1", "g9");
  };
  expect(bonusFrom(-5 * NAT, 1)).toBeGreaterThan(2 * NAT);
  expect(bonusFrom(5 * NAT, 0)).toBeLessThan(-2 * NAT);
  expect(Math.abs(bonusFrom(5 * NAT, 1))).toBeLessThanOrEqual(1);
  expect(Math.abs(bonusFrom(-5 * NAT, 0))).toBeLessThanOrEqual(1);
});

it("carries a refutation to a sibling, but not to another point or to the other colour", () => {
  calls.clearHistories(LEAST_HISTORY_BITS);
  teachMove("a1", "g9", -5 * NAT, 1);
  expect(bonusAfter("o1", "g9")).toBeGreaterThan(NAT);
  expect([bonusAfter("a1", "g7"), bonusAfter("a1o1", "g9")]).toEqual([0, 0]);
});

it.each([1, 0])("keeps a move on the list however often it is taught the result %i", (hasWon) => {
  calls.clearHistories(LEAST_HISTORY_BITS);
  teachMove("a1", "g9", hasWon ? -2000 : 2000, hasWon, 5000);
  expect(bonusAfter("a1", "g9")).toBe(hasWon ? MAX_BONUS : -MAX_BONUS);
});

it.each([LEAST_HISTORY_BITS, MOST_HISTORY_BITS])("learns and forgets in histories of %i bits", (bits) => {
  const known = () => [correctionAfter("a1"), bonusAfter("a1", "g9")].map(Math.sign);
  calls.clearHistories(bits);
  expect(known()).toEqual([0, 0]);
  calls.updateCorrectionHistory(100, DECAY);
  teachMove("a1", "g9", -5 * NAT, 1);
  expect(known()).toEqual([1, 1]);
  calls.clearHistories(bits);
  expect(known()).toEqual([0, 0]);
});
