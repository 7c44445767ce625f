import { describe, expect, it } from "vitest";
import { Game } from "../src/game/game.ts";
import { parseMoves } from "../src/game/notation.ts";
import { RULE_CODES, RULES } from "../src/game/rule.ts";
import { launch, started } from "./support/launch.ts";
import { playGame } from "./support/play-game.ts";
import { board, pair } from "./support/positions.ts";

const SIZE = { width: 15, height: 15 };
const NODES = "max_node 20000";

async function answerTo(moves, rule = "freestyle") {
  const bot = await started(15, `rule ${RULE_CODES[rule]}`, NODES);
  return bot.askMove(...board(moves));
}

describe("renju", () => {
  it.each(["max_node 20000", "timeout_turn 0"])("plays elsewhere when the only block is a foul (%s)", async (limit) => {
    const moves = "h8g6f6g5f7g4h7g3g2a1";
    const { move, point } = await (await started(15, "rule 4", limit)).askMove(...board(moves));
    expect(move).not.toBe("g7");
    expect(new Game(SIZE, "renju", parseMoves(moves)).play(point)).toBeUndefined();
  });

  it("tells true threes from false ones", async () => {
    const bot = await started(15, "rule 4");
    const forbidden = (moves) => bot.ask(...board(moves, "YXBOARD"), "YXSHOWFORBID");
    expect(await forbidden("f8a1g8c1h6e1h7g1")).toBe("FORBID 0707.");
    expect(await forbidden("f8e8g8c1h6e1h7g1")).toBe("FORBID .");
    expect(await forbidden("f8d8g8j8h6e1h7g1")).toBe("FORBID .");
    bot.send("INFO rule 0");
    expect(await forbidden("f8a1g8c1h6e1h7g1")).toBe("FORBID .");
  });

  it("allows a three whose four-point makes five, and plays that five", async () => {
    const moves = "f8g3i8a1h7c1h9e1g4g1g5i1g6k1g7m1i10o1j11a3";
    const bot = await started(15, "rule 4", NODES);
    const forbidden = (await bot.ask(...board(moves, "YXBOARD"), "YXSHOWFORBID")).match(/\d{4}/g) ?? [];
    expect(forbidden).not.toContain("0707");
    expect(forbidden).not.toContain("0607");
    expect(await bot.askMove(...board(moves))).toMatchObject({ move: "g8", score: "+M1" });
  });

  it.each([
    ["h8h9i7i9h10i6i11i12", "g9"],
    ["f8a1g8c1h6e1h7g1", "h8"],
    ["c8a1d8c1e8e1g8g1h8i1", "f8"],
  ])("keeps off the foul in %s", async (moves, foul) => {
    expect((await answerTo(moves, "renju")).move).not.toBe(foul);
  });

  it("lets White win with an overline", async () => {
    expect(await answerTo("a1c8c1d8e1e8g1g8i1h8k1", "renju")).toMatchObject({ move: "f8", score: "+M1" });
  });
});

