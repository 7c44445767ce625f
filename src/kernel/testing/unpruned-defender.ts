import { opponentOf } from "../../game/board.ts";
import { winningRow } from "../../game/five.ts";
import type { Point } from "../../game/point.ts";
import { boardOf, isLegal, type Position, withMove } from "../../game/position.ts";

/** Proposes a move for the side to move, or gives up. */
export type Attacker = (position: Position) => Point | undefined;

/** Whether the side to move makes five within `plies` against every defence, as judged by `src/game` alone. */
export function winsWithin(position: Position, plies: number, attacker: Attacker): boolean {
  const { rule, toMove } = position;
  const board = boardOf(position);
  if (plies >= 1 && board.emptyPoints().some((point) => winningRow(board, point, toMove, rule))) return true;
  const move = plies >= 3 ? attacker(position) : undefined;
  return (
    move !== undefined &&
    isLegal(board, move, toMove, rule) &&
    losesWithin(withMove(position, move), plies - 1, attacker)
  );
}

/** Whether every move of the side to move loses within `plies`. */
export function losesWithin(position: Position, plies: number, attacker: Attacker): boolean {
  const { rule, toMove } = position;
  const board = boardOf(position);
  const moves = board.emptyPoints();
  const fives = moves.filter((point) => winningRow(board, point, opponentOf(toMove), rule));
  return (
    moves.length > 0 &&
    moves.every((move) => {
      if (!isLegal(board, move, toMove, rule)) return true;
      if (winningRow(board, move, toMove, rule)) return false;
      const leavesFive = board.withStone(move, toMove, () =>
        fives.some((five) => board.isEmpty(five) && winningRow(board, five, opponentOf(toMove), rule)),
      );
      return (leavesFive && plies >= 2) || winsWithin(withMove(position, move), plies - 1, attacker);
    })
  );
}
