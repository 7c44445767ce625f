import { expect, it } from "vitest";
import { formatPoint, parseMoves } from "../game/notation.ts";
import { positionAfter } from "../game/position.ts";
import { kernelModule, shippedWeights } from "../kernel/testing/built.ts";
import { lossAt, winAt } from "../search/scores.ts";
import { bestResult } from "./lazy-smp.ts";
import { MoveChooser } from "./move-chooser.ts";

const POSITION = positionAfter({ width: 15, height: 15 }, "freestyle", parseMoves("b2c4d4f5"));
const parts = () => ({ kernel: kernelModule, weights: shippedWeights, table: new SharedArrayBuffer(4 << 20) });
const result = (depth, score) => ({ depth, lines: [{ score, cells: [200] }] });

it.each([
  ["a deeper result", result(9, 50), result(10, 20), true],
  ["one as deep", result(9, 50), result(9, 90), false],
  ["a shallower proof", result(9, 900), result(7, winAt(15)), true],
  ["a deeper guess over a proof", result(9, winAt(15)), result(12, 900), false],
  ["a quicker win", result(9, winAt(15)), result(8, winAt(13)), true],
  ["a deeper guess over a proven loss", result(9, lossAt(12)), result(12, -900), false],
])("decides whether to prefer %s", (_, own, other, isPreferred) => {
  expect(bestResult(own, [other])).toBe(isPreferred ? other : own);
});

// One search's length is too erratic to compare.
it("reaches a depth in fewer nodes of its own after a helper has been there", () => {
  const limits = { depth: 10 };
  const openings = ["b2c4d4f5", "m3k4l6i5", "b8c10d7e9", "n13l12m10j11", "g2h4j3i6", "c13e12d10g11"];
  const savings = openings.map((moves) => {
    const position = positionAfter({ width: 15, height: 15 }, "freestyle", parseMoves(moves));
    const shared = parts();
    let isDone = false;
    const untilDone = { shouldStop: () => isDone, onDepth: ({ depth }) => (isDone = depth >= limits.depth) };
    const helpers = { nodes: 0, start: (task) => new MoveChooser(shared).help(task, untilDone), finish: () => [] };
    const alone = new MoveChooser(parts()).think(position, { limits });
    return Math.log2(alone.nodes / new MoveChooser(shared).think(position, { limits, helpers }).nodes);
  });
  expect(savings.reduce((sum, halvings) => sum + halvings) / savings.length).toBeGreaterThan(0.5);
});

it("counts its helpers' nodes, against a limit too", () => {
  const helpers = { nodes: 9000, start() {}, finish: () => [] };
  const { nodes } = new MoveChooser(parts()).think(POSITION, { limits: { nodes: 10_000 }, helpers });
  expect(nodes).toBeGreaterThanOrEqual(10_000);
  expect(nodes).toBeLessThan(11_000);
});

it("gives as many lines as asked for, and none that starts with an excluded move", () => {
  const chooser = new MoveChooser(parts());
  const { move } = chooser.think(POSITION, { limits: { depth: 5 } });
  const { lines } = chooser.think(POSITION, { limits: { depth: 5 }, lines: 3, exclude: [move] });
  const firsts = new Set(lines.map(({ moves }) => formatPoint(moves[0])));
  expect([firsts.size, firsts.has(formatPoint(move))]).toEqual([3, false]);
});
