import type { Options } from "yargs";

/** Values stay text, and defaults are only shown: the command reads both, as it does those of a config file. */
export function valued(describe: string, shownDefault?: string | number): Options {
  return { type: "string", requiresArg: true, describe, defaultDescription: shownDefault?.toString() };
}

/** Of a flag that was given twice, the last counts. */
export function lastOf(value: unknown): unknown {
  return Array.isArray(value) ? value.at(-1) : value;
}
