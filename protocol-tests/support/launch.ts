import { expect, onTestFinished } from "vitest";
import { Bot } from "./bot.ts";

/** A bot for one test, which fails if the bot writes anything that some manager would choke on. */
export function launch(...args: ConstructorParameters<typeof Bot>): Bot {
  const bot = new Bot(...args);
  onTestFinished(async () => {
    bot.child.kill("SIGKILL");
    await bot.exited;
    expect(bot.stderr).toBe("");
    expect(bot.stdout).toMatch(/^([!-~][ -~]*\n)*$/);
  });
  return bot;
}

/** A bot on an empty board, after the given INFO lines. */
export async function started(size: number, ...info: string[]): Promise<Bot> {
  const bot = launch();
  await bot.expectOk(`START ${size}`, ...info.map((setting) => `INFO ${setting}`));
  return bot;
}