describe("fives", () => {
  const OVERLINE = "c8a1d8c1e8e1g8g1h8i1";

  it.each(["freestyle", "caro"])("counts an overline under %s", async (rule) => {
    expect(await answerTo(OVERLINE, rule)).toMatchObject({ move: "f8", score: "+M1" });
  });

  it.each(["standard", "standard-caro", "renju"])("does not count an overline under %s", async (rule) => {
    expect((await answerTo(OVERLINE, rule)).score).not.toBe("+M1");
  });

  it.each(["caro", "standard-caro"])("takes stones, not the edge, as blocks under %s", async (rule) => {
    expect((await answerTo("d8c8e8i8f8a1g8c1", rule)).score).not.toBe("+M1");
    expect(await answerTo("a8f8b8a1c8c1d8e1", rule)).toMatchObject({ move: "e8", score: "+M1" });
  });

  it("sees a five at the edge, and no line round it", async () => {
    expect(await answerTo("l1a8m1c8n1e8o1g8")).toMatchObject({ move: "k1", score: "+M1" });
    expect((await answerTo("m1a8n1c8o1e8a2g8")).score).not.toBe("+M1");
  });

  it("wins when it could block", async () => {
    expect(await answerTo("a1h8b1h9c1h10d1h11")).toMatchObject({ move: "e1", score: "+M1" });
  });

  it("still answers when the board already holds a five", async () => {
    const moves = "l1a8m1c8n1e8o1g8k1";
    expect(parseMoves(moves)).not.toContainEqual((await answerTo(moves)).point);
  });

  it.each([
    ["freestyle", "h8h9i8i9j8j9k8k9", ["g8", "l8"]],
    ["standard", "h8h9i8h10g8h11j13h12g14h14i15", ["f8", "j8"]],
    ["caro", "h8f8g8f9i8f7j8l8", ["f5", "f6", "f10", "f11"]],
  ])("passes Gomocup's entry test for %s", async (rule, moves, accepted) => {
    expect(accepted).toContain((await answerTo(moves, rule)).move);
  });
});

describe("forced results", () => {
  it("announces a win from an open three in plies", async () => {
    const answer = await answerTo("g8a1h8c1i8e1");
    expect(answer.score).toBe("+M3");
    expect(["f8", "j8"]).toContain(answer.move);
  });

  it("blocks an open four though it is lost", async () => {
    const answer = await answerTo("g8a1h8c1i8e1j8");
    expect(answer.score).toBe("-M2");
    expect(["f8", "k8"]).toContain(answer.move);
  });

  it("blocks the four of a four-three, which resists longest", async () => {
    expect(await answerTo("e8d8f8a1g8c1h9e1h10o15h8")).toMatchObject({ move: "i8", score: "-M4" });
  });

  it("sees a loss behind spare fours far away", async () => {
    const doubleThree = "f8c14g8f15h6l13h7l2h8";
    const closedThrees = "b1a1c1o8d1o10o2o1o3m15o4o15a10a13a11j15a12i13";
    const bot = await started(15, "max_node 200000");
    expect((await bot.askMove(...board(doubleThree))).score).toMatch(/^-M/);
    expect((await bot.askMove(...board(doubleThree + closedThrees))).score).toMatch(/^-M/);
  });
});

describe("boards", () => {
  it.each(RULES)("moves under %s on every size, asked in lower case", async (rule) => {
    const bot = launch();
    for (const [width, height] of [...[5, 15, 19, 20, 26].map((side) => [side, side]), [5, 26], [26, 5]]) {
      await bot.expectOk(width === height ? `start ${width}` : `rectstart ${width},${height}`);
      const game = new Game({ width, height }, rule, [{ x: width - 1, y: height - 1 }]);
      const answer = await bot.askMove(`info rule ${RULE_CODES[rule]}`, `info ${NODES}`, `turn ${pair(game.moves[0])}`);
      expect(game.play(answer.point)).toBeUndefined();
      expect(answer.depth).toBeGreaterThan(0);
    }
  });

  it("plays a 5x5 game to the last point", async () => {
    const bot = await started(5, "max_node 2000");
    expect(await playGame(bot, new Game({ width: 5, height: 5 }, "freestyle"), ["BEGIN"])).not.toBe("lost");
  });

  it("takes the last point, and refuses a full board", async () => {
    const stones = [..."1122122112112212211211221"].map((field, at) => `${at % 5},${Math.floor(at / 5)},${field}`);
    const bot = await started(5);
    expect(await bot.ask("BOARD", ...stones, "DONE")).toBe("ERROR the board is full");
    expect(await bot.ask("YXBOARD", ...stones.slice(0, -1), "DONE", "TURN 4,4")).toBe("ERROR the board is full");
    await bot.expectOk("TAKEBACK 3,4");
    expect((await bot.askMove("TURN 3,4")).move).toBe("e5");
  });
});
