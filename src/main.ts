import { loadCommandLine } from "./cli/load-command-line.ts";
import { Engine } from "./host/engine.ts";
import { loadAssets } from "./host/load-assets.ts";
import { parseLevel, parseProtocolFlags, parseThreads } from "./protocol/flags.ts";
import { serveProtocol } from "./protocol/serve.ts";

async function main(args: string[]): Promise<void> {
  const flags = parseProtocolFlags(args);
  if (!flags) return loadCommandLine().runCommandLine(args);
  const threads = parseThreads(flags.threads);
  const level = parseLevel(flags.level);
  serveProtocol(new Engine({ assets: await loadAssets(flags.weights), threads }), { threads, level });
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(`pentad: ${error.message}`);
  process.exit(1);
});
