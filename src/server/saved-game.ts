// One line of the store.
import * as z from "zod";
import { parseVersionedLine } from "../records/versioned-line.ts";
import { describeFault, GameState } from "../wire/socket-messages.ts";

const STORE_VERSION = 1;

const SavedGame = z.object({
  version: z.literal(STORE_VERSION),
  ...GameState.shape,
  /** Hashes of each player's name and key: enough to know them again, and not enough to pose as them. */
  seats: z.object({ black: z.string(), white: z.string() }),
});
export type SavedGame = Omit<z.infer<typeof SavedGame>, "version">;

export function formatSavedGame(game: SavedGame): string {
  return `${JSON.stringify({ version: STORE_VERSION, ...game })}\n`;
}

/** Throws a `SyntaxError` that names the fault. */
export function parseSavedGame(text: string): SavedGame {
  const result = SavedGame.safeParse(parseVersionedLine(text, STORE_VERSION));
  if (!result.success) throw new SyntaxError(`this is not a saved game (${describeFault(result.error)})`);
  const { version: _, ...game } = result.data;
  if (!game.terms.clock !== !game.timeLeft) throw new SyntaxError('a clock and "timeLeft" should come together');
  return game;
}
