// Prints the figures that depend on the machine: start-up, reaction and move times, and peak memory. Linux only.
import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import yargs from "yargs";
import { Bot } from "../protocol-tests/support/bot.ts";
import { board, QUIET } from "../protocol-tests/support/positions.ts";
import { prepareWine, WINE_OPTIONS } from "../protocol-tests/support/wine.ts";
import { MIB } from "../src/threads/memory-budget.ts";

const RUNS = 15;
const AN_HOUR = "INFO timeout_turn 3600000";
const TABLE_FILLING_MS = 5000;

const { program } = yargs(process.argv.slice(2))
  .scriptName("npm run measure --")
  .option("program", { default: "dist/pentad.js", describe: "The script, the Linux binary, or the exe (under Wine)" })
  .version(false)
  .strict()
  .parseSync();
const underWine = program.endsWith(".exe");

async function withBot<T>(use: (bot: Bot) => Promise<T>): Promise<T> {
  const bot = underWine ? new Bot(["wine", program], WINE_OPTIONS) : new Bot([program]);
  try {
    await bot.expectOk("START 15");
    return await use(bot);
  } finally {
    bot.send("END");
    await bot.exited;
  }
}

async function timeOf(action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

async function printTimes(name: string, measure: () => Promise<number>): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  times.sort((a, b) => a - b);
  console.log(`${name.padEnd(32)}median ${times[RUNS >> 1].toFixed(0)} ms, worst ${times[RUNS - 1].toFixed(0)} ms`);
}

async function interruptSearch(bot: Bot, interrupt: () => Promise<unknown>, after = 300): Promise<number> {
  bot.send(AN_HOUR, ...board(QUIET));
  await sleep(after);
  return timeOf(interrupt);
}

if (underWine) prepareWine();
console.log(`${program} on ${cpus().length} x ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);

await printTimes("launch to OK", () => {
  const start = performance.now();
  return withBot(async () => performance.now() - start);
});
await printTimes("END to exit, in a search", () =>
  withBot((bot) =>
    interruptSearch(bot, () => {
      bot.send("END");
      return bot.exited;
    }),
  ),
);
await withBot(async (bot) => {
  await printTimes("YXSTOP to move", () => interruptSearch(bot, () => bot.askMove("YXSTOP")));
  // The match clock comes last, as it outlasts RESTART.
  for (const limit of [...[0, 50, 200, 1000].map((time) => `timeout_turn ${time}`), "time_left 200"]) {
    await printTimes(`move at ${limit}`, async () => {
      await bot.expectOk("RESTART", `INFO ${limit}`);
      return timeOf(() => bot.askMove(...board(QUIET)));
    });
  }
});
for (const limit of underWine ? [200, 350] : [144, 350]) {
  await withBot(async (bot) => {
    bot.send(`INFO max_memory ${limit * MIB}`);
    await interruptSearch(bot, () => bot.askMove("YXSTOP"), TABLE_FILLING_MS);
    console.log(`${`peak memory at ${limit} MiB`.padEnd(32)}${bot.memory("VmHWM").toFixed(0)} MiB`);
  });
}
