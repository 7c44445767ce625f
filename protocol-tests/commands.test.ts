import { expect, it } from "vitest";
import { TUNABLES } from "../src/search/tunables.ts";
import { launch, started } from "./support/launch.ts";
import { board, QUIET } from "./support/positions.ts";

const NODES = "max_node 5000";

it("opens a game from BEGIN and from an empty BOARD", async () => {
  const bot = await started(15, NODES);
  expect((await bot.askMove("BEGIN")).move).toBe("h8");
  expect((await bot.askMove("BOARD", "DONE")).move).toBe("h8");
});

it("never replies to INFO, whatever it holds", async () => {
  const bot = await started(15, "folder C:\\My AI's\\五子棋 data", "folder /tmp/a END", "nosuchkey a b", "", NODES);
  expect((await bot.askMove("BEGIN")).notes).toEqual([]);
  bot.send("END");
  await bot.exited;
  expect(bot.stdout.split("\n")).toHaveLength(4);
});

it("keeps a setting whose new value is bad, and says so before its next move", async () => {
  const bot = await started(15, "rule 4", "rule 77", NODES, "max_node many");
  expect(await bot.ask(...board("f8a1g8c1h6e1h7g1", "YXBOARD"), "YXSHOWFORBID")).toBe("FORBID 0707.");
  const { notes } = await bot.askMove(...board(QUIET));
  expect(notes).toEqual([expect.stringContaining('"rule 77"'), expect.stringContaining('"max_node many"')]);
});

it("refuses every game command before START", async () => {
  const bot = launch();
  for (const command of ["BEGIN", "TURN 1,1", "RESTART", "BOARD\nDONE", "TAKEBACK 1,1", "PLAY 1,1", "YXSHOWFORBID"]) {
    expect(await bot.ask(command)).toMatch(/^ERROR .*START/);
  }
  expect(await bot.ask("START 15")).toBe("OK");
});

it("gives each bad command one reply that names the cause, and changes nothing", async () => {
  const bot = await started(15, NODES);
  bot.send(...board("a1h8b1h9c1h10d1", "YXBOARD"), "TAKEBACK 7,9", "PLAY 7,9");
  expect([await bot.nextLine(), await bot.nextLine()]).toEqual(["OK", "7,9"]);
  for (const [command, reply] of [
    ["START 4", /^ERROR .*5 to 26.* 20$/],
    ["START 27", /^ERROR .*27x27/],
    ["START", /^ERROR START takes/],
    ["START 1e1", /^ERROR START takes/],
    ["RECTSTART 15", /^ERROR RECTSTART takes/],
    ["RECTSTART 120,80", /^ERROR .*120x80/],
    ["BEGIN", /^ERROR .*empty board/],
    ["TURN 7,7", /^ERROR 7,7 is occupied/],
    ["TURN 15,0", /^ERROR 15,0 is off/],
    ["TURN -1,-1", /^ERROR -1,-1 is off/],
    ["TURN 1.5,2", /^ERROR TURN takes x,y/],
    ["TURN 1,2,3", /^ERROR TURN takes x,y/],
    ["PLAY 0,0", /^ERROR 0,0 is occupied/],
    ["TAKEBACK 9,9", /^ERROR there is no stone/],
    ["BOARD\n1,1,1\n1,1,2\nDONE", /^ERROR 1,1 is occupied/],
    ["BOARD\n1,1,4\nnonsense\nDONE", /^ERROR .*"1,1,4"/],
    ["YXBOARD\n1,15,1\nDONE", /^ERROR 1,15 is off/],
    ["DONE", /^ERROR .*without BOARD/],
    ["DANCE 1,2", /^UNKNOWN .*DANCE/],
    ["constructor", /^UNKNOWN /],
    ["五子棋\0".repeat(500), /^UNKNOWN .{1,60}$/],
    ["x".repeat(200_000), /^ERROR .*64 KiB/],
  ]) {
    expect(await bot.ask(command)).toMatch(reply);
  }
  // Only the stones from before all this make the opponent's four that has to be blocked.
  expect((await bot.askMove("TURN 14,14")).move).toBe("e1");
});

it("forgets a stone that was taken back", async () => {
  const bot = await started(15, NODES);
  await bot.expectOk(...board("a1h8b1h10c1j8d1m12", "YXBOARD"), "TAKEBACK 12,11");
  expect(await bot.askMove("TURN 12,11")).toMatchObject({ move: "e1", score: "+M1" });
  for (const stone of ["4,0", "12,11", "3,0", "9,7"]) await bot.expectOk(`TAKEBACK ${stone}`);
  expect(await bot.ask("TAKEBACK 3,0")).toMatch(/^ERROR /);
  expect((await bot.askMove("TURN 9,7")).score).not.toBe("+M1");
});

it("stops at the depth that it is given", async () => {
  const bot = await started(15, "max_depth 3");
  expect((await bot.askMove(...board(QUIET))).depth).toBe(3);
});

it("searches differently with a tunable changed, and warns of one that does not exist", async () => {
  const bot = await started(15, "max_depth 8");
  const before = await bot.askMove(...board(QUIET));
  const tunables = Object.entries(TUNABLES).map(([name, [, , most]]) => `INFO TUNE_${name} ${most}`);
  const after = await bot.askMove(...tunables, "INFO tune_nothing 1", ...board(QUIET));
  expect(after.nodes).not.toBe(before.nodes);
  expect(after.notes).toEqual([expect.stringMatching(/tune_nothing.*no such tunable/)]);
});

it("says nothing to YXSTOP when it is idle", async () => {
  expect(await (await started(15)).ask("YXSTOP", "RESTART")).toBe("OK");
});
