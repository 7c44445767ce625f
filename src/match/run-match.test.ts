import { appendFileSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as tick } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { parseMoves } from "../game/notation.ts";
import { runMatchIn } from "./run-match.ts";
import { linesIn, mock, scratchPath } from "./testing/mocks.ts";

const runMatch = (options, { arena, ...hooks } = {}) => runMatchIn(arena, options, hooks);
const named = (...names) => names.map((command) => ({ command }));
const BASE = { engines: named("a", "b"), openings: ["h8", "h8i9", "h8i9j10"], games: 6 };
const gamesIn = (out) => linesIn(join(out, "games.jsonl")).map((line) => JSON.parse(line));
const contentsOf = (out) => readdirSync(out).map((name) => [name, readFileSync(join(out, name), "utf8")]);

/** Plays with no processes. `winnerOf` gives a name, or nothing for a draw. Later games may end first. */
function fake(winnerOf = ({ game }) => (game % 3 ? "a" : undefined), concurrency = 3) {
  const tasks = [];
  const play = async (task) => {
    tasks.push(JSON.parse(JSON.stringify(task)));
    for (let wait = task.game % 2; wait >= 0; wait--) await tick();
    const { game, size, rule, opening } = task;
    const [black, white] = task.entrants.map(({ name }) => name);
    const winner = winnerOf(task);
    const result = winner === black ? "black" : winner === white ? "white" : "draw";
    const facts = { version: 1, game, size, rule, black, white, opening, moves: opening, result };
    return { line: { ...facts, reason: winner ? "five" : "full", times: parseMoves(opening).map(() => 0) } };
  };
  return { tasks, arena: { concurrency, play, close: async () => {} } };
}

describe("with mock engines", () => {
  const SLOW_MACHINE = { turnTime: 30, startTime: 30 };

  it("finishes ten games on 5x5, and scores 2 wins and 8 draws as 60 %", async () => {
    // From the first opening the first engine wins with either colour; the other can only be drawn.
    const drawn = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4";
    const openings = ["b5a3c5b3d5c3e5d3", drawn, drawn, drawn, drawn];
    const engines = [{ command: mock("prefer=0,4;4,2") }, { command: mock() }];
    const { games, standings } = await runMatch({ ...SLOW_MACHINE, engines, size: 5, games: 10, openings });
    expect(games).toBe(10);
    expect(standings).toMatchObject([
      { name: "Mock", wins: 2, losses: 0, draws: 8, score: 0.6, pairs: [0, 0, 4, 0, 1], elo: expect.closeTo(70.4, 1) },
      { name: "Mock #2", wins: 0, losses: 2, draws: 8, score: 0.4 },
    ]);
  });

  it("refuses a wrong path before game 1, and leaves no folder", async () => {
    const out = scratchPath("out");
    const engines = [{ command: mock() }, { command: "./no/such/bot" }];
    await expect(runMatch({ ...BASE, ...SLOW_MACHINE, engines, out })).rejects.toThrow(/no such program/);
    expect(existsSync(out)).toBe(false);
  });

  it("names three kinds of loss, logs each, and goes on", async () => {
    const out = scratchPath("out");
    const faulty = ["exit", "hang", "occupied"].map((fault) => ({
      name: fault,
      command: mock(`fault=${fault}`),
      ...(fault === "hang" && { turnTime: 0.01 }),
    }));
    const engines = [{ command: mock("about=none") }, ...faulty];
    const { standings } = await runMatch({
      ...BASE,
      ...SLOW_MACHINE,
      engines,
      gauntlet: true,
      games: 2,
      tolerance: 0,
      out,
    });
    expect(standings).toMatchObject([
      { name: "mock-engine", wins: 6 },
      { name: "exit", faults: { crash: 2, time: 0, illegal: 0 } },
      { name: "hang", faults: { time: 2 } },
      { name: "occupied", faults: { illegal: 2 } },
    ]);
    expect(readFileSync(join(out, gamesIn(out)[0].log), "utf8")).toContain("exit ! out of cheese");
  });
});

