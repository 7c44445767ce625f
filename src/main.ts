import { loadCommandLine } from "./cli/load-command-line.ts";
import { BookKeeper } from "./protocol/book-keeper.ts";
import { parseLevel, parseProtocolFlags, parseThreads } from "./protocol/flags.ts";
import { serveProtocol } from "./protocol/serve.ts";
import { Settings } from "./protocol/settings.ts";
import { loadSettingsFile } from "./protocol/settings-file.ts";
import { relaunchIfCramped } from "./runtime/address-space.ts";
import { ownScript } from "./runtime/embedded.ts";
import { ThreadPool } from "./threads/thread-pool.ts";
import { loadWorkerParts } from "./threads/worker-parts.ts";

/** Left alone, V8 lets garbage take 40 MiB over a few thousand moves, which the bot's memory budget has no room for. */
const SMALL_HEAPS = ["--semi-space-growth-factor=1", "--optimize-for-size"];

async function main(args: string[]): Promise<void> {
  if (relaunchIfCramped(args)) return;
  const flags = parseProtocolFlags(args);
  if (!flags) return loadCommandLine().runCommandLine(args);
  const settings = new Settings();
  loadSettingsFile(settings, ownScript() ?? process.execPath);
  if (flags.threads !== undefined) settings.threads = parseThreads(flags.threads);
  if (flags.level !== undefined) settings.level = parseLevel(flags.level);
  // Once the search worker has set its V8 flags, SQLite takes seconds to compile.
  const books = await BookKeeper.startingWith(flags.book ?? settings.book);
  const pool = new ThreadPool(await loadWorkerParts(flags.weights, SMALL_HEAPS), { threads: settings.threads });
  serveProtocol(pool, settings, books);
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(`pentad: ${error.message}`);
  process.exit(1);
});
