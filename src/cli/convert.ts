import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { Argv, CommandModule } from "yargs";
import { checkSize } from "../game/board.ts";
import { RULES, type Rule } from "../game/rule.ts";
import { INPUT_FORMATS, type InputFormat } from "../records/formats.ts";
import { square } from "../records/placing.ts";
import { eachRecord, type ReadOptions } from "../records/read-records.ts";
import { RecordError } from "../records/record-error.ts";
import { formatRecord, OUTPUT_FORMATS, type OutputFormat } from "../records/write-record.ts";
import { nameOfInput, readRecordFile } from "./record-file.ts";

interface ConvertFlags {
  readonly file: string;
  readonly to: OutputFormat;
  readonly from?: InputFormat;
  readonly game?: number;
  readonly out?: string;
  readonly size?: number;
  readonly rule?: Rule;
  readonly encoding?: string;
}

interface Converted {
  /** Its place in the file, from 1. */
  readonly number: number;
  readonly text: string;
}

const BATCH_LENGTH = 64 * 1024;
const lowerCase = (value: string): string => value.toLowerCase();

export const convertCommand: CommandModule<object, ConvertFlags> = {
  command: "convert <file>",
  describe: "Print a game record in another format",
  builder: (yargs) =>
    yargs
      .positional("file", {
        type: "string",
        describe: "A record, an openings file or games.jsonl; - is standard input",
      })
      // Without this, yargs takes a lone dash for a flag.
      .nargs("file", 1)
      .options({
        to: {
          type: "string",
          choices: OUTPUT_FORMATS,
          coerce: lowerCase,
          default: "pos",
          describe: "The format to write",
        },
        from: {
          type: "string",
          choices: INPUT_FORMATS,
          coerce: lowerCase,
          describe: "The file's format, if it is misjudged",
        },
        game: { type: "number", requiresArg: true, describe: "Only this game, counting from 1" },
        out: { type: "string", requiresArg: true, describe: "Write one file a game into this folder" },
        size: { type: "number", requiresArg: true, describe: "The board's side, for a file that states none" },
        rule: { type: "string", choices: RULES, coerce: lowerCase, describe: "The rule, for a file that states none" },
        encoding: { type: "string", requiresArg: true, describe: "The encoding of names and comments, such as big5" },
      })
      .hide("weights")
      .hide("threads")
      .hide("level")
      .check(({ game, size }) => {
        if (game !== undefined && !(Number.isInteger(game) && game >= 1)) return "--game takes a number from 1 up";
        if (size !== undefined) checkSize(square(size));
        return true;
      })
      .example("$0 convert game.psq --to sgf > game.sgf", "")
      .example("$0 convert results/games.jsonl --to psq --out games", "") as unknown as Argv<ConvertFlags>,
  handler: convert,
};

async function convert(flags: ConvertFlags): Promise<void> {
  const bytes = readRecordFile(flags.file);
  // A first pass finds any damage before a byte is written, and holds one game at a time.
  let count = 0;
  for (const _ of convertGames(bytes, flags, warn)) count++;

  const games = convertGames(bytes, flags);
  if (flags.out !== undefined) return writeFiles(games, count, flags.out, flags);
  if (flags.to === "psq" && count > 1) {
    warn(`Piskvork opens only the first of these ${count} games: choose one with --game, or use --out for a file each`);
  }
  await print(games);
}

function warn(message: string): void {
  console.error(`pentad: warning: ${message}`);
}

function* convertGames(bytes: Uint8Array, flags: ConvertFlags, onWarning?: typeof warn): Generator<Converted, void> {
  const { to, from, game, size, rule, encoding } = flags;
  const fileName = nameOfInput(flags.file);
  const options: ReadOptions = {
    fileName,
    format: from,
    size: size ? square(size) : undefined,
    rule,
    encoding,
    onWarning,
  };
  let number = 0;
  for (const record of eachRecord(bytes, options)) {
    if (++number !== (game ?? number)) continue;
    try {
      yield { number, text: formatRecord(record, to) };
    } catch (error) {
      throw error instanceof RecordError ? new Error(`${fileName}: game ${number}: ${error.problem}`) : error;
    }
    if (record.setup && to !== "sgf") {
      onWarning?.(`${fileName}: game ${number}: set-up stones are written as moves, in an order of our own`);
    }
    if (game !== undefined) return;
  }
  if (game !== undefined) throw new Error(`${fileName} has ${number} game(s), so there is no game ${game}`);
}

async function print(games: Iterable<Converted>): Promise<void> {
  const write = (text: string): Promise<void> =>
    new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve())));
  try {
    let batch = "";
    for (const { text } of games) {
      batch += text;
      if (batch.length < BATCH_LENGTH) continue;
      await write(batch);
      batch = "";
    }
    await write(batch);
  } catch (error) {
    // A reader such as `head` has all that it wants.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

function writeFiles(games: Iterable<Converted>, count: number, folder: string, { file, to, game }: ConvertFlags): void {
  const stem = file === "-" ? "game" : parse(file).name;
  const pathOf = (number: number): string => {
    const suffix = count === 1 && game === undefined ? "" : `-${String(number).padStart(String(count).length, "0")}`;
    return join(folder, `${stem}${suffix}.${to}`);
  };
  for (let index = 1; index <= count; index++) {
    const path = pathOf(game ?? index);
    if (existsSync(path)) throw new Error(`${path} exists already, so nothing was written`);
  }
  mkdirSync(folder, { recursive: true });
  for (const { number, text } of games) writeFileSync(pathOf(number), text, { flag: "wx" });
  console.log(`Wrote ${count} file(s) to ${folder}`);
}
