import type { Score, Thought } from "../engine/thought.ts";
import { formatMoves } from "../game/notation.ts";

/** Keeps the line well inside what a manager will show. */
const MAX_SHOWN_MOVES = 60;

/** `depth 14-27 eval +35 nodes 412003 nps 820000 time 502 pv h8 i9 j10` */
export function formatThought({ depth, selectiveDepth, nodes, time, lines: [best] }: Thought): string {
  return [
    `depth ${depth}-${selectiveDepth}`,
    `eval ${formatScore(best.score)}`,
    `nodes ${nodes}`,
    `nps ${nodesPerSecond({ nodes, time })}`,
    `time ${Math.round(time)}`,
    `pv ${formatMoves(best.moves.slice(0, MAX_SHOWN_MOVES), " ")}`,
  ].join(" ");
}

export function nodesPerSecond({ nodes, time }: Pick<Thought, "nodes" | "time">): number {
  return Math.round((1000 * nodes) / Math.max(1, time));
}

function formatScore(score: Score): string {
  if (score.kind !== "estimate") return `${score.kind === "win" ? "+" : "-"}M${score.plies}`;
  const value = Math.round(score.value);
  return value < 0 ? `${value}` : `+${value}`;
}
