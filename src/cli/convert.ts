import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { CommandModule } from "yargs";
import { square } from "../game/board.ts";
import { oneOf, someText } from "../host/option-readers.ts";
import { eachRecord, type ReadOptions } from "../records/read-records.ts";
import { RecordError } from "../records/record-error.ts";
import { formatRecord, OUTPUT_FORMATS, type OutputFormat } from "../records/write-record.ts";
import { type Flags, lastOf, readFlags, valued } from "./flags.ts";
import { nameOfInput, readRecordFile } from "./record-file.ts";
import { RECORD_FLAGS, RECORD_READERS, type RecordSettings } from "./record-flags.ts";

interface Conversion extends RecordSettings {
  readonly file: string;
  readonly to: OutputFormat;
}

interface Converted {
  /** Its place in the file, from 1. */
  readonly number: number;
  readonly text: string;
}

const BATCH_LENGTH = 64 * 1024;
const USUAL_FORMAT = "pos";

export const convertCommand: CommandModule<object, Flags> = {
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
        to: valued(`The format to write: ${OUTPUT_FORMATS.join(", ")}`, USUAL_FORMAT),
        out: valued("Write one file a game into this folder"),
        ...RECORD_FLAGS,
      })
      .example("$0 convert game.psq --to sgf > game.sgf", "")
      .example("$0 convert results/games.jsonl --to psq --out games", ""),
  handler: convert,
};

async function convert(flags: Flags): Promise<void> {
  const readers = { ...RECORD_READERS, to: oneOf(OUTPUT_FORMATS), out: someText };
  const { to = USUAL_FORMAT, out, ...settings } = readFlags(flags, readers);
  const conversion = { ...settings, to, file: String(lastOf(flags.file)) };
  const bytes = readRecordFile(conversion.file);
  // A first pass finds any damage before a byte is written, and holds one game at a time.
  let count = 0;
  for (const _ of convertGames(bytes, conversion, warn)) count++;

  const games = convertGames(bytes, conversion);
  if (out !== undefined) return writeFiles(games, count, out, conversion);
  if (to === "psq" && count > 1) {
    warn(`Piskvork opens only the first of these ${count} games: choose one with --game, or use --out for a file each`);
  }
  await print(games);
}

function warn(message: string): void {
  console.error(`pentad: warning: ${message}`);
}

function* convertGames(bytes: Uint8Array, conversion: Conversion, onWarning?: typeof warn): Generator<Converted, void> {
  const { file, to, from, game, size, rule, encoding } = conversion;
  const fileName = nameOfInput(file);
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

function writeFiles(games: Iterable<Converted>, count: number, folder: string, { file, to, game }: Conversion): void {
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
