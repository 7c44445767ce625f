// What the library lists of a game or study. Its moves, variations and comments are in its parts, which are read only
// when it is opened.
import * as z from "zod/mini";
import type { Size } from "../../game/board.ts";
import { formatMoves } from "../../game/notation.ts";
import { RULES, type Rule } from "../../game/rule.ts";
import { type GameRecord, positionIn } from "../../records/record.ts";

/** Of an entry and all its parts. */
export const ENTRY_VERSION = 1;

export const SIZE: z.ZodMiniType<Size> = z.object({ width: z.int(), height: z.int() });
export const RESULT = z.enum(["black", "white", "draw"]);

export const ENTRY = z.object({
  version: z.literal(ENTRY_VERSION),
  id: z.string(),
  /** New at each save. A tab saves only over the revision that it has read. */
  revision: z.string(),
  /** In milliseconds since 1970. */
  changed: z.number(),
  kind: z.enum(["engine", "two-people", "online", "study"]),
  name: z.optional(z.string()),
  /** The games that were opened together share an `id`. */
  file: z.optional(z.object({ id: z.string(), name: z.optional(z.string()), number: z.int() })),
  size: SIZE,
  rule: z.enum(RULES),
  black: z.optional(z.string()),
  white: z.optional(z.string()),
  level: z.optional(z.int()),
  result: z.optional(RESULT),
  moveCount: z.int(),
  /** Where the main line ends, as `h8j8`. */
  stones: z.object({ black: z.string(), white: z.string() }),
  /** It holds only a choice of rule and board, so it is not listed. */
  isBlank: z.optional(z.boolean()),
  /** Study has saved it. */
  isStudied: z.optional(z.boolean()),
  /** Made when two tabs changed one entry at once. */
  isCopy: z.optional(z.boolean()),
});

export type Entry = Readonly<z.infer<typeof ENTRY>>;

/** What is left when the library's own bookkeeping is taken away. */
export type Summary = Omit<Entry, "version" | "id" | "revision" | "changed">;

export type Parts = Readonly<Record<string, unknown>>;

export interface WholeEntry {
  readonly entry: Entry;
  readonly parts: Parts;
}

/** Its message names the part. */
export class DamagedEntryError extends Error {}

/** The part of a summary that games and studies have in common. */
export function summaryOfRecord(record: GameRecord, rule: Rule): Omit<Summary, "kind"> {
  const { size, black, white, result, moves } = record;
  const end = positionIn(record, rule);
  const stones = { black: formatMoves(end.black), white: formatMoves(end.white) };
  return { size, rule, black, white, result, moveCount: moves.length, stones };
}

/** Not `randomUUID`, which a page on plain HTTP lacks. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => (byte % 36).toString(36)).join("");
}