describe("the schedule", () => {
  const played = async (options) => {
    const { tasks, arena } = fake();
    await runMatch({ ...BASE, ...options }, { arena });
    return tasks.map(({ entrants: [black, white], opening }) => `${black.name}${white.name} ${opening}`).join();
  };

  it("plays each opening with both colours in every pairing", async () => {
    const engines = named("a", "b", "c");
    expect(await played({ engines, games: 3 })).toBe("ba h8,ab h8,ca h8,ac h8,cb h8,bc h8,ab h8i9,ac h8i9,bc h8i9");
    expect(await played({ engines, games: 2, gauntlet: true })).toBe("ba h8,ab h8,ca h8,ac h8");
  });

  it("gives each engine its own limits, in the protocol's units", async () => {
    const { tasks, arena } = fake();
    const engines = [
      { command: "a", nodes: 5, info: ["level=2"] },
      { command: "b", matchTime: 1.5, memory: 0 },
    ];
    await runMatch({ ...BASE, engines, openings: [""], games: 1, memory: 100, info: ["seed 1"] }, { arena });
    expect(tasks[0].entrants).toMatchObject([
      { turnTime: 30_000, matchTime: 0, memory: 100 * 2 ** 20, nodes: 5, info: ["seed 1", "level 2"] },
      { turnTime: 0, matchTime: 1500, memory: 0, nodes: 0, info: ["seed 1"] },
    ]);
  });

  it("warns once when node-limited games start to repeat", async () => {
    const warnings = [];
    await runMatch({ ...BASE, nodes: 9, games: 12 }, { ...fake(), onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual([expect.stringMatching(/all 3 openings are used up/)]);
  });
});

it("stops at an SPRT's verdict, and plays no more when run again", async () => {
  const options = { ...BASE, games: 1000, sprt: { elo0: 0, elo1: 20 }, out: scratchPath("out") };
  const summary = await runMatch(options, fake());
  expect(summary.sprt).toMatchObject({ verdict: "H1" });
  expect(summary.games).toBeLessThan(40);
  const again = fake();
  expect(await runMatch(options, again)).toEqual(summary);
  expect(again.tasks).toEqual([]);
  expect(readFileSync(join(options.out, "report.html"), "utf8")).toMatch(/H1 accepted.*<polyline/s);
});

describe("resuming", () => {
  async function finished() {
    const options = { ...BASE, out: scratchPath("out") };
    const summary = await runMatch(options, fake());
    const path = join(options.out, "games.jsonl");
    return { options, summary, path, text: readFileSync(path, "utf8") };
  }

  it("loses and doubles nothing, wherever the file was cut", async () => {
    const { options, summary, path, text } = await finished();
    const lineEnd = text.indexOf("\n", 300);
    const cuts = [0, 1, 70, lineEnd - 1, lineEnd, lineEnd + 1, text.length - 1].map((at) => text.slice(0, at));
    const saved = `\ufeff${text.slice(0, lineEnd + 1).replaceAll("\n", "\r\n\r\n")}`;
    for (const damaged of [...cuts, `${text.slice(0, 400)}\n`, `${text.slice(0, lineEnd + 1)}\0\0\0`, saved]) {
      writeFileSync(path, damaged);
      const again = fake();
      expect(await runMatch(options, again)).toEqual(summary);
      expect(again.tasks).toHaveLength(6 - damaged.split("}").length + 1);
      const lines = (all) =>
        all
          .trim()
          .split(/\s*\n\s*/)
          .sort();
      expect(lines(readFileSync(path, "utf8"))).toEqual(lines(text));
    }
  });

  it("goes on after a stop", async () => {
    const options = { ...BASE, out: scratchPath("out") };
    const stopper = new AbortController();
    const stopped = await runMatch(options, { ...fake(), signal: stopper.signal, onGame: () => stopper.abort() });
    expect([stopped.games, gamesIn(options.out).length]).toEqual([1, 1]);
    expect((await runMatch(options, fake())).games).toBe(6);
  });

  it.each([
    [{ size: 16 }, /size was 15, not 16\): choose another folder/],
    [{ turnTime: 0.5 }, /engine 1: turn-time was 0.2, not 0.5/],
    [{ openings: ["a1"] }, /the openings differ/],
    [{ engines: named("a", "c") }, /engine 2: name was "b", not "c"/],
    [{ engines: named("a", "b", "c") }, /it had 2 engines/],
    [{ games: 8 }, /games was 6, not 8\): add --extend/],
    [{ games: 4, extend: true }, /games was 6, not 4\): choose another/],
  ])("refuses %j, and changes nothing", async (change, message) => {
    const { options } = await finished();
    const before = contentsOf(options.out);
    await expect(runMatch({ ...options, ...change }, fake())).rejects.toThrow(message);
    expect(contentsOf(options.out)).toEqual(before);
  });

  it("extends a match, with any concurrency", async () => {
    const { options } = await finished();
    const again = fake();
    expect((await runMatch({ ...options, games: 8, extend: true, concurrency: 5 }, again)).games).toBe(8);
    expect(again.tasks.map(({ game }) => game)).toEqual([7, 8]);
  });

  it.each([
    ["games.jsonl", (text) => text.replace("}\n", "\n"), /games.jsonl:1: this is not a whole line/],
    ["games.jsonl", (text) => text.replace(/\n(?=.*\n$)/, ""), /games.jsonl:5: this is not a whole line/],
    ["games.jsonl", (text) => text.replace(/\}\n$/, ",}\n"), /games.jsonl:6: this is not a whole line/],
    ["games.jsonl", (text) => text.replace('"a"', '"z"'), /games.jsonl:1: this match has no game/],
    ["games.jsonl", (text) => `${text}{"version":2}`, /games.jsonl:7: .* version 2, which needs a newer Pentad/],
    ["match.json", (text) => text.replace('"version": 1', '"version": 2'), /version 2, which needs a newer Pentad/],
    ["match.json", () => "[]", /not the settings of a match/],
    ["match.json", (text) => text.replace('"engines": [', '"engines": [null,'), /not the settings of a match/],
  ])("refuses a damaged or newer %s, untouched (%#)", async (name, damage, message) => {
    const { options } = await finished();
    const path = join(options.out, name);
    writeFileSync(path, damage(readFileSync(path, "utf8")));
    const before = contentsOf(options.out);
    await expect(runMatch({ ...options, games: 8, extend: true }, fake())).rejects.toThrow(message);
    expect(contentsOf(options.out)).toEqual(before);
  });

  it("counts a line that stands twice once", async () => {
    const { options, summary, path, text } = await finished();
    appendFileSync(path, text);
    expect(await runMatch(options, fake())).toEqual(summary);
  });

  it("keeps a second runner out", async () => {
    const options = { ...BASE, out: scratchPath("out") };
    const first = runMatch(options, fake());
    await expect(runMatch(options, fake())).rejects.toThrow(/already running/);
    expect((await first).games).toBe(6);
  });

  it("opens a folder of version 1, and keeps to the openings that it started with", async () => {
    const out = scratchPath("out");
    mkdirSync(out);
    copyFileSync("src/match/testing/version-1.match.json", join(out, "match.json"));
    copyFileSync("src/match/testing/version-1.games.jsonl", join(out, "games.jsonl"));
    const { tasks, arena } = fake(() => undefined);
    const summary = await runMatch({ engines: BASE.engines, games: 6, memory: 350, out }, { arena });
    expect(tasks.map(({ opening }) => opening).join()).toBe("a1b2,c3d4,o1n2,o1n2");
    // These are also the keys of `match --json`, which are kept for good.
    const rating = { elo: expect.closeTo(120.4, 1), eloLow: expect.any(Number), eloHigh: expect.any(Number) };
    const faults = { time: 0, memory: 0, crash: 0, illegal: 0 };
    const results = { name: "a", wins: 2, losses: 0, draws: 4, score: 4 / 6, pairs: [0, 0, 1, 2, 0] };
    expect(summary).toEqual({
      games: 6,
      standings: [
        { ...results, ...rating, faults, meanTime: 25, longestTime: 40 },
        expect.objectContaining({ name: "b", faults: { ...faults, time: 1 } }),
      ],
      sprt: null,
    });
  });
});

