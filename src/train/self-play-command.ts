// `npm run selfplay`: one worker a core, each sending back games as lines.
import { randomInt, randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { SingleBar } from "cli-progress";
import yargs from "yargs";
import { Random } from "../game/random.ts";
import { Kernel } from "../kernel/kernel.ts";
import { decodeWeights } from "../kernel/weights.ts";
import { compileBuilt, SELF_PLAY_FOLDER, SHIPPED_WEIGHTS } from "./files.ts";
import { LEAGUES, type PlayingTask } from "./leagues.ts";
import { reportingErrors } from "./reporting-errors.ts";
import { formatScoredGame } from "./scored-game.ts";
import { readScoredGames } from "./scored-lessons.ts";
import { SelfPlayer } from "./self-player.ts";

function playForEver({ kernel, weights, nodes, seed }: PlayingTask): never {
  const random = new Random(seed);
  const player = new SelfPlayer(new Kernel(kernel, weights), nodes, random);
  for (;;) parentPort?.postMessage(formatScoredGame(player.play(random.pick(LEAGUES))));
}

function collectGames(): void {
  const flags = yargs(process.argv.slice(2))
    .scriptName("npm run selfplay --")
    .usage("Plays scored games for training. Stop it at any time; run it again to go on.")
    .options({
      games: { default: 100_000, describe: "Stop when the folder holds this many games" },
      nodes: { default: 1500, describe: "Start no new depth after this many nodes of a move" },
      threads: { default: availableParallelism() },
      weights: { default: SHIPPED_WEIGHTS },
      out: { default: SELF_PLAY_FOLDER, describe: "Folder of games; each run adds a file" },
    })
    .check(({ games, nodes, threads }) => {
      return [games, nodes, threads].every((count) => count >= 1) || "--games, --nodes and --threads are at least 1";
    })
    .strict()
    .version(false)
    .parseSync();
  const weights = readFileSync(flags.weights);
  decodeWeights(weights);
  mkdirSync(flags.out, { recursive: true });
  let count = 0;
  for (const _ of readScoredGames(flags.out)) count++;
  if (count >= flags.games) {
    console.log(`${flags.out} already holds ${count} games`);
    return;
  }

  const file = join(flags.out, `${randomUUID()}.jsonl`);
  const bar = new SingleBar({ noTTYOutput: true, notTTYSchedule: 60_000, etaBuffer: 500, gracefulExit: false });
  bar.start(flags.games, count);
  const kernel = compileBuilt("kernel");
  for (let thread = 0; thread < flags.threads; thread++) {
    const task: PlayingTask = { kernel, weights, nodes: flags.nodes, seed: randomInt(2 ** 32) };
    new Worker(new URL(import.meta.url), { workerData: task }).on("message", (line: string) => {
      appendFileSync(file, `${line}\n`);
      bar.update(++count);
      if (count < flags.games) return;
      bar.stop();
      process.exit(0);
    });
  }
}

if (isMainThread) reportingErrors(collectGames);
else playForEver(workerData);
