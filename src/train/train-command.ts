// `npm run train`
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { plot } from "asciichart";
import { SingleBar } from "cli-progress";
import yargs from "yargs";
import { Random } from "../game/random.ts";
import { Kernel } from "../kernel/kernel.ts";
import { BATCH_SIZE, measureAll, runBatches } from "./batches.ts";
import { compileBuilt, SELF_PLAY_FOLDER } from "./files.ts";
import { type Lessons, type Split, splitByOpening } from "./lessons.ts";
import { Model } from "./model.ts";
import { readPublicGames } from "./public-games.ts";
import { fromWeightsFile, toWeightsFile } from "./quantise.ts";
import { randomWeights } from "./random-weights.ts";
import { reportingErrors } from "./reporting-errors.ts";
import { lessonsOf, readScoredGames } from "./scored-lessons.ts";

const PLOTTED_POINTS = 60;
const MOST_VALIDATED = 60_000;

const flags = yargs(process.argv.slice(2))
  .scriptName("npm run train --")
  .usage("Trains a network from tournament games and self-play.")
  .options({
    games: { type: "string", describe: "Folder of tournament games (.txt.gz)" },
    "games-share": { default: 1, describe: "The share of those games to use" },
    selfplay: { type: "string", array: true, default: [SELF_PLAY_FOLDER].filter(existsSync), describe: "Folders" },
    from: { type: "string", describe: "Weights to go on from; otherwise random ones" },
    out: { default: "build/trained.net" },
    epochs: { default: 4, describe: "Passes over the samples" },
    rate: { default: 0.003, describe: "The learning rate at its peak" },
    "policy-share": { default: 0.2, describe: "The weight of the policy's loss beside the value's" },
    foresight: { default: 0.7, describe: "How much of a value target comes from later in the game, 0 to 1" },
    seed: { default: 1 },
  })
  .check(({ epochs, rate }) => (epochs > 0 && rate > 0) || "--epochs and --rate are numbers above 0")
  .strict()
  .version(false)
  .parseSync();

function* readAll(random: Random): Generator<Lessons> {
  const kernel = new Kernel(compileBuilt("kernel"));
  for (const lessons of flags.games ? readPublicGames(flags.games, kernel) : []) {
    if (random.fraction() < flags.gamesShare) yield lessons;
  }
  for (const folder of flags.selfplay) {
    for (const game of readScoredGames(folder)) yield lessonsOf(game, kernel, flags.foresight);
  }
}

/** Returns the training losses of the value and of the policy, averaged over equal stretches of the run. */
function train(model: Model, { training }: Split, random: Random): number[][] {
  const stretch = Math.ceil((flags.epochs * training.length) / BATCH_SIZE / PLOTTED_POINTS);
  const schedule = { batches: stretch * PLOTTED_POINTS, learningRate: flags.rate, policyShare: flags.policyShare };
  const [value, policy] = [0, 1].map(() => Array<number>(PLOTTED_POINTS).fill(0));
  const bar = new SingleBar({ noTTYOutput: true, synchronousUpdate: true, fps: 1 });
  bar.start(schedule.batches, 0);
  for (const [done, losses] of runBatches(model, training, schedule, random)) {
    value[Math.floor((done - 1) / stretch)] += losses.value / stretch;
    policy[Math.floor((done - 1) / stretch)] += losses.policy / stretch;
    bar.update(done);
    // Without a terminal the bar draws on a timer, which this loop never lets run.
    if (done % stretch === 0) bar.render();
  }
  bar.stop();
  return [value, policy];
}

reportingErrors(() => {
  const random = new Random(flags.seed);
  const start = flags.from ? fromWeightsFile(readFileSync(flags.from)) : randomWeights(random);
  const split = splitByOpening(readAll(random));
  if (split.training.length === 0) throw new Error("nothing to learn from: give --games, or run `npm run selfplay`");
  console.log(`${split.training.length} positions to train on, ${split.validation.length} to validate`);

  const model = new Model(compileBuilt("trainer"), start);
  const validation = split.validation.slice(-MOST_VALIDATED);
  const before = measureAll(model, validation);
  const curves = train(model, split, random);
  writeFileSync(flags.out, toWeightsFile(model.weights));

  const after = measureAll(model, validation);
  for (const [index, name] of (["value", "policy"] as const).entries()) {
    console.log(`\n${name} loss; on validation it went from ${before[name].toFixed(4)} to ${after[name].toFixed(4)}`);
    console.log(plot(curves[index].slice(1), { height: 8, format: (loss) => loss.toFixed(4).padStart(9) }));
  }
  console.log(`\nwrote ${flags.out}`);
});
