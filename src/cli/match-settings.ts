// The settings of `pentad match`, from its flags and its config file.
import { dirname, resolve } from "node:path";
import { parse as parseToml, TomlError } from "smol-toml";
import { square } from "../game/board.ts";
import { formatMoves } from "../game/notation.ts";
import { readOptions, someText } from "../host/option-readers.ts";
import { MATCH_READERS, type MatchOptions } from "../match/options.ts";
import { DEFAULTS } from "../match/plan.ts";
import { decodeText } from "../records/encoding.ts";
import { tidyText } from "../records/lines.ts";
import { readOpenings } from "../records/openings.ts";
import { RecordError } from "../records/record-error.ts";
import { nameOfInput, readRecordFile } from "./record-file.ts";

const MAX_CONFIG_BYTES = 2 ** 20;
/** In place of a file: every game starts from the empty board. */
const NO_OPENINGS = "none";

/** As people give them, with the openings in a file. */
type Given = Omit<MatchOptions, "openings"> & { readonly openings?: string };

const READERS = { ...MATCH_READERS, openings: someText };

/** A flag overrules the file, but engines and INFO lines are added to the file's. */
export function matchOptionsOf(flags: object, configPath?: string): MatchOptions {
  const file = configPath === undefined ? {} : parseConfig(readRecordFile(configPath), configPath);
  const typed = readOptions<Given>(READERS, flags, (key) => `--${key}`);
  const { openings, ...options } = { ...file, ...typed };
  return {
    ...options,
    engines: [...(file.engines ?? []), ...(typed.engines ?? [])],
    info: [...(file.info ?? []), ...(typed.info ?? [])],
    openings: openings === undefined ? undefined : openingsIn(openings, options),
  };
}

function openingsIn(path: string, { size = DEFAULTS.size, rule = DEFAULTS.rule }: Omit<Given, "openings">): string[] {
  if (path === NO_OPENINGS) return [""];
  const openings = readOpenings(readRecordFile(path), { size: square(size), rule, fileName: nameOfInput(path) });
  return openings.map((moves) => formatMoves(moves));
}

/** TOML, or the same as JSON. Its relative paths start at its own folder. */
export function parseConfig(bytes: Uint8Array, path: string): Given {
  const fileName = nameOfInput(path);
  if (bytes.length > MAX_CONFIG_BYTES) throw new RecordError("a config file is at most 1 MiB", undefined, fileName);
  const table = parseTable(tidyText(decodeText(bytes)), fileName);
  if (Object.keys(table).length === 0) throw new RecordError("there are no settings in it", undefined, fileName);
  let given: Given;
  try {
    given = readOptions<Given>(READERS, table);
  } catch (error) {
    throw new RecordError((error as Error).message, undefined, fileName);
  }
  const near = (relative: string): string => resolve(dirname(path), relative);
  return {
    ...given,
    engines: given.engines?.map((engine) => ({ ...engine, folder: near(engine.folder ?? ".") })),
    ...(given.out !== undefined && { out: near(given.out) }),
    ...(given.openings !== undefined && given.openings !== NO_OPENINGS && { openings: near(given.openings) }),
  };
}

function parseTable(text: string, fileName: string): object {
  const isJson = text.trimStart().startsWith("{");
  const backslashes = isJson ? "double each backslash in a path" : "put a path with backslashes in 'single quotes'";
  try {
    // `"C:\bots\new"` is valid, and means a backspace and a new line.
    const refuseControls = (_: string, value: unknown): unknown => {
      if (typeof value === "string" && /\p{Cc}/u.test(value)) {
        throw new SyntaxError(`${JSON.stringify(value)} holds an escaped control character`);
      }
      return value;
    };
    return JSON.parse(isJson ? text : JSON.stringify(parseToml(text)), refuseControls);
  } catch (error) {
    const [problem] = (error as Error).message.replace(/^Invalid TOML document: /, "").split("\n");
    const hint = /escape/i.test(problem) ? ` (${backslashes})` : "";
    throw new RecordError(problem + hint, error instanceof TomlError ? error.line : undefined, fileName);
  }
}
