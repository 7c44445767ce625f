import { expect, it } from "vitest";
import { parseMoves } from "../src/game/notation.ts";
import { MOVE } from "./support/bot.ts";
import { started } from "./support/launch.ts";
import { pair } from "./support/positions.ts";

const THREE_STONES = /^\d+,\d+ \d+,\d+ \d+,\d+$/;
const swap2 = async (bot, moves, ...more) =>
  (await bot.askPastMessages("SWAP2BOARD", ...parseMoves(moves).map(pair), "DONE", ...more)).reply;

it("offers other stones each time, unless it has a seed", async () => {
  const bot = await started(15, "rule 1", "max_node 2000");
  const offers = [await swap2(bot, ""), await swap2(bot, ""), await swap2(bot, "")];
  for (const offer of offers) expect(offer).toMatch(THREE_STONES);
  expect(new Set(offers).size).toBeGreaterThan(1);
  bot.send("INFO seed 5");
  expect(await swap2(bot, "")).toBe(await swap2(bot, ""));
});

it("takes the better colour, and plays on as that colour after TURN", async () => {
  const bot = await started(15, "rule 1", "max_node 5000");
  expect(await swap2(bot, "h8a1i8o1j8")).toBe("SWAP");
  expect((await bot.askMove("TURN 0,14")).score).toBe("+M3");
  expect(await swap2(bot, "a1h8o1i8a15")).toMatch(MOVE);
  expect(await bot.ask("TAKEBACK 0,14")).toBe("OK");
});

it("answers with no time at all, and when told to stop", async () => {
  const bot = await started(15, "time_left -5");
  expect(await swap2(bot, "")).toMatch(THREE_STONES);
  bot.send("INFO time_left 2147483647", "INFO timeout_turn 3600000");
  expect(await swap2(bot, "", "YXSTOP")).toMatch(THREE_STONES);
  expect(await swap2(bot, "h8i9j10", "YXSTOP")).toMatch(/^(SWAP|\d+,\d+)$/);
});

it("refuses an opening that cannot be", async () => {
  const bot = await started(15);
  expect(await swap2(bot, "h8i9")).toMatch(/^ERROR .*0, 3 or 5/);
  expect(await swap2(bot, "h8i9h8")).toMatch(/^ERROR .*occupied/);
  expect(await swap2(bot, "h8i9z1")).toMatch(/^ERROR .*off a 15x15/);
});
