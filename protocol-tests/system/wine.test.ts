import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, expect, it } from "vitest";
import { Game } from "../../src/game/game.ts";
import { launch } from "../support/launch.ts";
import { playGame } from "../support/play-game.ts";
import { board, QUIET } from "../support/positions.ts";
import { PENTAD_UNDER_WINE, prepareWine, WINE_OPTIONS } from "../support/wine.ts";

beforeAll(prepareWine);

async function startedExe(...lines) {
  const bot = launch(PENTAD_UNDER_WINE, WINE_OPTIONS);
  bot.lineEnd = "\r\n";
  await bot.expectOk("START 15", ...lines);
  return bot;
}

it("plays a game and exits on END", async () => {
  const bot = await startedExe("INFO max_node 20000");
  expect(await playGame(bot, new Game({ width: 15, height: 15 }, "freestyle"), ["BEGIN"])).toBe("won");
  bot.send("END");
  expect(await bot.exited).toBe(0);
});

it("exits on END during a search", async () => {
  const bot = await startedExe("INFO timeout_turn 3600000", ...board(QUIET));
  await sleep(500);
  bot.send("END");
  expect(await bot.exited).toBe(0);
  expect(bot.stdout).toBe("OK\n");
});

it.each(["stays open", "closes"])("answers a script and exits when input %s", async (input) => {
  const bot = await startedExe("INFO max_node 20000", ...board(QUIET), ...(input === "closes" ? [] : ["END"]));
  if (input === "closes") bot.child.stdin.end();
  expect((await bot.askMove()).depth).toBeGreaterThan(1);
  expect(await bot.exited).toBe(0);
});

it("stays under a limit of 200 MiB", async () => {
  const bot = await startedExe(`INFO max_memory ${200 * 2 ** 20}`, "INFO timeout_turn 3600000", ...board(QUIET));
  await sleep(4000);
  expect((await bot.askMove("YXSTOP")).notes).toEqual([]);
  // The lower bound shows that this is the bot's process, and not a launcher's.
  expect(bot.memory("VmHWM")).toBeGreaterThan(50);
  expect(bot.memory("VmHWM")).toBeLessThan(200);
});
