import { readdirSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { Client, startGame } from "../src/server/testing/client.ts";
import { served } from "./support/served.ts";
import { temporaryFolder } from "./support/temporary-folder.ts";

async function serve(...args) {
  const server = await served(...args);
  onTestFinished(() => server.kill());
  return server;
}

it("serves its page on loopback, and loses no move when it is killed", async () => {
  const store = temporaryFolder();
  const first = await serve(store);
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(first.url)).text()).toContain("<title>Pentad");
  await expect(serve(temporaryFolder(), first.port)).rejects.toThrow("the port is in use; choose another with --port");
  const [ann, bob] = await Promise.all(["Ann", "Bob"].map((name) => Client.join(first.port, name)));
  ann.send({ type: "move", game: await startGame(ann, bob), after: 0, point: "h8" });
  await bob.game();
  await first.kill();

  const second = await serve(store, 0, "--grace", "1");
  expect(await second.bot.nextLine()).toBe(`Network games are kept in ${store} (1 in progress). Ctrl-C stops.`);
  const game = await (await Client.join(second.port, "Bob")).game(({ ending }) => ending !== undefined);
  expect(game).toMatchObject({ moves: "h8", you: "white", ending: { result: "white", reason: "forfeit" } });
  expect(await second.kill("SIGINT")).toBe(0);
  expect([second.bot.stderr, readdirSync(store)]).toEqual(["", ["finished.jsonl", "playing.jsonl"]]);
});

it("names a flag that is wrong", async () => {
  const refusal = '--origin should be a URL such as https://example.org, not "example.org"';
  await expect(serve(temporaryFolder(), 0, "--origin", "example.org")).rejects.toThrow(refusal);
});
