// The flags that `analyze` and `solve` share: which position, and for how long.
import type { Argv, Options } from "yargs";
import type { Limits } from "../engine/thought.ts";
import type { Colour } from "../game/board.ts";
import { parseMoves } from "../game/notation.ts";
import type { Point } from "../game/point.ts";
import { RULES, type Rule } from "../game/rule.ts";
import { boardSide, readOptions, ruleName, seconds, someText, wholeNumber } from "../match/options.ts";
import { INPUT_FORMATS, type InputFormat } from "../records/formats.ts";
import { lastOf, valued } from "./flags.ts";

export type Flags = Readonly<Record<string, unknown>>;

export interface StudySettings {
  readonly rule?: Rule;
  readonly size?: number;
  readonly game?: number;
  readonly move?: number;
  readonly from?: InputFormat;
  readonly encoding?: string;
  readonly "to-move"?: Colour;
  readonly time?: number;
  readonly nodes?: number;
}

export const DEFAULT_RULE: Rule = "freestyle";

const POSITION_FLAGS: Readonly<Record<string, Options>> = {
  rule: valued(RULES.join(", "), `the file's, or ${DEFAULT_RULE}`),
  size: valued("The board's side, unless the file states it", "15, or larger to fit"),
  game: valued("Which game of the file, counting from 1", 1),
  move: valued("Take the position after this many moves", "all"),
  from: valued(`The file's format, if it is misjudged: ${INPUT_FORMATS.join(", ")}`),
  encoding: valued("The encoding of names and comments, such as big5"),
  black: valued("Set up a position with black stones on these points, such as h8i9"),
  white: valued("And white stones on these"),
  "to-move": valued("black or white", "whose turn it is"),
  nodes: valued("Stop after this many nodes, with the same result on every run"),
  json: { type: "boolean", describe: "Print the result as JSON" },
};

export function withStudyFlags(yargs: Argv): Argv {
  return yargs
    .parserConfiguration({
      "duplicate-arguments-array": true,
      "greedy-arrays": false,
      "parse-positional-numbers": false,
    })
    .strict(false)
    .strictOptions()
    .options(POSITION_FLAGS)
    .hide("level");
}

function oneOf<Choice extends string>(choices: readonly Choice[]): (value: unknown) => Choice {
  return (value) => {
    const choice = choices.find((each) => each === String(value).trim().toLowerCase());
    if (choice === undefined) throw new RangeError(`one of ${choices.join(", ")}`);
    return choice;
  };
}

/** Reads the flags that `readers` names, with a message that names the flag if one is wrong. */
export function readFlags<Settings>(flags: Flags, readers: Parameters<typeof readOptions<Settings>>[0]): Settings {
  const given = Object.fromEntries(Object.keys(readers).map((key) => [key, lastOf(flags[key])]));
  return readOptions<Settings>(readers, given, (key) => `--${key}`);
}

export function studySettingsOf(flags: Flags): StudySettings {
  if (flags.level !== undefined) throw new Error("--level is for play: analysis is always at full strength");
  return readFlags<StudySettings>(flags, {
    rule: ruleName,
    size: boardSide,
    game: wholeNumber(1, Number.MAX_SAFE_INTEGER),
    move: wholeNumber(0, Number.MAX_SAFE_INTEGER),
    from: oneOf(INPUT_FORMATS),
    encoding: someText,
    "to-move": oneOf<Colour>(["black", "white"]),
    time: seconds,
    nodes: wholeNumber(1, Number.MAX_SAFE_INTEGER),
  });
}

/** The points of a flag, which may be repeated. */
export function pointsOf(flags: Flags, name: string): Point[] {
  try {
    return parseMoves([flags[name] ?? []].flat().join(" "));
  } catch (error) {
    throw new Error(`--${name}: ${(error as Error).message}`, { cause: error });
  }
}

/** A limit on nodes takes the place of the usual time, and a time of 0 is none. */
export function limitsOf({ time, nodes }: StudySettings, usualSeconds: number): Limits {
  const moveTime = 1000 * (time ?? (nodes === undefined ? usualSeconds : 0));
  return { moveTime: moveTime || undefined, nodes };
}
