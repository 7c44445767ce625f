// `npm run tune`: one worker a core, each playing a pair of games for every trial that it is sent.
import { randomInt } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { SingleBar } from "cli-progress";
import yargs from "yargs";
import { Random } from "../game/random.ts";
import { Kernel } from "../kernel/kernel.ts";
import { decodeWeights } from "../kernel/weights.ts";
import { TUNABLE_NAMES, TUNABLES } from "../search/tunables.ts";
import { Duellist, playPair } from "./duel.ts";
import { compileBuilt, SHIPPED_WEIGHTS } from "./files.ts";
import { LEAGUES, type PlayingTask } from "./leagues.ts";
import { reportingErrors } from "./reporting-errors.ts";
import { Spsa, type Trial, USUAL_RATE } from "./spsa.ts";

const PAIRS_BETWEEN_SAVES = 50;

function playTrials({ kernel, weights, nodes, seed }: PlayingTask): void {
  const random = new Random(seed);
  const [first, second] = [0, 1].map(() => new Duellist(new Kernel(kernel, weights), nodes));
  parentPort?.on("message", (trial: Trial) => {
    first.tunables = trial.first;
    second.tunables = trial.second;
    parentPort?.postMessage(playPair(first, second, random.pick(LEAGUES), random));
  });
}

function tune(): void {
  const flags = yargs(process.argv.slice(2))
    .scriptName("npm run tune --")
    .usage("Tunes src/search/tunables.ts by self-play, and prints the values to try in a match.")
    .options({
      pairs: { default: 5000, describe: "Pairs of games to play" },
      nodes: { default: 10_000, describe: "Nodes for an ordinary move, under a match clock that counts nodes" },
      rate: { default: USUAL_RATE, describe: "How fast values move at first; halve it to refine tuned ones" },
      threads: { default: availableParallelism() },
      weights: { default: SHIPPED_WEIGHTS },
      out: { default: "build/tunables.json", describe: "Holds the values so far" },
    })
    .check(({ pairs, nodes, threads }) => {
      return (pairs >= 1 && threads >= 1 && nodes >= 100) || "--pairs and --threads are at least 1, and --nodes 100";
    })
    .check(({ rate }) => rate > 0 || "--rate is a number above 0")
    .strict()
    .version(false)
    .parseSync();
  const weights = readFileSync(flags.weights);
  decodeWeights(weights);
  const spsa = new Spsa(new Random(randomInt(2 ** 32)), flags.rate);
  const save = (): void => writeFileSync(flags.out, JSON.stringify(spsa.current, undefined, 2));
  save();

  const bar = new SingleBar({ noTTYOutput: true, notTTYSchedule: 60_000, etaBuffer: 200, gracefulExit: false });
  bar.start(flags.pairs, 0);
  const kernel = compileBuilt("kernel");
  let played = 0;
  for (let thread = 0; thread < flags.threads; thread++) {
    const task: PlayingTask = { kernel, weights, nodes: flags.nodes, seed: randomInt(2 ** 32) };
    const worker = new Worker(new URL(import.meta.url), { workerData: task });
    let trial = spsa.nextTrial();
    worker.postMessage(trial);
    worker.on("message", (lead: number) => {
      spsa.learn(trial, lead, played / flags.pairs);
      bar.update(++played);
      if (played % PAIRS_BETWEEN_SAVES === 0) save();
      trial = spsa.nextTrial();
      if (played < flags.pairs) return worker.postMessage(trial);
      bar.stop();
      save();
      const rows = TUNABLE_NAMES.map((name) => [name, { was: TUNABLES[name][0], now: spsa.current[name] }]);
      console.table(Object.fromEntries(rows));
      process.exit(0);
    });
  }
}

if (isMainThread) reportingErrors(tune);
else playTrials(workerData);
