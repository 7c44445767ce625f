import { board, QUIET } from "./positions.ts";

/** A search that is allowed an hour reaches for all the table that it may have. */
export async function thinkHard(bot, milliseconds) {
  bot.send("INFO timeout_turn 3600000", ...board(QUIET));
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  return bot.askMove("YXSTOP");
}
