import { Bot, PENTAD } from "./bot.ts";

export interface Served {
  readonly bot: Bot;
  readonly url: string;
  readonly port: number;
  readonly kill: (signal?: NodeJS.Signals) => Promise<number | null>;
}

/** `pentad serve` on loopback, once it has printed its address. */
export async function served(store: string, port = 0, ...flags: string[]): Promise<Served> {
  const bot = new Bot([...PENTAD, "serve", "--store", store, "--port", String(port), ...flags]);
  const url = (await bot.nextLine()).replace("Pentad is at ", "");
  const kill = (signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> => {
    bot.child.kill(signal);
    return bot.exited;
  };
  return { bot, url, port: Number(new URL(url).port), kill };
}
