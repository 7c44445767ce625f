import { describe, expect, it } from "vitest";
import { Game } from "../src/game/game.ts";
import { parseMoves } from "../src/game/notation.ts";
import { launch } from "./support/launch.ts";
import { playGame } from "./support/play-game.ts";
import { board, pair } from "./support/positions.ts";

const square = (side) => ({ width: side, height: side });
const ABOUT = /^name="Pentad", version="\d+\.\d+\.\d+", author="[^",=]+", country="[^",=]+"$/;

// No manager's clock is short here, so this is what ends each search, the same way on any machine.
const QUICKLY = "INFO max_node 5000";

function launchWithCrLf() {
  const bot = launch();
  bot.lineEnd = "\r\n";
  return bot;
}

const timedTurn = (timeLeft) => (reply) => [`INFO time_left ${timeLeft}`, `TURN ${pair(reply)}`];

async function expectSilentExit(bot) {
  const before = bot.stdout;
  bot.send("END");
  expect(await bot.exited).toBe(0);
  expect(bot.stdout).toBe(before);
}

describe("Piskvork", () => {
  const settings = ({ match = 0, turn = 30000, gameType = 0, rule = 0 }) => [
    "INFO max_memory 367001600",
    `INFO timeout_match ${match}`,
    `INFO timeout_turn ${turn}`,
    `INFO game_type ${gameType}`,
    `INFO rule ${rule}`,
    `INFO time_left ${match || 2147483647}`,
    "INFO folder C:\\Users\\Some Name\\AI data",
  ];

  it("plays a tournament game from BEGIN", async () => {
    const bot = launchWithCrLf();
    await bot.expectOk("START 20");
    bot.send(...settings({ match: 180000, gameType: 2 }), QUICKLY);
    expect(await playGame(bot, new Game(square(20), "freestyle"), ["BEGIN"], timedTurn(176020))).toBe("won");
    await expectSilentExit(bot);
  });

  it("plays renju against a person who hurries it, undoes moves and starts again", async () => {
    const bot = launchWithCrLf();
    const game = new Game(square(15), "renju", parseMoves("h8i7f8"));
    await bot.expectOk("START 15");
    bot.send(...settings({ rule: 4, turn: 600000 }), ...board(game.moves));
    game.play((await bot.askMove("INFO evaluate 3,3", "INFO timeout_turn 0")).point);

    bot.send("INFO timeout_turn 30000", QUICKLY);
    const answer = await bot.askMove(...timedTurn(2147483647)({ x: 0, y: 0 }));
    await bot.expectOk(`TAKEBACK ${pair(answer.point)}`);
    await bot.expectOk("TAKEBACK 0,0");
    game.play(answer.point);
    game.play((await bot.askMove(...timedTurn(2147483647)(answer.point))).point);

    await bot.expectOk("RESTART");
    bot.send(...settings({ rule: 4 }), "INFO seed 1");
    const next = new Game(square(15), "renju", parseMoves("h8h7j6i7"));
    expect(await playGame(bot, next, board(next.moves), timedTurn(2147483647))).toBe("won");
    await expectSilentExit(bot);
  });

  it("plays on past a five in a continuous game on a rectangle", async () => {
    const bot = launchWithCrLf();
    await bot.expectOk("RECTSTART 26,20");
    expect((await bot.askMove(...settings({ rule: 2 }), QUICKLY, "TURN 25,19")).notes).toEqual([]);

    await bot.expectOk("RESTART");
    const dead = [10, 11, 12, 13, 14].map((x) => `${x},10,3`);
    // Our four ends on a dead stone, so there is one way to finish it; their four is cut by another.
    const own = [6, 7, 8, 9].map((y) => `10,${y},1`);
    const theirs = [8, 9, 11, 12].map((y) => `13,${y},2`);
    const answer = await bot.askMove(...settings({ rule: 2 }), "BOARD", ...dead, ...own, ...theirs, "DONE");
    expect([pair(answer.point), answer.score]).toEqual(["10,5", "+M1"]);
    expect(await bot.ask("TURN 12,10")).toBe("ERROR 12,10 is occupied");
  });
});

describe("GomocupJudge", () => {
  it.each([
    { rule: "freestyle", code: 0, side: 20, opening: "d3e2h2" },
    { rule: "renju", code: 4, side: 15, opening: "h6a1h7a3f8a5" },
    { rule: "standard-caro", code: 9, side: 15, opening: "" },
  ])("plays $rule with everything up to the first BOARD sent before OK", async ({ rule, code, side, opening }) => {
    const bot = launchWithCrLf();
    const game = new Game(square(side), rule, parseMoves(opening));
    await bot.expectOk(
      `START ${side}`,
      ...["INFO timeout_turn 30000", "INFO timeout_match 180000", "INFO max_memory 367001600", "INFO game_type 3"],
      ...[`INFO rule ${code}`, "INFO folder C:\\judge\\match\\folder\\0123abcd", QUICKLY, "INFO time_left 180000"],
      ...board(game.moves),
    );
    expect(await playGame(bot, game, [], timedTurn(179943))).toBe("won");
    await expectSilentExit(bot);
  });
});

describe("c-gomoku-cli", () => {
  it("plays two games in one process, the second with a whole board for every move", async () => {
    const bot = launch();
    const settings = ["rule 1", "timeout_turn 30000", "timeout_match 0", "max_node 5000", "max_memory 367001600"];
    const preamble = [...settings, "thread_num 1", "time_left 2147483647"].map((setting) => `INFO ${setting}`);
    expect(await bot.ask("ABOUT")).toMatch(ABOUT);

    await bot.expectOk("START 15");
    const first = new Game(square(15), "standard", parseMoves("h8i7f8"));
    expect(await playGame(bot, first, [...preamble, ...board(first.moves)], timedTurn(2147483647))).toBe("won");

    await bot.expectOk("START 15");
    const second = new Game(square(15), "standard", parseMoves("h8i7f8g8"));
    expect(await playGame(bot, second, [...preamble, ...board(second.moves)], () => board(second.moves))).toBe("won");
    await expectSilentExit(bot);
  });
});

describe("qpiskvork", () => {
  const preamble = [
    ...["START 15", "ABOUT", "INFO timeout_match 900000", "INFO timeout_turn 30000", "INFO max_memory 1073741824"],
    ...["INFO game_type 0", "INFO rule 8", QUICKLY, "INFO seed 1", "INFO time_left 900000"],
  ];

  it("plays caro without waiting for any reply", async () => {
    const bot = launchWithCrLf();
    await bot.expectOk(...preamble, "BEGIN");
    expect(await bot.nextLine()).toMatch(ABOUT);
    expect(await playGame(bot, new Game(square(15), "caro"), [], timedTurn(899700))).toBe("won");
    await expectSilentExit(bot);
  });

  it("continues after a pause from a board with mixed line endings", async () => {
    const bot = launchWithCrLf();
    await bot.expectOk(...preamble);
    expect(await bot.nextLine()).toMatch(ABOUT);
    expect((await bot.askMove(board("a1h8b1h9c1h10d1h11").join("\n"))).move).toBe("e1");
  });
});

describe("GomocupJudgeLocal", () => {
  it("plays a game after asking ABOUT", async () => {
    const bot = launch();
    expect(await bot.ask("ABOUT")).toMatch(ABOUT);
    await bot.expectOk("START 15");
    bot.send("INFO rule 0", "INFO timeout_turn 30000", "INFO timeout_match 120000", "INFO max_memory 268435456");
    bot.send("INFO game_type 1", "INFO folder ./", QUICKLY, "INFO time_left 120000");
    expect(await playGame(bot, new Game(square(15), "freestyle"), ["BEGIN"], timedTurn(119000))).toBe("won");
    await expectSilentExit(bot);
  });
});
