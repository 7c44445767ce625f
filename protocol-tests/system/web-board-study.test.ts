import { describe, expect, it, onTestFinished } from "vitest";
import { SWINGING_GAME } from "../../src/engine/testing/analysis.ts";
import { formatMoves, parseMoves } from "../../src/game/notation.ts";
import { served } from "../support/served.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import {
  chooseFile,
  dialogGone,
  expectAccessible,
  expectStatus,
  marked,
  openPage,
  PHONE,
  play,
  press,
  reload,
  saved,
  sees,
  soon,
  startBrowserAndHost,
  visit,
} from "../support/web-board.ts";

const { browser, host } = await startBrowserAndHost();

const open = (screen, options?) => openPage(browser, `${host.url}#${screen}`, options);

describe("study", () => {
  /** Black has a four after move 8, and plays a15 instead of the five. */
  const MOVES = parseMoves("h8 h1 i8 j1 j8 l1 k8 g8 a15 l8");
  const PSQ = ["Piskvorky 15x15, 11:11, 0", ...MOVES.map(({ x, y }) => `${x + 1},${y + 1},1200`), "<b>Ann", "Bo", "-1"];

  async function load(page, name, text) {
    await chooseFile(page, name, text);
    await dialogGone(page);
  }

  async function review(page) {
    await press(page, "Review game");
    await page.getByRole("button", { name: "Review again" }).waitFor();
  }

  it("loads a psq, steps through it, reviews it and finds the win that was missed", async () => {
    const page = await open("study");
    await load(page, "game.psq", PSQ.join("\r\n"));
    await sees(page, "<b>Ann – Bo");
    await sees(page, "Move 10 of 10");
    await review(page);
    await page.keyboard.press("ArrowLeft");
    await sees(page, /Missed win\. (Blunder\. )?Better was l8: Black wins in 1\./);
    expect([await marked(page, "badge"), await marked(page, "hint")]).toEqual([["a15"], ["l8"]]);
    await sees(page, "Black's chance of winning");

    await press(page, "Previous move");
    await page.getByLabel("Analyse").check();
    await sees(page, "Black has a forced win in 1");
    expect(await marked(page, "best")).toEqual(["l8"]);
    await expectAccessible(page);
    await press(page, "Play it out");
    await expectStatus(page, "Black wins: five in a row at l8");
    expect(String(await saved(page, "Save as psq"))).toContain("\r\n7,8,1200\r\n12,8,0\r\n");
  });

  it("shows mirror images as one move, and plays a long win out to the five", async () => {
    const page = await open("study?rule=renju&moves=h8");
    await page.getByLabel("Analyse").check();
    await soon(() => page.locator(".best-moves .line").allTextContents()).toEqual(
      Array(3).fill(expect.stringMatching(/(\w+=){3}\w+/)),
    );

    await page.goto(`${host.url}#study?rule=renju&moves=${formatMoves(SWINGING_GAME.slice(0, 39))}`);
    await sees(page, "Move 39 of 39");
    await page.getByLabel("Analyse").check();
    await press(page, "Play it out");
    await press(page, "Last move");
    await expectStatus(page, "White wins: five in a row");
  });

  it("blames nobody for a preset opening", async () => {
    const page = await open("study");
    await load(page, "game.psq", PSQ.map((line, index) => (index < 9 ? line.replace(",1200", ",0") : line)).join("\n"));
    await sees(page, "Move 10 of 10");
    await review(page);
    expect(await page.locator(".move:has(abbr) small").first().textContent()).toBe("9");
  });

  it("keeps variations and comments through SGF and a reload, and a position through a link", async () => {
    const page = await open("study?rule=renju&moves=h8i9j8");
    await press(page, "Previous move");
    await play(page, "g7");
    await page.getByLabel("Comment").fill("好棋 [really]");
    const sgf = await saved(page, "Save as SGF");
    await press(page, "Delete from here");
    await load(page, "game.sgf", sgf);
    await sees(page, "Move 3 of 3");
    await reload(page);
    await press(page, "Previous move");
    await press(page, "B: g7");
    expect(await page.getByLabel("Comment").inputValue()).toBe("好棋 [really]");

    await page.getByLabel("Set stones").check();
    await play(page, "a1 h8");
    await press(page, "Save");
    await expectAccessible(page);
    const other = await openPage(browser, await page.getByLabel("Link to this position").inputValue(), PHONE);
    await soon(() => marked(other, "stone.black")).toEqual(["a1", "g7"]);
    expect(await other.getByLabel("Rule").locator(":checked").textContent()).toBe("Renju");
    expect(await other.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await expectAccessible(other);
  });

  it("opens any game of several, and loses nothing to a bad record or a good one", async () => {
    const page = await open("study?moves=a1");
    await press(page, "Open");
    await page.getByLabel("Or paste").fill("h8 h8");
    await press(page, "Open");
    await sees(page, "Cannot open it: line 1: h8 is played twice");
    await expectAccessible(page);
    expect(await marked(page, "stone")).toEqual(["a1"]);
    await page.getByLabel("Or paste").fill("(;SZ[15]PB[Ann];B[hh])(;SZ[19]PB[Bo];B[ss])");
    await press(page, "Open");
    await page.getByRole("combobox", { name: "Game" }).selectOption({ label: "2. Bo – White" });
    await soon(() => marked(page, "stone")).toEqual(["s19"]);
    await page.goBack();
    await soon(() => marked(page, "stone")).toEqual(["h8"]);
    await page.goBack();
    await soon(() => marked(page, "stone")).toEqual(["a1"]);
  });

  it("keeps a review through other screens, a variation's review, a reload and a file", async () => {
    const page = await open(`study?moves=${formatMoves(MOVES)}`);
    await review(page);
    const marks = () => page.locator(".move:has(abbr)").allTextContents();
    const found = await marks();
    expect(found).toContain("9a15?!");
    await visit(page, "Library");
    await visit(page, "Study");
    await press(page, "Previous move");
    await play(page, "o15");
    await review(page);
    await press(page, "Previous move");
    await press(page, "A: l8");
    await reload(page);
    await soon(marks).toEqual(found);
    const sgf = await saved(page, "Save as SGF");
    expect(String(sgf)).toMatch(/B\[ao\]C\[Pentad: Missed win.*?\]BM\[2\]/);
    await load(page, "again.sgf", sgf);
    await sees(page, "again.sgf");
    expect(await marks()).toEqual(found);
  });

  it("steps with the arrows after a menu was used, and undoes one comment at a time", async () => {
    const page = await open("study?moves=h8i9j8");
    const [menu, comment] = [page.getByLabel("Rule"), page.getByLabel("Comment")];
    for (const text of ["500ms was too short", "second"]) {
      await comment.pressSequentially(text);
      await menu.focus();
      await page.keyboard.press("ArrowLeft");
    }
    await menu.focus();
    await page.keyboard.press("ArrowRight");
    await sees(page, "Move 2 of 3");
    expect([await menu.locator(":checked").textContent(), await comment.inputValue()]).toEqual(["Freestyle", "second"]);
    await page.keyboard.press("Control+z");
    expect(await comment.inputValue()).toBe("");
    await press(page, "Redo");
    expect(await comment.inputValue()).toBe("second");
    await press(page, "Next move");
    expect(await comment.inputValue()).toBe("500ms was too short");
  });

  it("saves the position as a picture, under the server's content policy", async () => {
    const server = await served(temporaryFolder());
    onTestFinished(() => void server.kill());
    const page = await openPage(browser, `${server.url}#study?moves=a1b1`);
    const png = await saved(page, "Save as picture");
    const [width, ...reds] = await page.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return [image.width, ...[85, 165, 245].map((x) => context.getImageData(x, 85, 1, 1).data[0])];
    }, png.toString("base64"));
    const [black, white, wood] = reds;
    expect([width, black < 110, white > 240, wood]).toEqual([1320, true, true, 0xe9]);
  });
});
