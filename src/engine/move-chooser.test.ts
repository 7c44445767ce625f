import { describe, expect, it } from "vitest";
import { Game } from "../game/game.ts";
import { formatPoint, parseMoves } from "../game/notation.ts";
import { boardOf, isLegal, positionAfter } from "../game/position.ts";
import { Random } from "../game/random.ts";
import { RULES } from "../game/rule.ts";
import { FACES_FOUR } from "../kernel/assembly/codes.ts";
import { kernelModule, newKernel, shippedWeights } from "../kernel/testing/built.ts";
import { randomPosition } from "../kernel/testing/random-position.ts";
import { losesWithin, winsWithin } from "../kernel/testing/unpruned-defender.ts";
import { runBench } from "./bench.ts";
import { MoveChooser } from "./move-chooser.ts";

const newChooser = () =>
  new MoveChooser({ kernel: kernelModule, weights: shippedWeights, table: new ArrayBuffer(16 << 20) });
const chooser = newChooser();
const at = (rule, moves, side = 15) => positionAfter({ width: side, height: side }, rule, parseMoves(moves));
const think = (position, nodes = 20_000, more = {}) => chooser.think(position, { limits: { nodes }, ...more });
const withoutTime = (thought) => ({ ...thought, time: 0 });

it("has the bench signature of the last change to search or evaluation", () => {
  expect(runBench(chooser).signature).toBe("8fcde945");
});

it("wins rather than blocks", () => {
  const { move, lines } = think(at("freestyle", "a1h8b1h9c1h10d1h11"));
  expect([formatPoint(move), lines[0].score]).toEqual(["e1", { kind: "win", plies: 1 }]);
});

it("still blocks when lost", () => {
  const { move, lines } = think(at("freestyle", "h8a1i8c1j8e1k8"));
  expect(["g8", "l8"]).toContain(formatPoint(move));
  expect(lines[0].score).toEqual({ kind: "loss", plies: 2 });
});

it("does not block with a foul", () => {
  const { move, lines } = think(at("renju", "h8g6f6g5f7g4h7g3g2a1"));
  expect(formatPoint(move)).not.toBe("g7");
  expect(lines[0].score).toEqual({ kind: "loss", plies: 2 });
});

it("wins as White by forcing a foul", () => {
  const { lines } = think(at("renju", "h8g6f6g5f7g3h7a1g2"));
  expect([formatPoint(lines[0].moves[0]), lines[0].score]).toEqual(["g4", { kind: "win", plies: 3 }]);
});

it("takes the last point, and refuses a full board", () => {
  const full = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5";
  expect(formatPoint(think(at("freestyle", full.slice(0, -2), 5)).move)).toBe("e5");
  expect(() => think(at("freestyle", full, 5))).toThrow("the board is full");
});

it("repeats a node-limited search exactly, whatever came before", () => {
  const position = at("freestyle", "b2c4d4f5");
  const fresh = newChooser().think(position, { limits: { nodes: 20_000 } });
  think(at("renju", "b2c4d4f5"));
  chooser.think(position, { limits: { moveTime: 20 } });
  expect(withoutTime(think(position))).toEqual(withoutTime(fresh));
});

it("varies among near-equal moves by its seed", () => {
  const reply = (varietySeed) => formatPoint(think(at("freestyle", "h8"), 3000, { varietySeed }).move);
  const replies = Array.from({ length: 10 }, (_, seed) => reply(seed));
  expect(new Set(replies).size).toBeGreaterThan(1);
  expect(reply(3)).toBe(replies[3]);
});

it("answers with a sensible move when stopped before it starts", () => {
  const thought = chooser.think(at("freestyle", "a1h8b1h9c1h10d1"), { limits: {}, shouldStop: () => true });
  expect([formatPoint(thought.move), thought.depth]).toEqual(["e1", 0]);
});

it("keeps to a win that it has proven when the next searches are stopped before they start", () => {
  const game = new Game({ width: 15, height: 15 }, "freestyle", parseMoves("h8a1i9c1"));
  const winner = newChooser();
  const kernel = newKernel();
  let { move, lines } = winner.think(game.position, { limits: { moveTime: 60_000 }, ...stopOnceProven() });
  expect(lines[0].score.plies).toBeGreaterThan(7);
  for (game.play(move); !game.outcome; game.play(move)) {
    game.play(think(game.position, 2000).move);
    ({ move, lines } = winner.think(game.position, { limits: { moveTime: 60_000 }, shouldStop: () => true }));
    // A four has one block, so the table keeps nothing about it.
    kernel.setUp(game.position);
    if (kernel.calls.status() !== FACES_FOUR) expect(lines[0].score.kind).toBe("win");
  }
  expect(game.outcome.winner).toBe("black");
});

describe.each(RULES)("under %s", (rule) => {
  it("plays a legal move on any board", () => {
    const random = new Random(2);
    for (let round = 0; round < 60; round++) {
      const size = { width: 5 + random.below(22), height: 5 + random.below(22) };
      const position = randomPosition(size, rule, 0.9 * random.fraction() ** 2, random);
      const board = boardOf(position);
      const { move } = think(position, 1 + random.below(1500));
      const hasLegalMove = board.emptyPoints().some((point) => isLegal(board, point, position.toMove, rule));
      expect(board.isEmpty(move)).toBe(true);
      expect(isLegal(board, move, position.toMove, rule)).toBe(hasLegalMove);
    }
  });

  it("goes on to win a game once it has announced the win", () => {
    const game = new Game({ width: 15, height: 15 }, rule, parseMoves("h8a1i9c1"));
    const claims = [];
    while (!game.outcome) {
      const { move, lines } = think(game.position, 5000);
      if (lines[0].score.kind !== "estimate") claims.push(`${game.toMove} ${lines[0].score.kind}`);
      game.play(move);
    }
    expect(game.outcome).toMatchObject({ winner: "black", reason: "five" });
    expect(new Set(claims)).toEqual(new Set(["black win", "white loss"]));
  });

  it("announces only results that hold against an unpruned defender", () => {
    const attacker = (position) => {
      const { move, lines } = chooser.think(position, {
        limits: { moveTime: 10_000 },
        ...stopOnceProven(),
      });
      return lines[0].score.kind === "win" ? move : undefined;
    };
    const random = new Random(3);
    for (let checked = 0; checked < 8; ) {
      const position = randomPosition({ width: 8, height: 8 }, rule, 0.35, random);
      const { score } = think(position, 3000).lines[0];
      if (score.kind === "estimate" || score.plies < 7 || score.plies > 11) continue;
      // The attacker may choose a longer win than the one announced.
      expect((score.kind === "win" ? winsWithin : losesWithin)(position, 64, attacker)).toBe(true);
      checked++;
    }
  });
});

function stopOnceProven() {
  let isProven = false;
  const onProgress = ({ lines }) => {
    isProven = lines[0].score.kind !== "estimate";
  };
  return { onProgress, shouldStop: () => isProven };
}
