import type { Argv, CommandModule } from "yargs";
import { MATCH_READERS, readOptions } from "../match/options.ts";
import { type Launch, launchOf } from "../match/process/launch.ts";
import { withoutControls } from "../match/process/transcript.ts";
import type { PlayedGame } from "../match/task.ts";
import { stopSignal } from "./stop-signal.ts";

interface WorkerFlags {
  readonly queue: string | readonly string[];
  readonly engine: readonly string[];
  readonly concurrency?: string | readonly string[];
}

export const workerCommand: CommandModule<object, WorkerFlags> = {
  command: "worker",
  describe: "Play games for matches that were started with --queue",
  builder: (yargs) =>
    yargs
      .parserConfiguration({ "duplicate-arguments-array": true, "greedy-arrays": false })
      .options({
        queue: {
          type: "string",
          requiresArg: true,
          demandOption: true,
          describe: "The Redis server: redis://host:6379",
        },
        engine: {
          type: "string",
          array: true,
          requiresArg: true,
          demandOption: true,
          describe: "NAME=CMD: what to run for the engine that a match calls NAME; repeat it for each",
        },
        concurrency: { type: "string", requiresArg: true, describe: "Games at a time", defaultDescription: "1" },
      })
      .hide("weights")
      .hide("threads")
      .hide("level")
      .example(
        "$0 worker --queue redis://host --engine new=./new --engine old=./old",
        "",
      ) as unknown as Argv<WorkerFlags>,
  handler: work,
};

function enginesOf(definitions: readonly string[]): Map<string, Launch> {
  const engines = new Map<string, Launch>();
  for (const definition of definitions) {
    const [, name, command] = /^\s*([^=]*[^=\s])\s*=(.*\S.*)$/s.exec(definition) ?? [];
    if (name === undefined)
      throw new Error(`--engine should be NAME=CMD, such as new=./pbrain-new, not "${definition}"`);
    if (engines.has(name)) throw new Error(`two engines are called ${name}; give each its own name`);
    engines.set(name, launchOf(command));
  }
  return engines;
}

function printGame({ line: { game, black, white, result, reason, detail } }: PlayedGame): void {
  const outcome = result === "draw" ? "draw" : `${result} wins`;
  console.log(withoutControls(`Game ${game}, ${black} against ${white}: ${outcome} (${detail ?? reason})`));
}

async function work(flags: WorkerFlags): Promise<void> {
  const engines = enginesOf(flags.engine);
  const url = [flags.queue].flat().at(-1) ?? "";
  const given = { concurrency: [flags.concurrency].flat().at(-1) };
  const { concurrency = 1 } = readOptions(MATCH_READERS, given, (key) => `--${key}`);
  const onNote = (message: string): void => console.error(withoutControls(message));

  // BullMQ takes a while to load, which no other command should pay for.
  const { GameWorker } = await import("../match/queue/game-worker.ts");
  const worker = await GameWorker.start({ url, engines, concurrency, onGame: printGame, onNote });
  onNote(`Ready to play ${[...engines.keys()].join(", ")}, ${concurrency} at a time. Ctrl-C stops.`);

  await stopSignal();
  await worker.close();
}
