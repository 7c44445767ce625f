// The training commands, each of which is an npm script.
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import yargs from "yargs";
import { isTunable } from "../search/tunables.ts";
import { duel } from "./commands/duel.ts";
import { improve } from "./commands/improve.ts";
import { selfPlay } from "./commands/self-play.ts";
import { train } from "./commands/train.ts";
import { tune } from "./commands/tune.ts";
import { ROUNDS_FOLDER, SELF_PLAY_FOLDER, SHIPPED_WEIGHTS } from "./files.ts";
import { USUAL_RATE } from "./play/spsa.ts";

const COUNTS = ["games-per-round", "nodes", "duel-nodes", "pairs", "rounds", "threads"];
const AMOUNTS = ["epochs", "rate", "save-every"];
const SHARES = ["games-share", "policy-share", "foresight"];

const WEIGHTS = { default: SHIPPED_WEIGHTS };
const SELF_PLAY_NODES = { default: 500, describe: "Start no new depth after this many nodes of a move" };
const DUEL_NODES = { default: 10_000, describe: "Nodes for an ordinary move, under a match clock that counts nodes" };
const PAIRS = "Pairs of games to play";
const LEARNING = {
  epochs: { default: 4, describe: "Passes over the samples" },
  rate: { default: 0.004, describe: "The learning rate at its peak; from random weights, 0.007 is better" },
  "policy-share": { default: 0.07, describe: "The weight of the policy's loss beside the value's" },
  foresight: { default: 0.9, describe: "How much of a value target comes from later in the game, 0 to 1" },
  "save-every": { default: 60, describe: "Seconds between checkpoints" },
};

function checkNumbers(flags: Record<string, unknown>): true {
  const check = (names: readonly string[], isSound: (value: number) => boolean, sound: string): void => {
    const name = names.find((each) => each in flags && !isSound(Number(flags[each])));
    if (name) throw new Error(`--${name} is ${sound}`);
  };
  const counts = typeof flags.games === "number" ? ["games", ...COUNTS] : COUNTS;
  check(counts, (value) => Number.isInteger(value) && value >= 1, "a whole number from 1 up");
  check(AMOUNTS, (value) => value > 0 && Number.isFinite(value), "a number above 0");
  check(SHARES, (value) => value >= 0 && Number.isFinite(value), "a number from 0 up");
  check(["foresight"], (value) => value <= 1, "at most 1");
  return true;
}

function readTunables(path: string): Record<string, number> {
  const values: Record<string, number> = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  const wrong = Object.keys(values).find((name) => !isTunable(name) || typeof values[name] !== "number");
  if (wrong !== undefined) throw new Error(`${path}: ${JSON.stringify(wrong)} is not a tunable with a number`);
  return values;
}

try {
  await yargs(process.argv.slice(2))
    .scriptName("npm run")
    .options({ threads: { default: availableParallelism() } })
    .command(
      "selfplay",
      "Plays scored games for training. Stop it at any time; run it again to go on.",
      (command) =>
        command.options({
          games: { default: 100_000, describe: "Stop when the folder holds this many games" },
          nodes: SELF_PLAY_NODES,
          weights: WEIGHTS,
          out: { default: SELF_PLAY_FOLDER, describe: "Folder of games; each run adds a file" },
        }),
      (flags) => selfPlay(flags),
    )
    .command(
      "train",
      "Trains a network from tournament games and self-play. The same command goes on after a kill.",
      (command) =>
        command.options({
          games: { type: "string", describe: "Folder of tournament games (.txt.gz)" },
          "games-share": { default: 1, describe: "The share of those games to use" },
          selfplay: {
            type: "string",
            array: true,
            default: [SELF_PLAY_FOLDER].filter(existsSync),
            describe: "Folders",
          },
          from: { type: "string", describe: "Weights to go on from; otherwise random ones" },
          out: { default: "build/trained.net" },
          seed: { default: 1 },
          ...LEARNING,
        }),
      (flags) => train({ ...flags, selfPlay: flags.selfplay }),
    )
    .command(
      "duel",
      "Plays two networks, or two settings of the search, against each other at equal nodes.",
      (command) =>
        command.options({
          weights: WEIGHTS,
          against: WEIGHTS,
          tunables: { type: "string", coerce: readTunables, describe: "A JSON file of values for the first player" },
          pairs: { default: 500, describe: PAIRS },
          nodes: DUEL_NODES,
        }),
      async (flags) => void (await duel(flags)),
    )
    .command(
      "improve",
      "Plays, trains and duels in rounds, and keeps each winner. The same command goes on after a kill.",
      (command) =>
        command.options({
          out: { default: ROUNDS_FOLDER, describe: "Folder for the games, the networks and best.net" },
          from: { ...WEIGHTS, describe: "Weights for a new folder to start from" },
          rounds: { default: 10, describe: "Stop when the folder holds this many rounds" },
          "games-per-round": { default: 100_000 },
          selfplay: { type: "string", array: true, default: [] as string[], describe: "More folders of games" },
          nodes: SELF_PLAY_NODES,
          pairs: { default: 1000, describe: PAIRS },
          "duel-nodes": { ...DUEL_NODES, default: 5000 },
          ...LEARNING,
        }),
      (flags) => improve({ ...flags, selfPlay: flags.selfplay, seed: 0 }),
    )
    .command(
      "tune",
      "Tunes src/search/tunables.ts by self-play, and prints the values to try in a match.",
      (command) =>
        command.options({
          pairs: { default: 5000, describe: PAIRS },
          nodes: DUEL_NODES,
          rate: { default: USUAL_RATE, describe: "How fast values move at first; halve it to refine tuned ones" },
          weights: WEIGHTS,
          out: { default: "build/tunables.json", describe: "Holds the values so far" },
        }),
      (flags) => tune(flags),
    )
    .check(checkNumbers)
    .demandCommand()
    .strict()
    .version(false)
    .fail(false)
    .parseAsync();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
