import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { MOVE, PENTAD, REPORT } from "./support/bot.ts";
import { launch, started } from "./support/launch.ts";
import { board, QUIET } from "./support/positions.ts";
import { temporaryFolder } from "./support/temporary-folder.ts";

const NODES = 20000;
const REQUEST = board(QUIET);
const SCRIPT = ["START 15", `INFO max_node ${NODES}`, ...REQUEST, "TURN 0,0", "ABOUT", "TURN 14,14", "END"];

function expectScriptAnsweredInFull(stdout) {
  const lines = stdout.trimEnd().split("\n");
  const patterns = [/^OK$/, REPORT, MOVE, REPORT, MOVE, /^name=/, REPORT, MOVE];
  expect(lines).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  expect(Number(lines[1].match(REPORT)[3])).toBeGreaterThan(NODES / 2);
}

describe("a script", () => {
  it.each([
    ["LF", SCRIPT.join("\n")],
    ["CR", SCRIPT.join("\r")],
    ["a byte order mark, CRLF and loose spacing", `\ufeff${SCRIPT.join(" \r\n\r\n\t").replace(/[, ]/g, " $&\t")}`],
    ["no END", SCRIPT.slice(0, -1).join("\n")],
    ["more than a pipe holds", SCRIPT.join("\n").replace("ABOUT", `${"INFO padding 0\n".repeat(20000)}ABOUT`)],
  ])("with %s is answered in order", async (_, text) => {
    const bot = launch();
    bot.child.stdin.end(text);
    expect(await bot.exited).toBe(0);
    expectScriptAnsweredInFull(bot.stdout);
  });

  it("is read from a file as well", () => {
    const path = join(temporaryFolder(), "script.txt");
    writeFileSync(path, SCRIPT.join("\n"));
    const input = openSync(path, "r");
    const run = spawnSync(PENTAD[0], PENTAD.slice(1), { stdio: [input, "pipe", "pipe"], encoding: "utf8" });
    closeSync(input);
    expect([run.status, run.stderr]).toEqual([0, ""]);
    expectScriptAnsweredInFull(run.stdout);
  });
});

it("reads a byte at a time", async () => {
  const bot = await started(15);
  for (const byte of Buffer.from(`INFO folder 五子棋\r\n${board("a1h8b1h9c1h10d1h11").join("\r\n")}\r\n`)) {
    bot.child.stdin.write(Buffer.of(byte));
    await sleep(1);
  }
  expect((await bot.askMove()).move).toBe("e1");
});

it("answers each request that comes right after a move", async () => {
  const bot = await started(15, "max_node 100");
  const moves = [];
  for (let request = 0; request < 100; request++) moves.push((await bot.askMove(...board("h8a1i8b1j8c1a9d1"))).move);
  expect(moves).toEqual(Array(100).fill("e1"));
});

describe("during a search that would last an hour", () => {
  async function thinking() {
    const bot = launch();
    await bot.expectOk("START 15", "INFO timeout_turn 3600000", ...REQUEST);
    await sleep(200);
    expect(bot.stdout).toBe("OK\n");
    return bot;
  }

  it("ends silently on END", async () => {
    const bot = await thinking();
    bot.send("INFO time_left 5000000", "END");
    expect(await bot.exited).toBe(0);
    expect(bot.stdout).toBe("OK\n");
  });

  it.each(["YXSTOP", "INFO timeout_turn 0"])("moves on %s, before what was waiting", async (command) => {
    const bot = await thinking();
    await bot.askMove("RESTART", command);
    expect(await bot.nextLine()).toBe("OK");
  });
});

it("exits when input closes with nothing asked", async () => {
  const bot = await started(15);
  bot.child.stdin.end();
  expect(await bot.exited).toBe(0);
});

it("exits quietly when nobody reads its output", async () => {
  const bot = await started(15, "max_node 100");
  bot.child.stdout.destroy();
  await once(bot.child.stdout, "close");
  bot.send("BEGIN");
  expect(await bot.exited).toBe(0);
});
