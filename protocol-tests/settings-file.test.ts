import { copyFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { Bot, PENTAD } from "./support/bot.ts";
import { launch } from "./support/launch.ts";
import { board, QUIET } from "./support/positions.ts";
import { temporaryFolder } from "./support/temporary-folder.ts";

it("takes its level from pentad.ini, then from a flag, then from INFO", async () => {
  const folder = temporaryFolder();
  const command = [...PENTAD.slice(0, -1), join(folder, basename(PENTAD.at(-1)))];
  copyFileSync(PENTAD.at(-1), command.at(-1));
  writeFileSync(join(folder, "pentad.ini"), "Level = 2\r\ncolour = red\r\n");

  const bot = launch(command, { cwd: temporaryFolder() });
  expect(await bot.ask("ABOUT")).toMatch(/^name="Pentad level 2"/);
  await bot.expectOk("START 15", "INFO max_node 5000");
  const notes = ["MESSAGE pentad.ini sets level 2", expect.stringMatching(/pentad.ini:2: .*colour/)];
  expect(await bot.askMove(...board(QUIET))).toMatchObject({ depth: 1, notes });

  const flagged = launch([...command, "--level", "5"]);
  await flagged.expectOk("START 15", "INFO max_node 5000");
  expect((await flagged.askMove(...board(QUIET))).depth).toBe(3);
  expect((await flagged.askMove("INFO level 10", ...board(QUIET))).depth).toBeGreaterThan(3);
  expect((await flagged.askMove("INFO level 0", ...board(QUIET))).notes).toEqual([
    expect.stringContaining("from 1 to 10"),
  ]);
});

it("refuses a --level that there is not", async () => {
  const bot = new Bot([...PENTAD, "--level", "11"]);
  expect([await bot.exited, bot.stderr]).toEqual([1, 'pentad: --level takes a whole number from 1 to 10, not "11"\n']);
});
