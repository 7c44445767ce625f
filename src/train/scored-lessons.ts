// Games of self-play as training samples.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { samePoint } from "../game/point.ts";
import { EVAL_SCALE } from "../kernel/assembly/codes.ts";
import { cellOf } from "../kernel/cells.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { PRESUMED } from "../search/scores.ts";
import type { Lessons } from "./lessons.ts";
import { samplesOf } from "./samples.ts";
import { parseScoredGame, type ScoredGame } from "./scored-game.ts";

/** Every game in a folder's `.jsonl` files. A last line that a killed run left torn is skipped. */
export function* readScoredGames(folder: string): Generator<ScoredGame> {
  for (const name of readdirSync(folder).sort()) {
    if (!/\.jsonl$/i.test(name)) continue;
    const lines = new TextDecoder().decode(readFileSync(join(folder, name))).split(/\r\n?|\n/);
    for (const [index, line] of lines.entries()) {
      const isTorn = index === lines.length - 1 && !line.trimEnd().endsWith("}");
      if (isTorn || line.trim() === "") continue;
      try {
        yield parseScoredGame(line);
      } catch (cause) {
        throw new Error(`${name}:${index + 1}: ${(cause as Error).message}`, { cause });
      }
    }
  }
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

export function lessonsOf(game: ScoredGame, kernel: Kernel, foresight: number): Lessons {
  const { rule, size, opening, played, best, scores } = game;
  const cells = Uint16Array.from([...opening, ...played], cellOf);
  const chances = winChances(game, foresight);
  const samples = samplesOf(kernel, { rule, width: size, height: size, cells }, (ply) => {
    const at = ply - opening.length;
    if (at < 0) return undefined;
    // The longest defence in a lost position is mostly idle fours, which the policy should not take to.
    const policyWeight = scores[at] <= -PRESUMED ? 0 : 1;
    const searchedOdds = scores[at] / EVAL_SCALE;
    return { winChance: chances[at], valueWeight: 1, searchedOdds, bestCell: cellOf(best[at]), policyWeight };
  });
  return { opening: cells.subarray(0, opening.length), samples };
}
