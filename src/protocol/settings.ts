import { levelOf, MAX_LEVEL } from "../engine/levels.ts";
import { RULE_CODES, type Rule, ruleOfCode } from "../game/rule.ts";
import { DEFAULT_MEMORY_BYTES, MIB, memoryFloor } from "../host/memory-budget.ts";
import { isTunable } from "../search/tunables.ts";
import { quote } from "../wire/text.ts";
import { GameClock } from "./game-clock.ts";

/** The continuous game changes nothing for a search: the manager marks the dead stones itself. */
const CONTINUOUS_BIT = 2;
const HUMAN_OPPONENT = 0;
const TUNABLE_PREFIX = "tune_";
const MAX_WARNINGS = 16;

/** What INFO has set. It lasts across games. */
export class Settings {
  readonly clock = new GameClock();
  readonly tunables: Record<string, number> = {};
  rule: Rule = "freestyle";
  memoryLimit: number = DEFAULT_MEMORY_BYTES;
  threads = 1;
  level: number = MAX_LEVEL;
  maxNodes: number | undefined;
  maxDepth: number | undefined;
  seed: number | undefined;
  facesHuman = false;
  /** By key, so that a corrected value withdraws its warning. */
  private readonly warnings = new Map<string, string>();

  /** A bad value changes nothing. INFO may get no reply, so it leaves a warning for later. */
  set(key: string, value: string): void {
    const name = key.toLowerCase();
    this.warnings.delete(name);
    try {
      if (name.startsWith(TUNABLE_PREFIX)) this.setTunable(name.slice(TUNABLE_PREFIX.length), value);
      else this.apply(name, value);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.warn(name, `ignored INFO ${quote(`${key} ${value}`)}: ${error.message}`);
    }
  }

  takeWarnings(): string[] {
    const warnings = [...this.warnings.values()];
    this.warnings.clear();
    return warnings;
  }

  /** Keys that are not listed, `folder` and `evaluate` among them, ask nothing of us. */
  private apply(name: string, value: string): void {
    switch (name) {
      case "timeout_turn":
        this.clock.setTurnLimit(parseAmount(value));
        break;
      case "timeout_match":
        this.clock.setMatchLimit(parseAmount(value));
        break;
      case "time_left":
        this.clock.setTimeLeft(parseNumber(value));
        break;
      case "time_increment":
        this.clock.setIncrement(parseAmount(value));
        break;
      case "max_memory":
        this.setMemoryLimit(parseAmount(value) || Infinity);
        break;
      case "thread_num":
        this.threads = Math.ceil(parseAmount(value));
        break;
      case "level":
        levelOf(parseNumber(value));
        this.level = parseNumber(value);
        break;
      case "rule":
        this.rule = parseRule(value);
        break;
      case "game_type":
        this.facesHuman = parseNumber(value) === HUMAN_OPPONENT;
        break;
      case "max_node":
        this.maxNodes = parseOptionalCount(value);
        break;
      case "max_depth":
        this.maxDepth = parseOptionalCount(value);
        break;
      case "seed":
        this.seed = Math.trunc(parseNumber(value));
        break;
    }
  }

  private setMemoryLimit(bytes: number): void {
    this.memoryLimit = bytes;
    if (bytes >= memoryFloor()) return;
    const floor = memoryFloor() / MIB;
    this.warn("max_memory", `max_memory is below the ${floor} MiB that Pentad needs; it will use as little as it can`);
  }

  private setTunable(name: string, value: string): void {
    if (!isTunable(name)) throw new RangeError("there is no such tunable");
    this.tunables[name] = parseNumber(value);
  }

  private warn(name: string, text: string): void {
    if (this.warnings.size < MAX_WARNINGS) this.warnings.set(name, text);
  }
}

/** Whether this INFO is Piskvork's "move now". */
export function meansMoveNow(key: string, value: string): boolean {
  return key.toLowerCase() === "timeout_turn" && value !== "" && Number(value) === 0;
}

function parseNumber(text: string): number {
  const value = Number(text);
  if (text === "" || !Number.isFinite(value)) throw new RangeError("it takes a number");
  return value;
}

function parseAmount(text: string): number {
  const value = parseNumber(text);
  if (value < 0) throw new RangeError("it cannot be negative");
  return value;
}

/** Managers lift a limit with 0 or with -1. */
function parseOptionalCount(text: string): number | undefined {
  const count = Math.floor(parseNumber(text));
  return count > 0 ? count : undefined;
}

function parseRule(text: string): Rule {
  const code = parseAmount(text);
  const bits = code === (code | 0) ? code & ~CONTINUOUS_BIT : Number.NaN;
  // Renju already asks Black for exactly five, so a manager may set that bit as well.
  const rule = bits === (RULE_CODES.renju | RULE_CODES.standard) ? "renju" : ruleOfCode(bits);
  if (!rule) throw new RangeError(`the rules are ${Object.values(RULE_CODES).join(", ")}, plus 2 if continuous`);
  return rule;
}
