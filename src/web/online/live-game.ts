// A game as the server last showed it, read at a later moment.
import { type Colour, opponentOf } from "../../game/board.ts";
import type { GameView } from "../../wire/socket-messages.ts";

export interface LiveGame extends GameView {
  /** By `performance.now()`: when the clocks were true. */
  readonly receivedAt: number;
}

/** It runs on while the connection is down, as the server's does. */
export function timeLeftOf({ timeLeft, ticking, receivedAt }: LiveGame, colour: Colour): number {
  return Math.max(0, (timeLeft?.[colour] ?? 0) - (ticking === colour ? performance.now() - receivedAt : 0));
}

export function graceLeftOf({ away, receivedAt }: LiveGame): number {
  return Math.max(0, (away?.graceLeft ?? 0) - (performance.now() - receivedAt));
}

/** The other player, in one of the user's games. */
export function opponentIn(game: GameView): string {
  return game[opponentOf(game.you ?? "black")];
}
