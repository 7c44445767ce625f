import { describe, expect, it, onTestFinished } from "vitest";
import { Game } from "../../src/game/game.ts";
import { formatPoint, parseMoves } from "../../src/game/notation.ts";
import { served } from "../support/served.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import {
  dialogGone,
  expectAccessible,
  expectStatus,
  marked,
  newGame,
  openPage,
  PHONE,
  play,
  press,
  reload,
  sees,
  soon,
  startBrowserAndHost,
  visit,
} from "../support/web-board.ts";

const { browser, host } = await startBrowserAndHost();

const open = (screen, options?) => openPage(browser, `${host.url}#${screen}`, options);

describe("against the engine", () => {
  it("plays a whole game from a static host, and keeps it over a reload", async () => {
    const page = await open("engine");
    expect(await page.evaluate("typeof SharedArrayBuffer")).toBe("undefined");
    expect(await page.getByRole("link", { name: "Online" }).count()).toBe(0);
    await newGame(page, { Level: "6 · Strong" }, ["White"]);

    // The test plays wherever there is room, and its own referee says when the game is over.
    const game = new Game({ width: 15, height: 15 }, "freestyle");
    for (;;) {
      await soon(() => marked(page, "stone")).toHaveLength(game.moves.length + 1);
      if (game.play(parseMoves((await marked(page, "last"))[0])[0])) break;
      if (game.moves.length === 5) await reload(page);
      await expectStatus(page, "Your move");
      const move = game.board.emptyPoints()[2 * game.moves.length];
      await play(page, formatPoint(move));
      game.play(move);
    }
    await expectStatus(page, `Black wins: five in a row at ${formatPoint(game.moves.at(-1))}`);
    expect(await marked(page, "winning")).toEqual(game.outcome.row.map(formatPoint));
    await sees(page, "Pentad wins.");
    await expectAccessible(page);
  });

  it("hints, undoes and resigns, in the page that pentad serve carries", async () => {
    const server = await served(temporaryFolder());
    onTestFinished(() => void server.kill());
    const page = await openPage(browser, server.url);
    await play(page, "h8");
    await soon(() => marked(page, "stone")).toHaveLength(2);
    await press(page, "Hint");
    await soon(() => marked(page, "hint")).toHaveLength(1);
    await sees(page, `Hint: ${(await marked(page, "hint"))[0]}`);
    await press(page, "Resign");
    await press(page, "Resign");
    await expectStatus(page, "Pentad wins. You resign");
    expect(await page.locator(".status.lost").count()).toBe(1);
    await press(page, "Undo");
    await press(page, "Undo");
    expect([await marked(page, "stone"), await marked(page, "hint")]).toEqual([[], []]);
  });

  it("ends a search that a new game overtakes", async () => {
    const page = await open("engine");
    await newGame(page, { Level: "10 · Full strength", Clock: "30 min + 30 s" });
    // A worker that never answers is still thinking, however slow this machine is.
    await page.route("**/engine.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
    await play(page, "h8");
    await soon(() => page.workers()).toHaveLength(1);
    await newGame(page);
    await soon(() => page.workers()).toHaveLength(0);
    await expectStatus(page, "Your move");
    expect(await marked(page, "stone")).toEqual([]);
  });

  it("opens and answers Swap2", async () => {
    const page = await open("engine");
    await newGame(page, { Opening: "Swap2" }, ["Pentad"]);
    await expectStatus(page, "Choose a colour");
    const offered = await marked(page, "stone");
    expect(offered).toHaveLength(3);
    await press(page, "Add two stones");
    await play(
      page,
      ["a1", "o1", "a15", "o15", "h8"]
        .filter((point) => !offered.includes(point))
        .slice(0, 2)
        .join(" "),
    );
    await expectStatus(page, "Your move");
    await sees(page, /Pentad took (Black · You are White|White · You are Black)/);
    const isWhite = (await page.locator(".player.active .stone-icon.white").count()) === 1;
    expect(await marked(page, "stone")).toHaveLength(isWhite ? 5 : 6);
  });

  it.each([
    ["fails", (route) => route.fulfill({ status: 404 }), "The engine could not be downloaded."],
    ["hangs", () => {}, "The engine is taking too long to load."],
  ])("holds the clock and says why when the network file %s, and tries again", async (kind, answer, message) => {
    const page = await open("library");
    await page.clock.install();
    await page.route(/pentad\.net/, answer);
    await visit(page, "Against the engine");
    await newGame(page, { Clock: "1 min" });
    await Promise.all([page.waitForRequest(/pentad\.net/), play(page, "h8")]);
    await soon(async () => {
      if (kind === "hangs") await page.clock.fastForward(70_000);
      return page.getByRole("alert").allTextContents();
    }).toEqual([expect.stringContaining(message)]);
    await page.clock.fastForward(70_000);
    await expectStatus(page, "Waiting for the engine");
    expect(await page.getByRole("timer").allTextContents()).toEqual(["1:00", "1:00"]);
    await expectAccessible(page);
    await page.unroute(/pentad\.net/);
    await press(page, "Try again");
    await soon(() => marked(page, "stone")).toHaveLength(2);
  });

  it("remembers that the colour is drawn by lot", async () => {
    const page = await open("engine");
    await newGame(page, {}, ["Random"]);
    await reload(page);
    await press(page, "New game");
    expect(await page.getByRole("radio", { name: "Random" }).isChecked()).toBe(true);
  });
});

describe("the history and double clicks", () => {
  it("closes a dialog at Back, and leaves no trace of one that was cancelled", async () => {
    const page = await open("library");
    await visit(page, "Two people");
    await play(page, "h8");
    for (const button of ["New game", "Settings", "Resign"]) {
      await press(page, button);
      await page.getByRole("dialog").waitFor();
      await page.goBack();
      await dialogGone(page);
    }
    await play(page, "i9");
    expect(await marked(page, "stone")).toEqual(["h8", "i9"]);
    await press(page, "Settings");
    await page.keyboard.press("Escape");
    await dialogGone(page);
    await newGame(page);
    await soon(() => marked(page, "stone")).toEqual([]);
    await page.goBack();
    await soon(() => marked(page, "stone")).toEqual(["h8", "i9"]);
    await page.goBack();
    await sees(page, "1 entry");
  });

  it("acts once, even when the second click lands on the board", async () => {
    const page = await open("two-people");
    await play(page, "h8 i9 j8");
    await page.getByRole("button", { name: "Undo" }).dblclick();
    expect(await marked(page, "stone")).toEqual(["h8", "i9"]);
    await press(page, "Settings");
    await page.getByRole("button", { name: "Close" }).dblclick();
    await dialogGone(page);
    expect(await marked(page, "stone")).toEqual(["h8", "i9"]);
    await press(page, "Study this game");
    await page.getByRole("button", { name: "Previous move" }).dblclick();
    await sees(page, "Move 0 of 2");
  });
});

describe("two people at one screen", () => {
  it("judges a renju foul, in either language and with rows from either end", async () => {
    const page = await open("two-people", { colorScheme: "dark" });
    await press(page, "New game");
    await expectAccessible(page);
    await press(page, "Cancel");
    await newGame(page, { Rule: "Renju" });
    await play(page, "e7 a1 f7 c1 g5 e1 g6 g1");
    expect(await marked(page, "forbidden")).toEqual(["g7"]);
    await play(page, "g7 o15");
    await expectStatus(page, "Black loses: double three at g7");
    expect([await marked(page, "foul"), (await marked(page, "stone")).length]).toEqual([["g7"], 9]);
    await expectAccessible(page);

    await press(page, "Settings");
    await page.getByLabel("Number rows from the bottom").check();
    await expectAccessible(page);
    await press(page, "Close");
    await press(page, "中文");
    await reload(page);
    await expectStatus(page, "黑方负：g9 三三禁手");
    expect(await page.locator("html").getAttribute("lang")).toBe("zh-Hans");
  });

  it("asks who resigns", async () => {
    const page = await open("two-people");
    await play(page, "h8");
    await press(page, "Resign");
    await expectAccessible(page);
    await press(page, "Black resigns");
    await expectStatus(page, "Player 2 wins. Black resigns");
  });

  it("takes the keyboard alone", async () => {
    const page = await open("two-people");
    await expectStatus(page, "Black to move");
    await page.getByRole("button", { name: "Settings" }).focus();
    for (const key of ["Tab", "Enter", "Enter", "ArrowRight", "ArrowUp", "Space"]) await page.keyboard.press(key);
    expect(await marked(page, "stone")).toEqual(["h8", "i7"]);
  });

  it("fits a phone, where the first tap aims and the second plays", async () => {
    const page = await open("two-people", PHONE);
    await play(page, "a1 h8", "tap");
    expect([await marked(page, "stone"), await marked(page, "ghost")]).toEqual([[], ["h8"]]);
    await play(page, "h8", "tap");
    expect(await marked(page, "stone")).toEqual(["h8"]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await expectAccessible(page);
  });

  it("runs the clock over a reload, until the flag falls", async () => {
    const page = await open("two-people");
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await newGame(page, { Clock: "1 min" });
    await play(page, "h8");
    await page.clock.fastForward(45_000);
    // The page holds up no reload for a clock's last tick, which here is 45 s long.
    await soon(() =>
      page.evaluate(async () => {
        const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const parts = (await settled(indexedDB.open("pentad"))).transaction("parts").objectStore("parts");
        return (await settled(parts.get([location.hash.split("/")[1], "thinking"])))?.value;
      }),
    ).toBe(45_000);
    await reload(page);
    await soon(() => page.getByRole("timer").allTextContents()).toEqual(["1:00", "0:15"]);
    await page.clock.fastForward(15_000);
    await expectStatus(page, "White loses on time");
    await reload(page);
    await expectStatus(page, "White loses on time");
  });
});
