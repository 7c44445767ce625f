import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { opponentOf, square } from "../game/board.ts";
import { winningRow } from "../game/five.ts";
import { formatPoint, parseMoves } from "../game/notation.ts";
import { samePoint } from "../game/point.ts";
import { boardOf, isLegal, positionAfter, withMove } from "../game/position.ts";
import { Random } from "../game/random.ts";
import { RULES } from "../game/rule.ts";
import { countSymmetries, transform } from "../game/symmetry.ts";
import * as codes from "./assembly/codes.ts";
import { cellOf, codeOfColour, pointOf } from "./cells.ts";
import { cellOfMove, policySurpriseOf } from "./packed.ts";
import { newKernel } from "./testing/built.ts";
import { randomPosition } from "./testing/random-position.ts";
import { losesWithin, winsWithin } from "./testing/unpruned-defender.ts";

const kernel = newKernel();
const { calls } = kernel;
const second = newKernel();

/** Checks a property of random positions with sides and densities in the given ranges. */
function forPositions(rule, { runs, sides: [min, max], density: [least, most] }, check) {
  const side = fc.noBias(fc.integer({ min, max }));
  const property = fc.property(side, side, fc.noBias(fc.integer()), (width, height, seed) => {
    const random = new Random(seed);
    const position = randomPosition({ width, height }, rule, least + (most - least) * random.fraction(), random);
    kernel.setUp(position);
    check(position, random);
  });
  fc.assert(property, { seed: 1, numRuns: runs, endOnFailure: true });
}

function listed(from, status, wantsAll) {
  return taken(from, from.listMoves(0, status, wantsAll));
}

function taken(from, coverage) {
  const entries = [];
  for (let entry = from.nextMove(0); entry !== codes.NO_CELL; entry = from.nextMove(0)) entries.push(entry);
  return { coverage, entries, moves: entries.map((entry) => pointOf(cellOfMove(entry))) };
}

function everythingAbout(from, position) {
  const cells = boardOf(position).emptyPoints().map(cellOf);
  const threats = cells.map((cell) => [from.threatAt(cell, 0), from.threatAt(cell, 1), from.isLegal(cell)].join());
  return { threats, status: from.status(), value: from.evaluate(), moves: listed(from, codes.QUIET, 0).entries };
}

/** Follows the kernel's certain wins. */
function staticAttacker(position) {
  second.setUp(position);
  return second.calls.status() >= codes.WINS_IN_1 ? pointOf(second.calls.winningMove()) : undefined;
}

