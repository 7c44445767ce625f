// Games of self-play as training samples.
import { samePoint } from "../../game/point.ts";
import { EVAL_SCALE } from "../../kernel/assembly/codes.ts";
import { cellOf } from "../../kernel/cells.ts";
import { PRESUMED } from "../../search/scores.ts";
import { JsonLinesFile } from "../../storage/json-lines-file.ts";
import { SHORTEST_OPENING } from "../play/leagues.ts";
import type { LabelledGame } from "./samples.ts";
import { parseScoredGame, type ScoredGame } from "./scored-game.ts";

export function* readSelfPlay(path: string, foresight: number): Generator<LabelledGame> {
  for (const game of new JsonLinesFile(path).read(parseScoredGame)) yield labelled(game, foresight);
}

/**
 * Each mover's chance of winning: the search's score, blended with how the game went on. `foresight` is the share
 * taken from the next position (the lambda of TD-lambda), unless the move played was not the search's choice.
 */
export function winChances({ played, best, scores }: ScoredGame, foresight: number): number[] {
  const chances = scores.map((score) => 1 / (1 + Math.exp(-score / EVAL_SCALE)));
  for (let at = scores.length - 2; at >= 0; at--) {
    if (Math.abs(scores[at]) > PRESUMED || !samePoint(played[at], best[at])) continue;
    chances[at] += foresight * (1 - chances[at + 1] - chances[at]);
  }
  return chances;
}

export function labelled(game: ScoredGame, foresight: number): LabelledGame {
  const { rule, size, opening, played, best, scores } = game;
  const labels = winChances(game, foresight).map((winChance, at) => ({
    winChance,
    valueWeight: 1,
    score: scores[at],
    bestCell: cellOf(best[at]),
    // The longest defence in a lost position is mostly idle fours, which the policy should not take to.
    policyWeight: scores[at] <= -PRESUMED ? 0 : 1,
  }));
  const cells = opening.map(cellOf);
  // A side line shares at least this much with its game.
  const stem = cells.slice(0, SHORTEST_OPENING);
  return { rule, size, opening: cells, stem, played: played.map(cellOf), labels };
}
