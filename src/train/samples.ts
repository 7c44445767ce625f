import type { Size } from "../game/board.ts";
import { positionAfter } from "../game/position.ts";
import type { Rule } from "../game/rule.ts";
import { FACES_FOUR, RUN_PLY_BITS, WINS_IN_1 } from "../kernel/assembly/codes.ts";
import type { Kernel } from "../kernel/kernel.ts";

export interface TrainingGame extends Size {
  readonly rule: Rule;
  readonly cells: Uint16Array;
}

/** What to learn about the position before one move of a game. A weight of 0 leaves that target out. */
export interface Lesson {
  readonly winChance: number;
  readonly valueWeight: number;
  /** The log-odds that a search gave, which teach the doubt. */
  readonly searchedOdds?: number;
  readonly bestCell: number;
  readonly policyWeight: number;
}

export interface Sample extends Lesson {
  readonly game: TrainingGame;
  readonly ply: number;
}

const FOURS_BUDGET = 100;

/** A game's samples, less the positions that the search settles without the network: fours and runs of fours. */
export function samplesOf(kernel: Kernel, game: TrainingGame, lessonAt: (ply: number) => Lesson | undefined): Sample[] {
  const samples: Sample[] = [];
  kernel.setUp(positionAfter(game, game.rule, []));
  let status = kernel.calls.status();
  for (const [ply, cell] of game.cells.entries()) {
    const lesson = status < FACES_FOUR && ply > 0 ? lessonAt(ply) : undefined;
    if (lesson && kernel.calls.tryFours(FOURS_BUDGET) % (1 << RUN_PLY_BITS) === 0) {
      const { winChance, valueWeight, searchedOdds, bestCell, policyWeight } = lesson;
      samples.push({ game, ply, winChance, valueWeight, searchedOdds, bestCell, policyWeight });
    }
    if (status === WINS_IN_1 || !kernel.calls.isLegal(cell)) break;
    status = kernel.calls.play(cell);
  }
  return samples;
}
