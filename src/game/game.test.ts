import { describe, expect, it } from "vitest";
import { Board } from "./board.ts";
import { winningRow } from "./five.ts";
import { forbiddenPoints, foulAt } from "./foul.ts";
import { Game } from "./game.ts";
import { formatMoves, parseMoves } from "./notation.ts";
import { countSymmetries, transform } from "./symmetry.ts";

const SIZE = { width: 15, height: 15 };
const play = (rule, moves) => new Game(SIZE, rule, parseMoves(moves));
const at = (name) => parseMoves(name)[0];

/** One row of stones from the left edge: X black, O white, # dead, * the point in question. */
function diagram(text) {
  const board = new Board(SIZE);
  const marks = text.split(" ");
  const stones = { X: "black", O: "white", "#": "dead" };
  for (const [x, mark] of marks.entries()) if (stones[mark]) board.place({ x, y: 7 }, stones[mark]);
  return { board, marked: { x: marks.indexOf("*"), y: 7 } };
}

describe("fives", () => {
  it.each([
    [". X X * X X .", "freestyle standard renju caro standard-caro"],
    [". X X * X X X .", "freestyle caro"],
    ["O X X * X X O", "freestyle standard renju"],
    ["O X X * X X X O", "freestyle caro"],
    ["X X * X X O", "freestyle standard renju caro standard-caro"],
    ["# X X * X X O", "freestyle standard renju caro standard-caro"],
    ["O . X X * X X O", "freestyle standard renju caro standard-caro"],
    [". X X * X # X", ""],
  ])("%s wins for Black under: %s", (line, rules) => {
    const { board, marked } = diagram(line);
    const all = ["freestyle", "standard", "renju", "caro", "standard-caro"];
    expect(all.filter((rule) => winningRow(board, marked, "black", rule)).join(" ")).toBe(rules);
  });

  it("lets White win renju with an overline", () => {
    const { board, marked } = diagram(". O O * O O O .");
    expect(winningRow(board, marked, "white", "renju")).toHaveLength(6);
  });

  it("sees a five at the edge, and no line that wraps round it", () => {
    expect(play("freestyle", "l1a8m1c8n1e8o1g8k1").outcome).toMatchObject({ winner: "black", reason: "five" });
    expect(play("freestyle", "m1a8n1c8o1e8a2g8b2").outcome).toBeUndefined();
  });
});

describe("renju fouls", () => {
  it.each([". X . X * X . X .", ". X X . * X . X X .", ". X X X . * . X X X ."])("%s is a double four", (line) => {
    const { board, marked } = diagram(line);
    expect(foulAt(board, marked)).toBe("double-four");
  });

  it("counts a straight four once", () => {
    const { board, marked } = diagram(". . X X * X . .");
    expect(foulAt(board, marked)).toBeUndefined();
  });

  it.each([
    ["f8a1g8c1h6e1h7g1", "double-three"],
    ["f8e8g8c1h6e1h7g1", undefined],
    ["f8d8g8j8h6e1h7g1", undefined],
    ["f8g3i8a1h7c1h9e1g4g1g5i1g6k1g7m1i10o1j11a3", undefined],
  ])("after %s, h8 is %s", (moves, foul) => {
    expect(foulAt(play("renju", moves).board, at("h8"))).toBe(foul);
  });

  it("lists the forbidden points", () => {
    expect(formatMoves(forbiddenPoints(play("renju", "f8a1g8c1h6e1h7g1").board))).toBe("h8");
  });
});

describe("a game", () => {
  it("judges an overline by its rule", () => {
    const moves = "c8a1d8c1e8e1g8g1h8i1f8";
    expect(play("freestyle", moves).outcome).toMatchObject({ winner: "black" });
    expect(play("standard", moves).outcome).toBeUndefined();
    expect(play("renju", moves).outcome).toEqual({ winner: "white", reason: "foul", foul: "overline" });
  });

  it("is drawn on a full board", () => {
    const moves = parseMoves("a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5");
    expect(new Game({ width: 5, height: 5 }, "freestyle", moves).outcome).toEqual({
      reason: "full",
      winner: undefined,
    });
  });

  it("refuses an impossible move and changes nothing", () => {
    const game = play("renju", "h8i9");
    expect(() => game.play(at("h8"))).toThrow("7,7 is occupied");
    expect(() => game.play(at("p1"))).toThrow("15,0 is off a 15x15 board");
    expect(formatMoves(game.moves)).toBe("h8i9");
  });

  it("goes on once the winning move is taken back", () => {
    const game = play("freestyle", "l1a8m1c8n1e8o1g8k1");
    expect(() => game.play(at("a1"))).toThrow("the game is over");
    expect(game.undo()).toEqual(at("k1"));
    expect(game.play(at("a1"))).toBeUndefined();
  });

  it.each([4, 27, 15.5])("refuses a side of %d", (width) => {
    expect(() => new Board({ width, height: 15 })).toThrow("5 to 26 points a side");
  });
});

describe("notation", () => {
  it("reads moves as people type them", () => {
    expect(formatMoves(parseMoves("\ufeff H8, i9;\r\nz26"))).toBe("h8i9z26");
  });

  it.each(["h8i", "h8i0", "h8i100", "h8 9"])("names the move that is wrong in %s", (text) => {
    expect(() => parseMoves(text)).toThrow("move 2 should be");
  });
});

it("gives a point 8 images on a square and 4 on a rectangle", () => {
  const images = (size) =>
    formatMoves(Array.from({ length: countSymmetries(size) }, (_, symmetry) => transform(at("a2"), size, symmetry)));
  expect(images({ width: 5, height: 5 })).toBe("a2e2a4e4b1b5d1d5");
  expect(images({ width: 7, height: 5 })).toBe("a2g2a4g4");
});
