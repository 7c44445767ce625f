import type { Argv, CommandModule } from "yargs";
import { checkSize } from "../game/board.ts";
import { RULES, type Rule } from "../game/rule.ts";
import { MIB } from "../host/memory-budget.ts";
import { checkBot, USUAL_TIMES, type Verdict } from "../match/check/check.ts";
import type { Finding } from "../match/check/failure.ts";
import { launchOf } from "../match/process/launch.ts";
import { square } from "../records/placing.ts";

interface CheckFlags {
  readonly command: string;
  readonly size: number;
  readonly rule: Rule;
  readonly memory: number;
  readonly json?: boolean;
}

const STATUS_WORDS: Readonly<Record<Verdict["status"], string>> = { pass: "pass", fail: "FAIL", unsupported: "n/a " };
const INDENT = " ".repeat(6);

export const checkCommand: CommandModule<object, CheckFlags> = {
  command: "check <command>",
  describe: "Tell whether a bot would survive each real manager",
  builder: (yargs) =>
    yargs
      .positional("command", { type: "string", describe: "The bot's path, or its command in quotes" })
      .options({
        size: { type: "number", default: 15, requiresArg: true, describe: "The board's side" },
        rule: {
          type: "string",
          choices: RULES,
          coerce: (rule: string) => rule.toLowerCase(),
          default: "freestyle",
          describe: "The rule",
        },
        memory: { type: "number", default: 350, requiresArg: true, describe: "The limit in MiB; 0 is none" },
        json: { type: "boolean", describe: "Print the verdicts as JSON" },
      })
      .hide("weights")
      .hide("threads")
      .hide("level")
      .check(({ size, memory }) => {
        checkSize(square(size));
        return (Number.isInteger(memory) && memory >= 0) || "--memory takes a whole number of MiB";
      })
      .example('$0 check "python bot.py"', "") as unknown as Argv<CheckFlags>,
  handler: check,
};

async function check({ command, size, rule, memory, json }: CheckFlags): Promise<void> {
  const onVerdict = json ? undefined : (verdict: Verdict): void => console.log(formatVerdict(verdict));
  const verdicts = await checkBot(launchOf(command), { ...USUAL_TIMES, size, rule, memory: memory * MIB, onVerdict });
  const failed = verdicts.filter(({ status }) => status === "fail").map(({ manager }) => manager);
  if (json) console.log(JSON.stringify({ passed: failed.length === 0, managers: verdicts }));
  else if (failed.length > 0) console.log(`\nThis bot would lose games under ${failed.join(", ")}.`);
  else console.log("\nThis bot would survive every Gomocup manager.");
  process.exitCode = failed.length === 0 ? 0 : 1;
}

function formatVerdict({ manager, status, failure, warnings, exchange = [] }: Verdict): string {
  const heading = `${STATUS_WORDS[status]}  ${manager}`;
  if (status === "unsupported") return `${heading} (optional): the bot ${failure?.problem}`;
  const linesOf = (label: string, { problem, advice }: Finding): string[] => [
    `${label} ${problem}.`,
    ...(advice ? [advice] : []),
  ];
  const details = [
    ...(failure ? linesOf("The bot", failure) : []),
    ...exchange,
    ...warnings.flatMap((warning) => linesOf("Warning: it", warning)),
  ];
  return [heading, ...details.map((line) => INDENT + line)].join("\n");
}
