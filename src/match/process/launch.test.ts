import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { scratchPath } from "../testing/mocks.ts";
import { launchOf, splitCommand } from "./launch.ts";

it.each([
  [String.raw`python "C:\My Bots\bot.py"`, ["python", String.raw`C:\My Bots\bot.py`]],
  [String.raw`  "C:\My AI's\bot.exe"  --dir="D:\a b\"  `, [String.raw`C:\My AI's\bot.exe`, "--dir=D:\\a b\\"]],
  [String.raw`\\host\Bob's\bot.exe Ann's`, [String.raw`\\host\Bob's\bot.exe`, "Ann's"]],
  [`node 'my "bot".js' ""`, ["node", 'my "bot".js', ""]],
  ["bot $HOME; rm * > x", ["bot", "$HOME;", "rm", "*", ">", "x"]],
])("splits %s", (command, words) => {
  expect(splitCommand(command)).toEqual(words);
});

it("gives back any words that were quoted", () => {
  const property = fc.property(fc.array(fc.string()), (words) => {
    expect(splitCommand(words.map((word) => `"${word.replaceAll('"', '""')}"`).join(" "))).toEqual(words);
  });
  fc.assert(property, { seed: 1 });
});

it("refuses an open quote, and an empty command", () => {
  expect(() => splitCommand('python "bot.py')).toThrow(/quote is never closed/);
  expect(() => launchOf(" ")).toThrow(/empty/);
});

it("finds a path with spaces, and runs a lone program in its own folder", () => {
  const folder = scratchPath("");
  const program = join(folder, "My Bots", "a bot");
  mkdirSync(join(folder, "My Bots"));
  writeFileSync(program, "");
  expect(launchOf(program)).toEqual({ program, args: [], cwd: join(folder, "My Bots") });
  expect(launchOf("My Bots/a bot -x 'y z'", folder)).toEqual({ program, args: ["-x", "y z"], cwd: folder });
  expect(launchOf("python bot.py", folder)).toEqual({ program: "python", args: ["bot.py"], cwd: folder });
});
