import yargs from "yargs";
import { VERSION } from "../host/version.ts";
import { PROTOCOL_FLAGS } from "../protocol/flags.ts";
import { analyzeCommand } from "./analyze.ts";
import { benchCommand } from "./bench.ts";
import { checkCommand } from "./check.ts";
import { convertCommand } from "./convert.ts";
import { matchCommand } from "./match.ts";
import { openingsCommand } from "./openings.ts";
import { serveCommand } from "./serve.ts";
import { solveCommand } from "./solve.ts";
import { workerCommand } from "./worker.ts";

const USAGE = `Pentad, a gomoku, renju and caro engine.

Usage: $0 [command] [options]

With no command it speaks the Gomocup (Piskvork) protocol on standard input and output.`;

/** Rejects with a message for the user if the arguments are wrong or the command fails. */
export async function runCommandLine(args: readonly string[]): Promise<void> {
  // A reader such as `head` may leave early, which is no reason to abandon a match.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  await yargs(args)
    .scriptName("pentad")
    .usage(USAGE)
    .options(PROTOCOL_FLAGS)
    .command(serveCommand)
    .command(analyzeCommand)
    .command(solveCommand)
    .command(benchCommand)
    .command(matchCommand)
    .command(workerCommand)
    .command(openingsCommand)
    .command(checkCommand)
    .command(convertCommand)
    .example("printf 'START 15\\nBEGIN\\nEND\\n' | $0", "Play one move")
    .version(VERSION)
    .alias("help", "h")
    .locale("en")
    .wrap(null)
    .parserConfiguration({ "duplicate-arguments-array": false })
    .strict()
    .fail((message, error) => {
      throw message ? new Error(`${message} (see pentad --help)`) : error;
    })
    .parseAsync();
}
