import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { PENTAD } from "./support/bot.ts";
import { launch, started } from "./support/launch.ts";
import { board, QUIET } from "./support/positions.ts";
import { temporaryFolder } from "./support/temporary-folder.ts";

const WEIGHTS = "weights/pentad.net";

const run = (...args) => spawnSync(PENTAD[0], [...PENTAD.slice(1), ...args], { encoding: "utf8", input: "" });

it("prints its version and its help", () => {
  expect(run("--version")).toMatchObject({ status: 0, stdout: `${manifest.version}\n`, stderr: "" });
  expect(run("--help")).toMatchObject({ status: 0, stdout: expect.stringMatching(/Gomocup.*bench.*--weights/s) });
});

it.each([["dance"], ["--dance"], ["--weights"], ["bench", "dance"]])("refuses the arguments %s %s", (...args) => {
  const stderr = expect.stringMatching(/^pentad: .*(dance|weights).*--help\)\n$/);
  expect(run(...args)).toMatchObject({ status: 1, stdout: "", stderr });
});

it("prints nodes, speed and a signature for bench", () => {
  const stdout = expect.stringMatching(/^nodes +[1-9]\d*\ntime +\d+ ms\nnps +[1-9]\d*\nsignature +\w+\n$/m);
  expect(run("bench")).toMatchObject({ status: 0, stdout, stderr: "" });
});

it("plays with the weights of a file as with the same ones built in", async () => {
  const bot = launch([...PENTAD, "--weights", WEIGHTS]);
  await bot.expectOk("START 15", "INFO max_node 5000");
  const builtIn = await started(15, "max_node 5000");
  expect(await bot.askMove(...board(QUIET))).toEqual(await builtIn.askMove(...board(QUIET)));
});

it("refuses weights that are missing, cut short or something else", () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "short.net"), readFileSync(WEIGHTS).subarray(0, 1000));
  for (const path of [join(folder, "missing.net"), join(folder, "short.net"), "package.json", folder]) {
    const stderr = expect.stringContaining(`pentad: cannot use the weights in ${path}: `);
    expect(run("--weights", path)).toMatchObject({ status: 1, stdout: "", stderr });
  }
});

it("plays when copied alone to a folder with a space, run from elsewhere with an empty PATH", async () => {
  const copy = join(temporaryFolder(), basename(PENTAD.at(-1)));
  copyFileSync(PENTAD.at(-1), copy);
  const bot = launch([...PENTAD.slice(0, -1), copy], { cwd: temporaryFolder(), env: { PATH: "" } });
  await bot.expectOk("START 15", "INFO max_node 5000");
  expect((await bot.askMove(...board(QUIET))).depth).toBeGreaterThan(1);
});
