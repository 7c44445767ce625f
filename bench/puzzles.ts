// `npm run bench:solver -- FOLDER`: the solver on the public puzzles, with a sample of its proofs checked by the rules.
import yargs from "yargs";
import type { Colour } from "../src/game/board.ts";
import type { Position } from "../src/game/position.ts";
import type { Rule } from "../src/game/rule.ts";
import { kernelModule, newKernel, shippedWeights } from "../src/kernel/testing/built.ts";
import { Prover } from "../src/search/solver/prover.ts";
import { Solver } from "../src/search/solver/solver.ts";
import { isWinningLine, ProofCheck } from "../src/search/solver/testing/proof-check.ts";
import { type Pairs, pointsOf, readLines } from "./data-files.ts";

interface Puzzle {
  readonly id: string;
  readonly size: number;
  readonly rule: Rule;
  readonly black: Pairs;
  readonly white: Pairs;
  readonly toMove: Colour;
  readonly check: string;
}

const LEAST_SHARES = { vcf: 0.98, vct: 0.85 };
const CHECK_TABLE_BYTES = 1 << 25;

const flags = yargs(process.argv.slice(2))
  .scriptName("npm run bench:solver --")
  .usage("$0 FOLDER\n\nSolves the puzzles in the folder's puzzles-vcf.jsonl and puzzles-vct.jsonl.")
  .demandCommand(1, 1)
  .options({
    time: { default: 1, describe: "Seconds for each puzzle" },
    every: { default: 1, describe: "Take only every Nth puzzle" },
    proofs: { default: 50, describe: "Proofs of each kind to check against every defence" },
    marked: { default: "proved", describe: "Take the puzzles with this `check`" },
  })
  .strictOptions()
  .version(false)
  .parseSync();

const solver = new Solver({ kernel: kernelModule, weights: shippedWeights });
const kernel = newKernel();

function positionOf({ size, rule, black, white, toMove }: Puzzle): Position {
  return { width: size, height: size, rule, black: pointsOf(black), white: pointsOf(white), toMove };
}

function checkProofs(kind: string, won: readonly Puzzle[]): boolean {
  const count = Math.min(flags.proofs, won.length);
  const sample = Array.from({ length: count }, (_, index) => won[Math.floor((index * won.length) / count)]);
  let positions = 0;
  const rejected = sample.filter((puzzle) => {
    const prover = new Prover(kernel, CHECK_TABLE_BYTES);
    const check = new ProofCheck(positionOf(puzzle), (position) => prover.winningMove(position));
    const passes = check.passes();
    positions += check.positionCount;
    return !passes;
  });
  console.log(
    `${kind}: ${count - rejected.length} of ${count} proofs hold against every defence (${positions} positions)`,
  );
  for (const { id } of rejected) console.log(`  false proof: ${id}`);
  return rejected.length === 0;
}

function runPuzzles(kind: keyof typeof LEAST_SHARES): boolean {
  const puzzles = readLines<Puzzle>(String(flags._[0]), `puzzles-${kind}.jsonl`)
    .filter(({ check }) => check === flags.marked)
    .filter((_, index) => index % flags.every === 0);
  if (puzzles.length === 0) return true;
  const solutions = puzzles.map((puzzle) =>
    solver.solve(positionOf(puzzle), { limits: { moveTime: 1000 * flags.time } }),
  );
  const withVerdict = (verdict: string): Puzzle[] => puzzles.filter((_, index) => solutions[index].verdict === verdict);
  const [won, denied] = [withVerdict("win"), withVerdict("none")];
  const badLines = won.filter((puzzle) => !isWinningLine(positionOf(puzzle), solutions[puzzles.indexOf(puzzle)].line));
  const times = solutions.map(({ time }) => time).sort((a, b) => a - b);
  const share = won.length / puzzles.length;
  console.log(
    `${kind}: ${won.length} of ${puzzles.length} proved (${(100 * share).toFixed(2)} %), ${denied.length} denied, ` +
      `${badLines.length} bad lines; median ${times[times.length >> 1].toFixed(1)} ms, ` +
      `longest ${Math.round(times[times.length - 1])} ms`,
  );
  for (const { id } of denied) console.log(`  denied: ${id}`);
  for (const { id } of badLines) console.log(`  bad line: ${id}`);
  const meetsTarget = flags.marked !== "proved" || (share >= LEAST_SHARES[kind] && denied.length === 0);
  return checkProofs(kind, won) && badLines.length === 0 && meetsTarget;
}

process.exitCode = [runPuzzles("vcf"), runPuzzles("vct")].every(Boolean) ? 0 : 1;
