import { describe, expect, it } from "vitest";
import { formatMoves } from "../../game/notation.ts";
import { prefer } from "../common/preferences.ts";
import { statusText, winnerText } from "./commentary.ts";
import { checkedSitting, newSitting, standingOf, undone, withActs } from "./sitting.ts";
import SAVED from "./testing/version-1.game.json";

prefer({ language: "en" });

const played = (acts: string, terms = {}) =>
  withActs(newSitting({ size: 15, rule: "freestyle", opening: "free", ...terms }), acts.match(/\S+/g) ?? [], 0);
const movesOf = (sitting) => formatMoves(standingOf(sitting).game.moves, " ");

describe("Swap2", () => {
  it.each([
    ["h8", "first", { kind: "place", stones: 2 }, undefined],
    ["h8 i9 j8", "second", { kind: "choose", choices: ["black", "white", "offer"] }, undefined],
    ["h8 i9 j8 black", "first", { kind: "move" }, "second"],
    ["h8 i9 j8 white", "second", { kind: "move" }, "first"],
    ["h8 i9 j8 offer g7", "second", { kind: "place", stones: 1 }, undefined],
    ["h8 i9 j8 offer g7 g9", "first", { kind: "choose", choices: ["black", "white"] }, undefined],
    ["h8 i9 j8 offer g7 g9 black", "second", { kind: "move" }, "first"],
  ])("after %s it is the %s player's turn", (acts, seat, due, blackSeat) => {
    expect(standingOf(played(acts, { opening: "swap2" }))).toMatchObject({ seat, due, blackSeat });
  });

  it("names the winner by the colour that was taken", () => {
    const sitting = played("a1 h8 b1 black h9 c1 h10 d1 h11 e1", { opening: "swap2" });
    expect(statusText(sitting, standingOf(sitting))).toBe("Black wins: five in a row at e1");
    expect(winnerText(sitting, standingOf(sitting))).toBe("Player 2 wins.");
  });
});

describe("undo", () => {
  const engine = { seat: "first", level: 1 };

  it("takes back the engine's reply too, but not its opening", () => {
    expect(movesOf(undone(played("h8 i9 j8", { engine })))).toBe("h8");
    expect(undone(played("h8", { engine }))).toBeUndefined();
  });

  it("takes back one move between people, but not the centre stone", () => {
    expect(movesOf(undone(played("i9", { opening: "centre" })))).toBe("h8");
    expect(undone(played("", { opening: "centre" }))).toBeUndefined();
  });

  it("takes back a resignation alone", () => {
    expect(undone({ ...played("h8"), forfeit: { seat: "second", by: "resigning" } })).toEqual(played("h8"));
  });
});

it("draws after the agreed number of moves, unless the last one wins", () => {
  const status = (acts) => statusText(played(acts, { drawAfter: 9 }), standingOf(played(acts, { drawAfter: 9 })));
  expect(status("a1 h8 b1 h9 c1 h10 d1 h11 o15")).toBe("Draw after 9 moves");
  expect(status("a1 h8 b1 h9 c1 h10 d1 h11 e1")).toBe("Black wins: five in a row at e1");
});

describe("the saved game", () => {
  it("opens in format 1, and adds the increment only when the turn passes", () => {
    const sitting = checkedSitting(SAVED);
    expect(movesOf(sitting)).toBe("h8 i9 j8 g7 g9");
    expect(sitting.thinking).toBe(1500);
    expect(standingOf(sitting)).toMatchObject({
      seat: "first",
      blackSeat: "second",
      clocks: { first: 171_000, second: 181_500 },
    });
  });

  it.each(["h8 h8", "z9", "h8i9", "black", "a1 h8 b1 h9 c1 h10 d1 h11 e1 h12"])("is refused if it holds %s", (acts) => {
    expect(() => checkedSitting(played(acts))).toThrow();
  });
});
