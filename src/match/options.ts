// What a user can ask of a match, in the user's units, and the one place where it is checked.
import { MAX_SIDE, MIN_SIDE } from "../game/board.ts";
import { RULES, type Rule, ruleOfCode } from "../game/rule.ts";
import { excerpt } from "../records/record-error.ts";
import type { Hypotheses } from "./statistics.ts";

/** Set for a whole match, or for one engine. Times are seconds, memory is MiB, and 0 is no limit. */
export interface EngineLimits {
  readonly turnTime?: number;
  readonly matchTime?: number;
  readonly memory?: number;
  readonly nodes?: number;
  /** Each is sent as `INFO key value`; an engine's own follow the match's. */
  readonly info?: readonly string[];
  /** A new process for each game. */
  readonly relaunch?: boolean;
}

export interface EngineOptions extends EngineLimits {
  /** A command line, or its words. By default, Pentad. */
  readonly command?: string | readonly string[];
  /** By default, what the engine answers to ABOUT. */
  readonly name?: string;
  /** Where the command's relative paths start. */
  readonly folder?: string;
}

export interface MatchOptions extends EngineLimits {
  /** Pentad makes up the number to two. */
  readonly engines?: readonly EngineOptions[];
  /** For each pairing. */
  readonly games?: number;
  readonly size?: number;
  readonly rule?: Rule;
  readonly swap2?: boolean;
  /** The first engine plays each other one, and they do not meet. */
  readonly gauntlet?: boolean;
  /** Each as `h8i9`. By default, balanced ones of our own. */
  readonly openings?: readonly string[];
  readonly drawAfter?: number;
  readonly tolerance?: number;
  readonly startTime?: number;
  readonly sprt?: Hypotheses;
  readonly concurrency?: number;
  /** The folder to record in and to resume from. */
  readonly out?: string;
  /** Lets a resumed match have more games, or another SPRT. */
  readonly extend?: boolean;
}

export const MAX_GAMES = 10_000_000;
export const MAX_NAME_LENGTH = 60;
const MAX_ENGINES = 200;
const MAX_CONCURRENCY = 1024;
/** Its milliseconds must fit the 32 bits that engines read them into. */
const MAX_SECONDS = 2_000_000;
const MAX_SPRT_ELO = 1000;

/** Returns the value in its proper type, or throws a `RangeError` that says what it should be. */
type Reader<Value> = (value: unknown) => Value;
type Readers<Options> = { readonly [Key in keyof Options]-?: Reader<Options[Key]> };

function must<Value>(holds: boolean, value: Value, what: string): Value {
  if (!holds) throw new RangeError(what);
  return value;
}

function numberOf(value: unknown): number {
  if (typeof value === "string" && value.trim() !== "") return Number(value);
  return typeof value === "number" ? value : Number.NaN;
}

export function wholeNumber(least: number, most: number, unit = "a whole number"): Reader<number> {
  return (value) => {
    const number = numberOf(value);
    const range = most === Number.MAX_SAFE_INTEGER ? `from ${least} up` : `from ${least} to ${most}`;
    return must(Number.isInteger(number) && number >= least && number <= most, number, `${unit} ${range}`);
  };
}

export const seconds: Reader<number> = (value) => {
  const number = numberOf(value);
  return must(number === 0 || (number >= 0.001 && number <= MAX_SECONDS), number, "a number of seconds, such as 0.2");
};

const yesOrNo: Reader<boolean> = (value) => must(typeof value === "boolean", value as boolean, "true or false");

export const someText: Reader<string> = (value) =>
  must(typeof value === "string" && value.trim() !== "", value as string, "some text");

const texts: Reader<string[]> = (value) =>
  must(Array.isArray(value) && value.every((each) => typeof each === "string"), value as string[], "a list of texts");

const name: Reader<string> = (value) => {
  const text = someText(typeof value === "number" ? String(value) : value).trim();
  return must(text.length <= MAX_NAME_LENGTH && !/\p{Cc}/u.test(text), text, `up to ${MAX_NAME_LENGTH} characters`);
};

export const boardSide: Reader<number> = wholeNumber(MIN_SIDE, MAX_SIDE);

/** By its name, or by its number in the protocol. */
export const ruleName: Reader<Rule> = (value) => {
  const spelled = String(value).trim().toLowerCase().replace(/[\s_]/, "-");
  const rule = RULES.find((each) => each === spelled) ?? ruleOfCode(numberOf(value));
  return must(rule !== undefined, rule as Rule, `one of ${RULES.join(", ")}`);
};

