import { quickMove } from "../../src/engine/quick-move.ts";
import type { Game } from "../../src/game/game.ts";
import type { Point } from "../../src/game/point.ts";
import type { Bot } from "./bot.ts";
import { pair } from "./positions.ts";

/**
 * Referees the bot, whose turn it is, against a greedy opponent until the game is decided.
 * An impossible move throws; a foul loses.
 */
export async function playGame(
  bot: Bot,
  game: Game,
  firstRequest: string[],
  laterRequest: (reply: Point) => string[] = (reply) => [`TURN ${pair(reply)}`],
): Promise<"won" | "lost" | "drawn"> {
  const colour = game.toMove;
  let request = firstRequest;
  while (!game.play((await bot.askMove(...request)).point)) {
    const reply = quickMove(game.position);
    if (game.play(reply)) break;
    request = laterRequest(reply);
  }
  if (game.outcome?.reason === "full") return "drawn";
  return game.outcome?.winner === colour ? "won" : "lost";
}
