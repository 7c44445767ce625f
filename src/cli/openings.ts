import { randomInt } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { SingleBar } from "cli-progress";
import type { CommandModule } from "yargs";
import { MAX_OPENING_STONES, MIN_OPENING_STONES } from "../engine/balanced-openings.ts";
import { RULES } from "../game/rule.ts";
import { makeOpenings } from "../match/openings.ts";
import { boardSide, readOptions, ruleName, wholeNumber } from "../match/options.ts";
import { DEFAULTS } from "../match/plan.ts";
import { writeLine } from "../protocol/stdio.ts";
import type { Notation } from "../records/move-lists.ts";
import { formatOpening } from "../records/openings.ts";
import { square } from "../records/placing.ts";

const MAX_SEED = 2 ** 32;

const READERS = {
  count: wholeNumber(1, 100_000),
  size: boardSide,
  rule: ruleName,
  stones: wholeNumber(MIN_OPENING_STONES, MAX_OPENING_STONES),
  nodes: wholeNumber(1, 1_000_000_000),
  seed: wholeNumber(0, MAX_SEED),
};

const valued = { type: "string", requiresArg: true } as const;

export const openingsCommand: CommandModule<object, Record<string, unknown>> = {
  command: "openings",
  describe: "Make balanced openings for matches",
  builder: (yargs) =>
    yargs
      .options({
        count: { ...valued, default: 20, describe: "How many" },
        size: { ...valued, default: DEFAULTS.size, describe: "The board's side" },
        rule: { ...valued, default: DEFAULTS.rule, describe: RULES.join(", ") },
        stones: { ...valued, defaultDescription: "4 to 6", describe: "Stones in each" },
        nodes: { ...valued, default: 50_000, describe: "Nodes of the search that judges each" },
        seed: { ...valued, defaultDescription: "random", describe: "The same seed gives the same openings" },
        notation: { ...valued, choices: ["pos", "offset"], default: "pos", describe: "h8i7, or Piskvork's 0,0, 1,-1" },
        out: { ...valued, describe: "Write to this new file, in place of standard output" },
      })
      .hide("threads")
      .hide("level")
      .example("$0 openings --rule renju --count 500 > renju.txt", ""),

  async handler(flags): Promise<void> {
    const { count, size, rule, stones, nodes, seed = randomInt(MAX_SEED) } = flags;
    const order = readOptions(READERS, { count, size, rule, stones, nodes, seed }, (key) => `--${key}`);
    const { notation, out, weights } = flags as { notation?: Notation; out?: string; weights?: string };
    if (out !== undefined && existsSync(out)) throw new Error(`${out} exists already`);

    const board = square(order.size);
    const bar = new SingleBar({
      format: "{bar} {value}/{total} | {eta_formatted} left",
      clearOnComplete: true,
      linewrap: true,
    });
    if (out !== undefined || !process.stdout.isTTY) bar.start(order.count, 0);
    // Each is written as it is found, so that a long run can be stopped.
    await makeOpenings({ ...order, size: board }, weights, (moves) => {
      const line = formatOpening(moves, board, notation ?? "pos");
      if (out !== undefined) writeFileSync(out, `${line}\n`, { flag: "a" });
      else if (!writeLine(line)) process.exit(0);
      bar.increment();
    }).finally(() => bar.stop());
  },
};
