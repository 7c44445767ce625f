import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, it } from "vitest";
import { Bot, PENTAD } from "../support/bot.ts";
import { launch } from "../support/launch.ts";

it("zips one exe, at the top, with the licences", () => {
  const files = unzipSync(readFileSync("dist/pbrain-pentad.zip"));
  expect(Object.keys(files)).toEqual(["pbrain-pentad.exe", "LICENSE.txt", "LICENSE-node.txt", "LICENSE-libraries.txt"]);
  expect(readFileSync("dist/pbrain-pentad.exe").equals(files["pbrain-pentad.exe"])).toBe(true);
  expect(Buffer.from(files["LICENSE-libraries.txt"]).toString()).toMatch(/^yargs \d/m);
});

it("ignores options that are meant for Node", async () => {
  const bot = launch(PENTAD, { env: { NODE_OPTIONS: "--require ./no-such-file.js" } });
  expect(await bot.ask("START 15")).toBe("OK");
});

it("says what it is when it is started in a terminal", async () => {
  // util-linux's `script` lends it one.
  const bot = new Bot(["script", "--quiet", "--return", "--command", `'${PENTAD[0]}'`, "/dev/null"]);
  expect(await bot.nextLine()).toMatch(/^MESSAGE Pentad .*gomoku.*--help/);
  bot.send("END");
  expect(await bot.exited).toBe(0);
});
