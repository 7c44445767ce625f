import { writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, it } from "vitest";
import { scratchPath } from "../match/testing/mocks.ts";
import { matchOptionsOf, parseConfig } from "./match-settings.ts";

const CONFIG = String.raw`# A test
turn-time = 0.5
Rule = "Standard Caro"
sprt = [0, 10]
info = { seed = 1 }

[[engine]]
name = "五子"
command = 'python "C:\My Bots\bot.py"'
match_time = 60
info = ["max_depth 8", "INFO level=3"]

[[engine]]
`;

const parsed = (text: string | Buffer) => parseConfig(Buffer.from(text), "match.toml");

it("reads a config file, however it was saved", () => {
  const folder = resolve(".");
  const command = String.raw`python "C:\My Bots\bot.py"`;
  const expected = {
    turnTime: 0.5,
    rule: "standard-caro",
    sprt: { elo0: 0, elo1: 10, alpha: 0.05, beta: 0.05 },
    info: ["seed 1"],
    engines: [{ name: "五子", command, matchTime: 60, info: ["max_depth 8", "level 3"], folder }, { folder }],
  };
  const windows = `\ufeff${CONFIG.replaceAll("\n", " \r\n")}`;
  for (const saved of [CONFIG, windows, Buffer.from(windows, "utf16le"), JSON.stringify(expected)]) {
    expect(parsed(saved)).toEqual(expected);
  }
});

it.each([
  ["games = 2\nsize = 1 5", /^match.toml:2: /],
  [String.raw`engine = "C:\My\bot.exe"`, /^match.toml:1: .*'single quotes'/],
  [String.raw`engine = "C:\bots\new.exe"`, /control character.*'single quotes'/],
  ["[[engine]]\ngames = 2", /^match.toml: engine 1: "games" is not a setting here/],
  ["turn-time = 1\nturn_time = 2", /turn_time is set twice/],
  ['memory = "1 GB"', /memory should be a number of MiB/],
  ["# games = 2\n", /no settings in it/],
  ["#".repeat(2 ** 20 + 1), /at most 1 MiB/],
])("names the fault in a config file (%#)", (text, message) => {
  expect(() => parsed(text)).toThrow(message);
});

it("lets flags overrule the file, and finds the file's paths beside it", () => {
  const path = scratchPath("match.toml");
  const folder = dirname(path);
  writeFileSync(path, 'games = 4\nsize = 15\nopenings = "o.txt"\nout = "results"\nengine = "./a"');
  writeFileSync(join(folder, "o.txt"), "0,0, 1,1\n");
  expect(matchOptionsOf({ size: "20", engine: ["./b"] }, path)).toEqual({
    games: 4,
    size: 20,
    openings: ["k11l12"],
    out: join(folder, "results"),
    engines: [{ command: "./a", folder }, { command: "./b" }],
    info: [],
  });
});
