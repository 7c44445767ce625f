import { parseMoves } from "../../src/game/notation.ts";
import type { Point } from "../../src/game/point.ts";

/** Balanced, with no threat on the board: a search has no reason to end early. */
export const QUIET = "m10k12k14l11";

export function pair({ x, y }: Point): string {
  return `${x},${y}`;
}

/** The lines that set up a game for the side to move. */
export function board(game: string | readonly Point[], command = "BOARD"): string[] {
  const moves = typeof game === "string" ? parseMoves(game) : game;
  return [command, ...moves.map((move, index) => `${pair(move)},${(moves.length - index) % 2 === 0 ? 1 : 2}`), "DONE"];
}
