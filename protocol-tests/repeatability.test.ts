import { expect, it } from "vitest";
import { started } from "./support/launch.ts";
import { board, QUIET } from "./support/positions.ts";

const NODES = "max_node 5000";

/** The bot's replies to the same few moves, each far from the last so that no reply can be in the way. */
async function replies(bot) {
  await bot.expectOk("RESTART");
  const answers = [];
  for (const turn of ["7,7", "0,0", "14,14"]) answers.push(await bot.askMove(`TURN ${turn}`));
  return JSON.stringify(answers);
}

async function distinctGames(bot, count) {
  const games = new Set();
  for (let game = 0; game < count; game++) games.add(await replies(bot));
  return games;
}

it("plays the same game every time, and in every process, at a node limit", async () => {
  const games = await distinctGames(await started(15, NODES), 3);
  expect([...games]).toEqual([await replies(await started(15, NODES, "game_type 1"))]);
});

it("carries nothing over a restart, another rule or another size", async () => {
  const bot = await started(15, NODES);
  const first = await bot.askMove(...board(QUIET));
  await bot.expectOk("RESTART");
  expect(await bot.askMove(...board(QUIET))).toEqual(first);

  await bot.expectOk("RESTART");
  await bot.askMove("INFO rule 4", ...board(QUIET));
  await bot.expectOk("START 20");
  await bot.askMove("INFO rule 0", ...board(QUIET));
  await bot.expectOk("START 15");
  expect(await bot.askMove(...board(QUIET))).toEqual(first);
});

it("carries nothing into a game that starts where the last one stopped", async () => {
  const bot = await started(15, NODES);
  const longer = `${QUIET}${(await bot.askMove(...board(QUIET))).move}c3`;
  await bot.expectOk("RESTART");
  expect(await bot.askMove(...board(longer))).toEqual(await (await started(15, NODES)).askMove(...board(longer)));
});

it("varies its moves against a person", async () => {
  const games = await distinctGames(await started(15, NODES, "game_type 0"), 10);
  const moves = new Set([...games].map((game) => String(JSON.parse(game).map(({ move }) => move))));
  expect(moves.size).toBeGreaterThan(1);
});

it("repeats against a person when it has a seed", async () => {
  const games = await distinctGames(await started(15, NODES, "game_type 0", "seed 7"), 3);
  expect([...games]).toEqual([await replies(await started(15, NODES, "game_type 0", "seed 7"))]);
});
