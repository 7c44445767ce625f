import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { describe, expect, it, vi } from "vitest";
import { PENTAD } from "./support/bot.ts";
import { launch, started } from "./support/launch.ts";
import { board, QUIET } from "./support/positions.ts";

const MIB = 2 ** 20;
const threadsOf = (bot) => readdirSync(`/proc/${bot.child.pid}/task`).length;
const search = (bot, ...info) => bot.askMove(...info.map((each) => `INFO ${each}`), ...board(QUIET));

describe.runIf(process.platform === "linux" && availableParallelism() > 1)("a second thread", () => {
  it("comes and goes with INFO thread_num", async () => {
    const bot = await started(15, "max_node 5000");
    const first = await search(bot);
    const alone = threadsOf(bot);
    await search(bot, "thread_num 2");
    await vi.waitFor(() => expect(threadsOf(bot)).toBe(alone + 1), { timeout: 20_000 });
    expect(await search(bot, "thread_num 1")).toEqual(first);
    await vi.waitFor(() => expect(threadsOf(bot)).toBe(alone), { timeout: 20_000 });
  });

  it("starts with --threads, keeps within the memory limit, and does not outlast END", async () => {
    const alone = await started(15, "max_node 5000");
    await search(alone);
    const bot = launch([...PENTAD, "--threads", "2"]);
    await bot.expectOk("START 15", `INFO max_memory ${191 * MIB}`, "INFO max_node 200000");
    for (const rule of [0, 1, 4, 8, 9]) await search(bot, `rule ${rule}`);
    expect(threadsOf(bot)).toBe(threadsOf(alone) + 1);
    expect(bot.memory("VmHWM")).toBeLessThan(191);
    bot.send("END");
    expect(await bot.exited).toBe(0);
  });
});

it("refuses a number of threads that is not one", () => {
  const run = spawnSync(PENTAD[0], [...PENTAD.slice(1), "--threads", "many"], { encoding: "utf8", input: "" });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("--threads takes a whole number") });
});
