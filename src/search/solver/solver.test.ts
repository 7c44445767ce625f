import { describe, expect, it } from "vitest";
import { formatMoves, parseMoves } from "../../game/notation.ts";
import { boardOf, positionAfter } from "../../game/position.ts";
import { Random } from "../../game/random.ts";
import { RULES } from "../../game/rule.ts";
import { DRAWN } from "../../kernel/assembly/codes.ts";
import { kernelModule, newKernel, shippedWeights } from "../../kernel/testing/built.ts";
import { randomPosition } from "../../kernel/testing/random-position.ts";
import { Prover } from "./prover.ts";
import { Solver } from "./solver.ts";
import { plainVerdicts } from "./testing/plain-solver.ts";
import { isWinningLine, ProofCheck } from "./testing/proof-check.ts";

const solver = new Solver({ kernel: kernelModule, weights: shippedWeights });
const kernel = newKernel();
const SIZE = { width: 15, height: 15 };
const at = (rule, moves) => positionAfter(SIZE, rule, parseMoves(moves));
const setUp = (rule, black, white, toMove) => ({
  ...SIZE,
  rule,
  black: parseMoves(black),
  white: parseMoves(white),
  toMove,
});
const solve = (position, more = {}) => solver.solve(position, { limits: { nodes: 3_000_000 }, ...more });

function isProof(position) {
  const prover = new Prover(kernel, 1 << 20);
  return new ProofCheck(position, (each) => prover.winningMove(each)).passes();
}

/** No two threes cross yet, so Black needs a three before the double one. */
const BY_THREES = setUp("freestyle", "h8i8j10j11", "g7k7l12", "black");

it("wins rather than blocks", () => {
  const solution = solve(at("freestyle", "a1h8b1h9c1h10d1h11"));
  expect([solution.verdict, solution.by, formatMoves(solution.line)]).toEqual(["win", "fours", "e1"]);
});

it("plays the five whose point would otherwise be a foul", () => {
  expect(formatMoves(solve(at("renju", "f8g3i8a1h7c1h9e1g4g1g5i1g6k1g7m1i10o1j11a3")).line)).toBe("g8");
});

it("ends White's win at the foul that it forces", () => {
  const position = setUp("renju", "h8f6f7h7g2g8", "g6g5g4a1", "white");
  const { verdict, line } = solve(position, { foursOnly: true });
  expect([verdict, formatMoves(line)]).toEqual(["win", "g3g7"]);
  expect(solve({ ...position, rule: "standard" }, { foursOnly: true }).verdict).toBe("none");
});

it("does not let Black win by a foul", () => {
  const stones = ["e8f8g8h5h6h7", "d8h4", "black"];
  expect(solve(setUp("standard", ...stones), { foursOnly: true }).line).toHaveLength(3);
  expect(solve(setUp("renju", ...stones), { foursOnly: true }).verdict).toBe("none");
});

it("tells a win by threes from one by fours", () => {
  const { verdict, by, line } = solve(BY_THREES);
  expect([verdict, by, isWinningLine(BY_THREES, line), isProof(BY_THREES)]).toEqual(["win", "threats", true, true]);
  expect(solve(BY_THREES, { foursOnly: true }).verdict).toBe("none");
});

it.each(["", "h8", "h8i9", "h8h9i8i9"])("finds that there is no win after %j", (moves) => {
  expect(solve(at("freestyle", moves))).toMatchObject({ verdict: "none", line: [] });
});

it("sees no four in a line that wraps round the edge", () => {
  expect(solve(at("freestyle", "m1a8n1c8o1e8a2g8"), { foursOnly: true }).verdict).toBe("none");
});

it("is not put off by spare fours far away", () => {
  const black = [...BY_THREES.black, ...parseMoves("a1o1a15")];
  const white = [...BY_THREES.white, ...parseMoves("b1c1d1 o2o3o4 b15c15d15")];
  const position = { ...BY_THREES, black, white };
  const { verdict, line, nodes } = solve(position);
  expect([verdict, isWinningLine(position, line)]).toEqual(["win", true]);
  // Each closed three can be left, or spent in two ways.
  expect(nodes).toBeLessThan(3 ** 3 * 4 * solve(BY_THREES).nodes);
});

it("says unknown when it is stopped, and repeats itself at a node limit", () => {
  const quiet = at("freestyle", "h8h9i8i9");
  const [first, second] = [1, 2].map(() => ({ ...solve(quiet, { limits: { nodes: 100 } }), time: 0 }));
  expect(first).toEqual(second);
  expect([first.verdict, solver.solve(quiet, {}, () => true).verdict]).toEqual(["unknown", "unknown"]);
});

it("refuses a game that is over", () => {
  expect(() => solve(at("freestyle", "l1a8m1c8n1e8o1g8k1"))).toThrow("black has won with k1 l1 m1 n1 o1");
});

it("has a proof check that rejects a false win", () => {
  const pushOn = (position) => parseMoves("j8k8g8l8f8").find((point) => boardOf(position).isEmpty(point));
  expect(new ProofCheck(setUp("freestyle", "h8i8", "", "black"), pushOn).passes()).toBe(false);
  expect(isWinningLine(at("freestyle", "h8a1i8c1"), parseMoves("j8g8k8l8"))).toBe(false);
});

/** Random positions with no certain status, `count` of each kind that the solver reports. */
function sample(kinds, count, draw) {
  const found = new Map(kinds.map((kind) => [kind, []]));
  while ([...found.values()].some((positions) => positions.length < count)) {
    const position = draw();
    kernel.setUp(position);
    if (kernel.calls.status() >= DRAWN) continue;
    const { verdict, by = verdict } = solve(position, { limits: { nodes: 25_000 } });
    if (found.get(by)?.length < count) found.get(by).push(position);
  }
  return [...found.values()].flat();
}

describe.each(RULES)("in %s", (rule) => {
  it("gives the verdicts of the definitions on crowded boards", () => {
    const random = new Random(7);
    const draw = () => {
      for (;;) {
        const position = randomPosition({ width: 7, height: 6 }, rule, 0.8, random);
        if (boardOf(position).emptyPoints().length <= 11) return position;
      }
    };
    for (const position of sample(["none", "fours"], 4, draw)) {
      const { byFours, byThreats } = plainVerdicts(position);
      const verdicts = [solve(position, { foursOnly: true }).verdict, solve(position).verdict];
      expect(verdicts, JSON.stringify(position)).toEqual([byFours, byThreats].map((wins) => (wins ? "win" : "none")));
    }
  });

  it("claims only wins that hold against every defence", () => {
    const random = new Random(11);
    for (const position of sample(["fours", "threats"], 2, () =>
      randomPosition({ width: 8, height: 7 }, rule, 0.4, random),
    )) {
      expect([isWinningLine(position, solve(position).line), isProof(position)], JSON.stringify(position)).toEqual([
        true,
        true,
      ]);
    }
  });
});