describe.each(RULES)("under %s", (rule) => {
  it("agrees with the rules on fives and legal moves", () => {
    forPositions(rule, { runs: 60, sides: [5, 26], density: [0.2, 0.6] }, (position) => {
      const board = boardOf(position);
      const { toMove } = position;
      const points = board.emptyPoints();
      for (const colour of ["black", "white"]) {
        const fives = points.filter((point) => calls.threatAt(cellOf(point), codeOfColour(colour)) === codes.FIVE);
        expect(fives).toEqual(points.filter((point) => winningRow(board, point, colour, rule)));
      }
      const legal = points.filter((point) => isLegal(board, point, toMove, rule));
      const moves = listed(calls, codes.QUIET, 1).moves.sort((a, b) => cellOf(a) - cellOf(b));
      expect(moves).toEqual(legal);
    });
  });

  it("sees a four exactly where a stone would threaten a new five", () => {
    forPositions(rule, { runs: 40, sides: [6, 10], density: [0.3, 0.5] }, (position) => {
      const board = boardOf(position);
      const { toMove } = position;
      for (const point of board.emptyPoints().filter((each) => isLegal(board, each, toMove, rule))) {
        if (calls.status() === codes.WINS_IN_1) return;
        const threatens = board.withStone(point, toMove, () =>
          board.emptyPoints().some((five) => winningRow(board, five, toMove, rule)),
        );
        expect(calls.ownThreatAt(cellOf(point)) >= codes.FOUR).toBe(threatens);
      }
    });
  });

  it("is the same after moves and undos as when set up afresh", () => {
    forPositions(rule, { runs: 12, sides: [5, 26], density: [0.05, 0.4] }, (start, random) => {
      const path = [start];
      for (let step = 0; step < 40; step++) {
        const position = path.at(-1);
        const move = random.pick(boardOf(position).emptyPoints());
        if (move && random.below(3) > 0) {
          calls.play(cellOf(move));
          path.push(withMove(position, move));
        } else if (path.length > 1) {
          calls.undo();
          path.pop();
        }
        // The network catches up lazily, so it must also be left behind by several steps.
        if (random.below(3) > 0) continue;
        second.setUp(path.at(-1));
        expect(everythingAbout(calls, path.at(-1))).toEqual(everythingAbout(second.calls, path.at(-1)));
      }
    });
  });

  it("gives a position and its mirror images one value", () => {
    forPositions(rule, { runs: 40, sides: [5, 26], density: [0.05, 0.3] }, (position, random) => {
      const symmetry = random.below(countSymmetries(position));
      const mirror = (stones) => stones.map((stone) => transform(stone, position, symmetry));
      const { black, white, dead } = position;
      second.setUp({ ...position, black: mirror(black), white: mirror(white), dead: mirror(dead) });
      expect(second.calls.evaluate()).toBe(calls.evaluate());
    });
  });

  it("calls a result certain only if it is", () => {
    const seen = new Set();
    forPositions(rule, { runs: 400, sides: [7, 9], density: [0.2, 0.45] }, (position) => {
      const status = calls.status();
      seen.add(status);
      if (status === codes.LOSES_IN_2) expect(losesWithin(position, 2, staticAttacker)).toBe(true);
      if (status < codes.WINS_IN_1) return;
      expect(winsWithin(position, 1 + 2 * (status - codes.WINS_IN_1), staticAttacker)).toBe(true);
    });
    expect([...seen]).toEqual(expect.arrayContaining([codes.WINS_IN_1, codes.WINS_IN_3, codes.WINS_IN_5]));
  });

  it("leaves out of a list of defences only moves that lose as fast as it says", () => {
    const seen = new Set();
    forPositions(rule, { runs: 300, sides: [7, 8], density: [0.25, 0.45] }, (position) => {
      if (calls.status() >= codes.DRAWN) return;
      const { coverage, moves } = listed(calls, calls.status(), 1);
      if (coverage === codes.EVERY_MOVE) return;
      seen.add(coverage);
      const board = boardOf(position);
      for (const move of board.emptyPoints()) {
        if (moves.some((each) => samePoint(each, move)) || !isLegal(board, move, position.toMove, rule)) continue;
        expect(winsWithin(withMove(position, move), coverage - 1, staticAttacker)).toBe(true);
      }
    });
    expect([...seen].sort()).toEqual(rule.includes("caro") ? [2, 4] : [2, 4, 6]);
  });

  it("keeps in a short list every defence, or the likeliest near moves, and gives the same list from its cache", () => {
    const seen = new Set();
    forPositions(rule, { runs: 150, sides: [5, 26], density: [0.02, 0.3] }, (_, random) => {
      const status = calls.status();
      if (status >= codes.DRAWN) return;
      const hashes = [random.int32(), random.int32()];
      const shortList = () => taken(calls, calls.listLikelyMoves(0, status, ...hashes));
      const [whole, short] = [listed(calls, status, 0), shortList()];
      expect(shortList()).toEqual(short);
      const kept = short.entries.length;
      const cellsOf = (entries) => entries.map(cellOfMove).sort();
      expect([short.coverage, cellsOf(short.entries)]).toEqual([whole.coverage, cellsOf(whole.entries.slice(0, kept))]);
      seen.add(kept < whole.entries.length ? `cut ${short.coverage}` : "whole");
    });
    expect([...seen].sort()).toEqual([`cut ${codes.NEAR_MOVES}`, "whole"]);
  });

  it("lists as blocks only moves that stop every five", () => {
    forPositions(rule, { runs: 300, sides: [7, 9], density: [0.35, 0.6] }, (position) => {
      if (calls.status() !== codes.FACES_FOUR) return;
      for (const move of listed(calls, codes.FACES_FOUR, 0).moves) {
        const board = boardOf(withMove(position, move));
        const attacker = opponentOf(position.toMove);
        expect(board.emptyPoints().filter((five) => winningRow(board, five, attacker, rule))).toEqual([]);
      }
    });
  });
});

it("gives a list's moves probabilities that add up to about one", () => {
  forPositions("freestyle", { runs: 20, sides: [15, 20], density: [0.03, 0.15] }, () => {
    const surprises = listed(calls, codes.QUIET, 1).entries.map((entry) => policySurpriseOf(entry));
    expect(surprises).toEqual(surprises.toSorted((a, b) => a - b));
    const total = surprises.reduce((sum, surprise) => sum + Math.exp(-surprise / codes.NAT), 0);
    expect(Math.abs(total - 1)).toBeLessThan(0.12);
  });
});

it("takes no cached list from another rule or size, and no taken point from another position with the same hash", () => {
  const shortList = (size, rule, moves, hash) => {
    kernel.setUp(positionAfter(square(size), rule, parseMoves(moves)));
    return taken(calls, calls.listLikelyMoves(0, codes.QUIET, hash, hash)).moves.map(formatPoint);
  };
  const first = shortList(20, "freestyle", "o15n14", 1);
  expect(shortList(15, "freestyle", "o15n14", 1)).toEqual(shortList(15, "freestyle", "o15n14", 2));
  expect(shortList(15, "caro", "o15n14", 1)).toEqual(shortList(15, "caro", "o15n14", 3));
  shortList(20, "freestyle", "o15n14", 1);
  expect(shortList(20, "freestyle", `o15${first[0]}`, 1)).toEqual(first.slice(1));
});