it("writes a report that needs no other file, in which names stay text", async () => {
  const out = scratchPath("out");
  const name = `</title><img src=x onerror="alert('&')">`;
  await runMatch({ ...BASE, engines: named("a", name), out, sprt: { elo0: 0, elo1: 1 } }, fake());
  const page = readFileSync(join(out, "report.html"), "utf8");
  expect(page).toContain("&#60;/title&#62;&#60;img src=x onerror=&#34;alert(&#39;&#38;&#39;)&#34;&#62;");
  expect(page).not.toMatch(/<img|<link|<script [^>]|url\(|https?:|NaN|undefined/);
  expect(page).toContain("<td>+4 -0 =2</td>");
  expect(page.match(/<code>h8/g)).toHaveLength(6);
});

it.each([
  [{ games: 0 }, /games should be a whole number from 1 to 10000000, not "0"/],
  [{ turnTime: "200ms" }, /turnTime should be a number of seconds/],
  [{ sprt: "5,0" }, /lower first/],
  [{ sprt: "0,5,0.7" }, /error rates/],
  [{ info: ["seed 1\nEND"] }, /info should be lines such as/],
  [{ engines: [{ comand: "a" }] }, /engine 1: "comand" is not a setting here; there are command, name/],
  [{ engines: named("a", "b", "c"), sprt: "0,5" }, /two engines, not 3/],
  [{ engines: named("a", "a") }, /two engines are called a/],
  [{ swap2: true }, /leave out the openings/],
  [{ size: 9 }, /opening 3:1: j10 is off a 9x9 board/],
])("refuses %j", async (change, message) => {
  await expect(runMatch({ ...BASE, ...change }, fake())).rejects.toThrow(message);
});
