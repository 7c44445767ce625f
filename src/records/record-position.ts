import { type Position, withMove } from "../game/position.ts";
import type { Rule } from "../game/rule.ts";
import type { GameRecord } from "./record.ts";

/** The position after a record's set-up and its first `moveCount` moves: by default, all of them. */
export function positionIn(record: GameRecord, rule: Rule, moveCount: number = record.moves.length): Position {
  const { size, setup = { black: [], white: [], toMove: "black" }, moves } = record;
  if (!Number.isInteger(moveCount) || moveCount < 0 || moveCount > moves.length) {
    throw new RangeError(`the game has ${moves.length} move(s), so there is no move ${moveCount}`);
  }
  return moves.slice(0, moveCount).reduce(withMove, { width: size.width, height: size.height, rule, ...setup });
}
