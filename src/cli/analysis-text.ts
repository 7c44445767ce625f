// What `analyze` prints, for people and as JSON.
import type { Line, Score, Thought } from "../engine/thought.ts";
import { winChance, winPercent } from "../engine/win-chance.ts";
import { formatMoves, formatPoint } from "../game/notation.ts";
import { nodesPerSecond } from "../protocol/report.ts";
import type { Subject } from "./study-subject.ts";

export function formatScore(score: Score): string {
  if (score.kind !== "estimate") return `${score.kind} in ${Math.ceil(score.plies / 2)}`;
  return score.value > 0 ? `+${score.value}` : `${score.value}`;
}

export function formatChance(score: Score): string {
  return `${winPercent(score)} %`;
}

/** A table of the lines, each cut to `columns`, and the size of the search. */
export function formatLines(thought: Thought, columns = Infinity): string {
  const row = (rank: string, move: string, score: string, chance: string, line: string): string => {
    const text = `${rank.padStart(3)}  ${move.padEnd(4)}  ${score.padStart(10)}  ${chance.padStart(6)}  ${line}`;
    return text.length < columns ? text : text.slice(0, text.lastIndexOf(" ", columns - 1));
  };
  const rows = thought.lines.map(({ score, moves }, index) =>
    row(`${index + 1}`, formatPoint(moves[0]), formatScore(score), formatChance(score), formatMoves(moves, " ")),
  );
  const { depth, nodes, time } = thought;
  const size = `depth ${depth}, ${nodes} nodes, ${(time / 1000).toFixed(1)} s, ${nodesPerSecond(thought)} nodes/s`;
  return [row("", "move", "score", "chance", "line"), ...rows, "", size].join("\n");
}

export function lineAsJson({ score, moves }: Line): object {
  const chance = Number(winChance(score).toFixed(3));
  return { move: formatPoint(moves[0]), score, winChance: chance, line: formatMoves(moves) };
}

export function describeSubject({ record, rule }: Subject): object {
  return { rule, ruleAssumed: record.rule === undefined, width: record.size.width, height: record.size.height };
}
