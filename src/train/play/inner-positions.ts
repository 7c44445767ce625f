// A search evaluates positions that no game would reach, so the network must learn from those too.
import type { Point } from "../../game/point.ts";
import type { Position } from "../../game/position.ts";
import { FACES_FOUR } from "../../kernel/assembly/codes.ts";
import { pointOf } from "../../kernel/cells.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { type IterativeDeepening, MAX_DEPTH } from "../../search/iterative-deepening.ts";
import { tunablesWith } from "../../search/tunables.ts";

const SEARCH_NODES = 6000;
/** Beyond this score the game is decided, whatever its lines are worth. */
const ONE_SIDED = 600;
/** Further than this from the search's score, a better value would change nothing. */
const MOST_GAP = 200;

/** Searches a position, and returns the moves that lead to some of the nodes whose values mattered. */
export function sampleInnerPositions(search: IterativeDeepening, { calls }: Kernel, position: Position): Point[][] {
  const samples: { moves: Point[]; value: number }[] = [];
  const { lines } = search.run(position, {
    tunables: tunablesWith(),
    lineCount: 1,
    maxDepth: MAX_DEPTH,
    maxNodes: SEARCH_NODES,
    // It is polled on entering a node, so the search needs no hook of its own.
    shouldStop() {
      if (calls.status() >= FACES_FOUR) return false;
      const moves = Array.from({ length: calls.playedCount() }, (_, at) => pointOf(calls.playedMove(at)));
      samples.push({ moves, value: calls.evaluate() * (-1) ** moves.length });
      return false;
    },
    onDepth: () => true,
  });
  const score = lines[0]?.score ?? Number.POSITIVE_INFINITY;
  if (Math.abs(score) > ONE_SIDED) return [];
  return samples.filter(({ value }) => Math.abs(value - score) <= MOST_GAP).map(({ moves }) => moves);
}
