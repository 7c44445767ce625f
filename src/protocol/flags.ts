import { parseArgs } from "node:util";

/** The flags that the protocol takes. `parseArgs` and yargs both read this table. */
export const PROTOCOL_FLAGS = {
  weights: { type: "string", requiresArg: true, describe: "Use the network in this file, not the built-in one" },
} as const;

export interface ProtocolFlags {
  readonly weights?: string;
}

/** The flags, if `args` holds nothing else. Anything else is for the command line, which is slow to load. */
export function parseProtocolFlags(args: string[]): ProtocolFlags | undefined {
  if (args.length === 0) return {};
  try {
    return parseArgs({ args, options: PROTOCOL_FLAGS }).values;
  } catch {
    return undefined;
  }
}
