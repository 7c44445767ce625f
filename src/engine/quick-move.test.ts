import { expect, it } from "vitest";
import { formatPoint, parseMoves } from "../game/notation.ts";
import { positionAfter } from "../game/position.ts";
import { quickMove } from "./quick-move.ts";

const reply = (rule, moves, side = 15) =>
  formatPoint(quickMove(positionAfter({ width: side, height: side }, rule, parseMoves(moves))));

it("opens in the centre", () => expect(reply("freestyle", "")).toBe("h8"));

it("wins rather than blocks", () => expect(reply("freestyle", "a1h8b1h9c1h10d1h11")).toBe("e1"));

it("blocks a four", () => expect(reply("freestyle", "a1h8b1h9c1h10d1")).toBe("e1"));

it("does not block with a foul", () => {
  expect(reply("freestyle", "h8g6f6g5f7g4h7g3g2a1")).toBe("g7");
  expect(reply("renju", "h8g6f6g5f7g4h7g3g2a1")).not.toBe("g7");
});

it("refuses a full board", () => {
  expect(() => reply("freestyle", "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5", 5)).toThrow("full");
});
