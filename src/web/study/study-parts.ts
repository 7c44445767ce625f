// What a study stores beside its tree.
import * as z from "zod/mini";
import { RULES } from "../../game/rule.ts";
import type { Reason } from "../../records/record.ts";
import { RESULT, SIZE } from "../library/entry.ts";

export const HEADER = z.object({
  size: SIZE,
  rule: z.enum(RULES),
  black: z.optional(z.string()),
  white: z.optional(z.string()),
  /** How the game ended after `node`. It holds for as long as that node is on the main line. */
  ending: z.optional(
    z.object({
      result: RESULT,
      reason: z.optional(z.custom<Reason>((each) => typeof each === "string")),
      node: z.int(),
    }),
  ),
  /** For a game that was played on this page: its moves and result when the tree last took them in. */
  played: z.optional(z.string()),
});

/** A line of nodes from the root, and how many steps along it the board stands. */
export const PLACE = z.object({
  line: z.readonly(z.array(z.int())),
  depth: z.int(),
  /** The header's at the time. Once the game has gone on, the board goes to its end instead. */
  played: z.optional(z.string()),
});

export type Header = z.infer<typeof HEADER>;
export type Place = z.infer<typeof PLACE>;
