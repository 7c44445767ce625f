import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, it } from "vitest";
import { Bot, PENTAD } from "../support/bot.ts";
import { launch } from "../support/launch.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { thinkHard } from "../support/think-hard.ts";

it("zips one exe, at the top, with the licences", () => {
  const files = unzipSync(readFileSync("dist/Pentad.zip"));
  expect(Object.keys(files)).toEqual(["pbrain-pentad.exe", "LICENSE.txt", "LICENSE-node.txt", "LICENSE-libraries.txt"]);
  expect(readFileSync("dist/pbrain-pentad.exe").equals(files["pbrain-pentad.exe"])).toBe(true);
  expect(Buffer.from(files["LICENSE-libraries.txt"]).toString()).toMatch(/^yargs \d/m);
});

it("keeps a low memory limit even if it was unpacked in one write, which Linux caches in large pieces", async () => {
  const copy = join(temporaryFolder(), "pbrain-pentad");
  writeFileSync(copy, readFileSync("dist/pbrain-pentad"), { mode: 0o755 });
  const bot = launch([copy]);
  await bot.expectOk("START 15", `INFO max_memory ${150 * 2 ** 20}`);
  for (const rule of [0, 1, 4, 8, 9]) {
    bot.send(`INFO rule ${rule}`);
    await thinkHard(bot, 700);
  }
  expect(bot.memory("VmHWM")).toBeLessThan(150);
});

it("archives the Linux binary so that it runs where it is unpacked", async () => {
  const folder = temporaryFolder();
  const names = execFileSync("tar", ["-xvf", "dist/pbrain-pentad-linux-x64.tar.gz", "-C", folder], {
    encoding: "utf8",
  });
  expect(names).toBe("pbrain-pentad\nLICENSE.txt\nLICENSE-node.txt\nLICENSE-libraries.txt\n");
  expect(await launch([join(folder, "pbrain-pentad")]).ask("START 15")).toBe("OK");
});

it("lists the archives' checksums", () => {
  const verdicts = execFileSync("sha256sum", ["--check", "--strict", "SHA256SUMS"], { cwd: "dist", encoding: "utf8" });
  expect(verdicts).toContain("pbrain-pentad-linux-x64.tar.gz: OK\n");
  expect(verdicts).toContain("Pentad.zip: OK\n");
});

it("ignores options that are meant for Node", async () => {
  const bot = launch(PENTAD, { env: { NODE_OPTIONS: "--require ./no-such-file.js" } });
  expect(await bot.ask("START 15")).toBe("OK");
});

it("launches from Node's code cache, which any V8 flag would void", async () => {
  const bot = new Bot(PENTAD, { env: { NODE_DEBUG_NATIVE: "CODE_CACHE" } });
  await bot.expectOk("START 15");
  bot.send("END");
  await bot.exited;
  expect(bot.stderr).toMatch(/worker_threads .* is accepted/);
});

it("says what it is when it is started in a terminal", async () => {
  // util-linux's `script` lends it one.
  const bot = new Bot(["script", "--quiet", "--return", "--command", `'${PENTAD[0]}'`, "/dev/null"]);
  expect(await bot.nextLine()).toMatch(/^MESSAGE Pentad .*gomoku.*--help/);
  bot.send("END");
  expect(await bot.exited).toBe(0);
});