/** Takes `key value`, `key=value`, a list of those, or a table. */
const infoLines: Reader<string[]> = (value) => {
  const what = 'lines such as "max_depth 8"';
  const lineOf = ([key, each]: [string, unknown]): string =>
    must(typeof each !== "object", `${key} ${typeof each === "boolean" ? Number(each) : each}`, what);
  const lines: unknown[] = isTable(value) ? Object.entries(value).map(lineOf) : [value].flat();
  return lines.map((line) => {
    const [, key, rest] = (typeof line === "string" && line.trim().match(/^(?:INFO +)?(\w+)[ =]+(.+)$/i)) || [];
    return must(key !== undefined, `${key} ${rest}`, what);
  });
};

const hypotheses: Reader<Hypotheses> = (value) => {
  const listed = isTable(value) ? [value.elo0, value.elo1, value.alpha, value.beta] : [value].flat();
  const fields = typeof value === "string" ? value.split(",") : listed;
  const numbers = fields.map((field) => (field === undefined ? undefined : numberOf(field)));
  const [elo0 = Number.NaN, elo1 = Number.NaN, alpha = 0.05, beta = alpha] = numbers;
  const areBounds = -MAX_SPRT_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_SPRT_ELO && fields.length <= 4;
  must(areBounds, value, "two Elo differences, the lower first, such as 0,10");
  const areRates = [alpha, beta].every((rate) => rate > 0 && rate < 0.5);
  return must(areRates, { elo0, elo1, alpha, beta }, "ELO0,ELO1,ALPHA,BETA with error rates between 0 and 0.5");
};

const LIMIT_READERS: Readers<EngineLimits> = {
  turnTime: seconds,
  matchTime: seconds,
  memory: wholeNumber(0, 2 ** 20, "a number of MiB"),
  nodes: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  info: infoLines,
  relaunch: yesOrNo,
};

const ENGINE_READERS: Readers<EngineOptions> = {
  command: (value) => (Array.isArray(value) ? texts(value) : someText(value)),
  name,
  folder: someText,
  ...LIMIT_READERS,
};

const engines: Reader<EngineOptions[]> = (value) =>
  must([value].flat().length <= MAX_ENGINES, [value].flat(), `at most ${MAX_ENGINES} engines`).map((engine, index) =>
    readOptions(ENGINE_READERS, isTable(engine) ? engine : { command: engine }, (key) => `engine ${index + 1}: ${key}`),
  );

export const MATCH_READERS: Readers<MatchOptions> = {
  engines,
  games: wholeNumber(1, MAX_GAMES),
  size: boardSide,
  rule: ruleName,
  swap2: yesOrNo,
  gauntlet: yesOrNo,
  openings: texts,
  drawAfter: wholeNumber(0, MAX_SIDE * MAX_SIDE),
  tolerance: seconds,
  startTime: seconds,
  sprt: hypotheses,
  concurrency: wholeNumber(1, MAX_CONCURRENCY),
  out: someText,
  extend: yesOrNo,
  ...LIMIT_READERS,
};

/** Keys may be spelled `turn-time`, `turn_time` or `turnTime`. `label` says how a message should name one. */
export function readOptions<Options>(
  readers: Readers<Options>,
  given: object,
  label: (key: string) => string = (key) => key,
): Options {
  const keys = Object.keys(readers) as (keyof Options & string)[];
  const options: Partial<Options> = {};
  for (const [spelled, value] of Object.entries(given)) {
    if (value === undefined) continue;
    const key = keys.find((each) => bare(each) === bare(spelled));
    if (!key) {
      throw new Error(`${label(excerpt(spelled))} is not a setting here; there are ${keys.map(dashed).join(", ")}`);
    }
    if (key in options) throw new Error(`${label(spelled)} is set twice`);
    try {
      options[key] = readers[key](value);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const found = excerpt(typeof value === "object" ? JSON.stringify(value) : String(value));
      throw new Error(`${label(spelled)} should be ${error.message}, not ${found}`);
    }
  }
  return options as Options;
}

/** As a flag spells it. */
export function dashed(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** `[[engine]]` reads better in a file, and `engines` in a program. */
function bare(key: string): string {
  return key.toLowerCase().replace(/[-_ ]|s$/g, "");
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
