import { describe, expect, it } from "vitest";
import { formatMoves, parseMoves } from "../../game/notation.ts";
import { fileText, MOST_GAMES, openGames, restoredStudy, savedStudy } from "./files.ts";
import { linkTo } from "./links.ts";
import { sceneAfter } from "./scene.ts";
import * as tree from "./study.ts";
import SAVED from "./testing/version-1.study.json";

const at = (name: string) => parseMoves(name)[0];
const open = (text: string, options?) => openGames(text, options).games[0];
const movesOf = (study) => formatMoves(tree.recordAlong(study).moves, " ");
const sceneOf = (study) => sceneAfter(tree.recordAlong(study, study.depth), study.rule);
const WON = "a1 h8 b1 h9 c1 h10 d1 h11 e1";

describe("variations", () => {
  const branched = tree.withMovePlayed(tree.goTo(open(WON), 1), "white", at("b2"));

  it("follows a known move, and branches at a new one", () => {
    expect(movesOf(tree.withMovePlayed(tree.goTo(branched, 1), "white", at("h8")))).toBe(WON);
    expect(movesOf(branched)).toBe("a1 b2");
    expect(movesOf(tree.goTo(branched, 0))).toBe("a1 b2");
    expect(movesOf(tree.withoutBranch(branched))).toBe(WON);
  });

  it("keeps them and their comments through SGF", () => {
    const text = fileText(tree.withComment(branched, "a ] and a \\\n五子棋"), "sgf");
    const reopened = tree.intoChild(tree.goTo(open(text), 1), 1);
    expect(tree.currentNode(reopened)).toMatchObject({ move: { point: at("b2") }, comment: "a ] and a \\\n五子棋" });
    expect(reopened.result).toBe("black");
  });

  it("drops the result when the main line changes", () => {
    expect(fileText(tree.asMainLine(branched), "sgf")).toMatch(/^(?!.*RE\[).*B\[aa\]\n\(;W\[bb\]\)/s);
    expect(tree.recordAlong(branched).result).toBeUndefined();
  });

  it("stops before a move on a stone, and keeps it for saving", () => {
    const study = tree.intoChild(tree.goTo(open("(;SZ[15];B[hh](;W[ii])(;W[gg];B[hh]))"), 1), 1);
    expect(movesOf(study)).toBe("h8 g7");
    expect(fileText(study, "sgf")).toContain(";W[gg];B[hh]");
  });
});

describe("set stones", () => {
  const study = tree.withTurn(tree.withStoneSet(tree.goTo(open("h8 i9 j8"), 2), at("j8"), "white"), "white");

  it("leave the moves that followed alone", () => {
    expect(sceneOf(study).position).toMatchObject({ black: [at("h8")], white: parseMoves("j8 i9"), toMove: "white" });
    expect(movesOf(open(fileText(study, "sgf")))).toBe("h8 i9 j8");
  });

  it("go into a link, but not into psq", () => {
    const link = linkTo(tree.recordAlong(study), "renju");
    expect(sceneOf(open(`https://example.org/${link}`)).position).toEqual({
      ...sceneOf(study).position,
      rule: "renju",
    });
    expect(() => fileText(study, "psq")).toThrow("only SGF");
  });
});

it.each([
  ["freestyle", "five"],
  ["standard", undefined],
  ["renju", "foul"],
])("judges an overline under %s", (rule, reason) => {
  expect(sceneOf({ ...open("c8a1d8c1e8e1g8g1h8i1f8"), rule }).outcome?.reason).toBe(reason);
});

it.each([
  ["size=99", "5 to 26"],
  ["size=big", "like 15"],
  ["rule=go", 'not "go"'],
  ["moves=h8h8", "on the point of move 1"],
  ["size=9&moves=o15", "off a 9x9 board"],
])("refuses a link with %s", (query, cause) => {
  expect(() => open(`#study?${query}`)).toThrow(cause);
});

it("reads typed moves as the board labels them", () => {
  expect(movesOf(open("h8 i9", { rowsFromBottom: true }))).toBe("h8 i7");
  expect(movesOf(open("(;SZ[15]C[h8];B[ii])", { rowsFromBottom: true }))).toBe("i9");
});

it("opens only the first games of a large collection", () => {
  const { games, isCut } = openGames("(;SZ[5])".repeat(MOST_GAMES + 1));
  expect([games.length, isCut]).toEqual([MOST_GAMES, true]);
});

it("opens a saved study in format 1, at its place", () => {
  const study = restoredStudy(SAVED);
  expect([movesOf(study), study.rule, tree.currentNode(study).comment]).toEqual(["h8 h7 i7", "renju", "直指"]);
  expect(restoredStudy(savedStudy(study))).toEqual(study);
});
