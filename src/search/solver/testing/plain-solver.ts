// The solver's two questions, answered straight from their definitions. It is fit only for a dozen empty points.
import { opponentOf } from "../../../game/board.ts";
import { winningRow } from "../../../game/five.ts";
import type { Point } from "../../../game/point.ts";
import { boardOf, isLegal, type Position } from "../../../game/position.ts";

export function plainVerdicts(position: Position): { readonly byFours: boolean; readonly byThreats: boolean } {
  const { rule, toMove: attacker } = position;
  const defender = opponentOf(attacker);
  const board = boardOf(position);
  const points = board.emptyPoints();
  const known = new Map<string, boolean>();
  const empty = (): Point[] => points.filter((point) => board.isEmpty(point));
  const hasFive = (colour = attacker): boolean => empty().some((point) => winningRow(board, point, colour, rule));

  const wins = (isThreat: () => boolean): boolean => {
    const key = `${isThreat.name} ${points.map((point) => board.stoneAt(point)?.[0] ?? ".").join("")}`;
    const isDefenceless = (): boolean =>
      !hasFive(defender) &&
      isThreat() &&
      empty().every(
        (move) => !isLegal(board, move, defender, rule) || board.withStone(move, defender, () => wins(isThreat)),
      );
    const answer =
      known.get(key) ??
      (hasFive() ||
        empty().some((move) => isLegal(board, move, attacker, rule) && board.withStone(move, attacker, isDefenceless)));
    known.set(key, answer);
    return answer;
  };
  const winsByFours = (): boolean => wins(hasFive);
  return { byFours: winsByFours(), byThreats: wins(winsByFours) };
}
