import { once } from "node:events";
import { describe, expect, it, vi } from "vitest";
import { started } from "./support/launch.ts";
import { board, QUIET } from "./support/positions.ts";
import { thinkHard } from "./support/think-hard.ts";

const MIB = 2 ** 20;

describe.runIf(process.platform === "linux")("resident memory", () => {
  it.each([144, 164])("stays under a limit of %i MiB", async (limit) => {
    const bot = await started(15, `max_memory ${limit * MIB}`);
    for (const rule of [0, 4, 9]) {
      bot.send(`INFO rule ${rule}`);
      expect((await thinkHard(bot, 700)).notes).toEqual([]);
    }
    expect(bot.memory("VmHWM")).toBeLessThan(limit);
  });

  it("shrinks when the limit is lowered between games", async () => {
    const bot = await started(15, `max_memory ${300 * MIB}`, "timeout_turn 3600000");
    bot.send(...board(QUIET));
    await vi.waitFor(() => expect(bot.memory("VmRSS")).toBeGreaterThan(170), { timeout: 40_000 });
    await bot.askMove("YXSTOP");
    await bot.expectOk("RESTART", `INFO max_memory ${144 * MIB}`);
    await bot.askMove("INFO max_node 20000", ...board(QUIET));
    expect(bot.memory("VmRSS")).toBeLessThan(144);
  });

  it("lets no garbage pile up over thousands of moves", { timeout: 300_000 }, async () => {
    const bot = await started(15, `max_memory ${144 * MIB}`, "timeout_turn 60000", "max_node 300");
    const memoryAfter = async (moves) => {
      for (let move = 0; move < moves; move++) await bot.askMove(...board(QUIET));
      return bot.memory("RssAnon");
    };
    const warm = await memoryAfter(300);
    expect((await memoryAfter(5000)) - warm).toBeLessThan(28);
  });

  it("does not hold an endless line", async () => {
    const bot = await started(15, `max_memory ${144 * MIB}`);
    const piece = Buffer.alloc(MIB, "x");
    for (let sent = 0; sent < 160; sent++) if (!bot.child.stdin.write(piece)) await once(bot.child.stdin, "drain");
    expect(await bot.ask("")).toMatch(/^ERROR .*64 KiB/);
    expect(bot.memory("VmHWM")).toBeLessThan(144);
  });
});

it("says so when the limit is below its floor, and plays on", async () => {
  const bot = await started(15, `max_memory ${20 * MIB}`, "max_node 5000");
  const answer = await bot.askMove(...board(QUIET));
  expect(answer.notes).toEqual([expect.stringMatching(/max_memory is below the \d+ MiB/)]);
  expect(answer.depth).toBeGreaterThan(1);
});
