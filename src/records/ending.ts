import { Board } from "../game/board.ts";
import { winningRow } from "../game/five.ts";
import { foulAt } from "../game/foul.ts";
import { colourOfMove } from "../game/position.ts";
import type { GameRecord } from "./record.ts";

/** A five that wins under this rule wins under every other. */
const STRICTEST_RULE = "standard-caro";
const SHORTEST_GAME = 9;

/** Adds the result that the last move shows, for the formats that store none. */
export function withEnding(record: GameRecord): GameRecord {
  const { size, rule, moves, result, reason, root } = record;
  if (root || reason !== undefined || result === "draw" || moves.length < SHORTEST_GAME) return record;
  const board = new Board(size);
  for (const [index, move] of moves.slice(0, -1).entries()) board.place(move, colourOfMove(index));
  const [last, colour] = [moves[moves.length - 1], colourOfMove(moves.length - 1)];
  if (winningRow(board, last, colour, rule ?? STRICTEST_RULE)) return { ...record, result: colour, reason: "five" };
  if (rule === "renju" && colour === "black" && foulAt(board, last)) {
    return { ...record, result: "white", reason: "foul" };
  }
  return record;
}
