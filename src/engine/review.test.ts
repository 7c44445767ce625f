import { expect, it } from "vitest";
import { formatMoves, formatPoint, parseMoves } from "../game/notation.ts";
import { positionAfter } from "../game/position.ts";
import { kernelModule, shippedWeights } from "../kernel/testing/built.ts";
import { readRecords } from "../records/read-records.ts";
import { formatRecord } from "../records/write-record.ts";
import { Solver } from "../search/solver/solver.ts";
import { Brain } from "./brain.ts";
import { reviewGame } from "./review.ts";
import { describeScore, withReview } from "./review-notes.ts";

const parts = { kernel: kernelModule, weights: shippedWeights, table: new ArrayBuffer(1 << 20) };
const [brain, solver] = [new Brain(parts), new Solver(parts)];
const limits = { nodes: 3000 };
const real = {
  think: (position) => brain.think(position, { limits }),
  solve: (position) => solver.solve(position, { limits }),
};
const at = (rule, moves) => positionAfter({ width: 15, height: 15 }, rule, parseMoves(moves));

async function review(start, moves, analyst = real) {
  const reviewed = [];
  for await (const each of reviewGame(analyst, start, parseMoves(moves))) reviewed.push(each);
  return reviewed;
}

/** Always prefers o15, and scores a position for its side to move by the stones on it. */
function scripted(values) {
  return {
    think({ black, white }) {
      const value = values[formatMoves([...black, ...white])];
      return { lines: [{ score: { kind: "estimate", value }, moves: parseMoves("o15") }] };
    },
    solve: () => ({ verdict: "none", line: [] }),
  };
}

it.each([
  [0, undefined],
  [100, undefined],
  [150, "mistake"],
  [300, "blunder"],
])("marks a move that leaves the opponent at %d as %s", async (value, mark) => {
  const [reviewed] = await review(at("freestyle", ""), "h8", scripted({ "": 0, h8: value, o15: 0 }));
  expect([reviewed.mark, reviewed.played.score.value + value]).toEqual([mark, 0]);
});

it("does not blame a move when its rival turns out as bad", async () => {
  const [reviewed] = await review(at("freestyle", ""), "h8", scripted({ "": 0, h8: 400, o15: 400 }));
  expect([reviewed.mark, formatPoint(reviewed.best.moves[0])]).toEqual([undefined, "h8"]);
});

it("blames the move before a win that the player found and the search did not", async () => {
  const analyst = scripted({ "": 0, h8: 0, o15: 0 });
  const think = (position) =>
    position.white.length > 0
      ? { lines: [{ score: { kind: "loss", plies: 8 }, moves: parseMoves("a1") }] }
      : analyst.think(position);
  const reviewed = await review(at("freestyle", ""), "h8i9", { ...analyst, think });
  expect(reviewed.map(({ mark, played }) => [mark, played.score])).toEqual([
    ["blunder", { kind: "loss", plies: 10 }],
    [undefined, { kind: "win", plies: 9 }],
  ]);
});

it("marks a missed five, and stops at the five that is made", async () => {
  const reviewed = await review(at("freestyle", "a1h8b1h9c1h10d1h11"), "h7h12o15");
  expect(reviewed.map(({ number, colour, mark }) => [number, colour, mark])).toEqual([
    [1, "black", "missed-win"],
    [2, "white", undefined],
  ]);
  expect([formatMoves(reviewed[0].best.moves), reviewed[0].played.score]).toEqual(["e1", { kind: "loss", plies: 2 }]);
});

it("does not call a slower win a missed one", async () => {
  const [reviewed] = await review(at("freestyle", "h8a1i8c1j8e1k8o1"), "a15");
  expect([reviewed.mark, reviewed.played.score.kind]).toEqual([undefined, "win"]);
});

it("scores a foul as a loss, and refuses a move on a stone", async () => {
  const start = at("renju", "f8a1g8c1h6e1h7g1");
  expect((await review(start, "h8a15")).map(({ played }) => played.score)).toEqual([{ kind: "loss", plies: 1 }]);
  await expect(review(start, "f8")).rejects.toThrow("occupied");
});

it("puts scores in words", () => {
  const scores = [
    { kind: "estimate", value: 200 },
    { kind: "estimate", value: 3001 },
    { kind: "win", plies: 5 },
    { kind: "loss", plies: 2 },
  ];
  expect(scores.map(describeScore)).toEqual(["73 %", "99 %", "a win in 3", "a loss in 1"]);
});

it("writes comments into a tree, keeps what was there, and replaces its own", async () => {
  const text = "(;GM[4]SZ[15]AB[aa][ba][ca][da]AW[hh][hi][hj][hk]PL[B](;B[hg]C[mine];W[hl])(;B[oo]C[or this]))";
  const [record] = readRecords(text);
  const reviewed = await review({ ...record.size, rule: "freestyle", ...record.setup }, "h7h12");
  const written = formatRecord(withReview(record, reviewed), "sgf");
  expect(written).toContain(
    "(;B[hg]C[mine\nPentad: Missed win. h7 gives a loss in 1; e1 gives a win in 1: e1]BM[2];W[hl])\n(;B[oo]C[or this])\n(;B[ea])",
  );
  expect(formatRecord(withReview(readRecords(written)[0], reviewed), "sgf")).toBe(written);
});
