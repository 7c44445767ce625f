// `npm run fuzz -- [--runs N] [--seed N] FILE...`: the tests' properties at length, on real records and transcripts.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import fc from "fast-check";
import { ASSET_FILES } from "../scripts/bundle.ts";
import type { SessionParts } from "../src/protocol/session.ts";
import { INSTANT_POOL, protocolProperty } from "../src/protocol/testing/fuzz.ts";
import { recordsProperty, type Sample } from "../src/records/testing/fuzz.ts";
import { lobbyProperty } from "../src/server/testing/fuzz.ts";
import { workerStarter } from "../src/threads/start-worker.ts";
import { ThreadPool } from "../src/threads/thread-pool.ts";

/** A transcript marks what the manager sent with `> `. */
const MANAGER_LINE = /^> (.*\n)/gm;
const LIMITS = { nodes: 200 };
const HANG_MS = 60_000;

function scriptIn({ bytes }: Sample): string {
  return Array.from(String(bytes).matchAll(MANAGER_LINE), ([, line]) => line).join("");
}

/** The real engine, held to short searches. */
function hurried(pool: ThreadPool): SessionParts["pool"] {
  return {
    think: (request, supervision) => pool.think({ ...request, limits: { ...request.limits, ...LIMITS } }, supervision),
    decideSwap2: (request, supervision) =>
      pool.decideSwap2({ ...request, limits: { ...request.limits, ...LIMITS } }, supervision),
    decideOpening: (request, supervision) =>
      pool.decideOpening({ ...request, limits: { ...request.limits, ...LIMITS } }, supervision),
    ponder: (position, choices) => pool.ponder(position, choices),
    stopPondering: () => pool.stopPondering(),
    setResources: (...resources) => pool.setResources(...resources),
    forget: () => pool.forget(),
  };
}

const options = { runs: { type: "string", default: "20000" }, seed: { type: "string", default: "1" } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [runs, seed] = [Number(values.runs), Number(values.seed)];
const files = positionals.map((path) => ({ name: basename(path), bytes: readFileSync(path) }));
const scripts = files.map(scriptIn).filter((script) => script !== "");
const records = files.filter((file) => scriptIn(file) === "");
if (!(runs >= 100 && Number.isInteger(seed)) || scripts.length === 0 || records.length === 0) {
  console.error("usage: npm run fuzz -- [--runs N] [--seed N] FILE... (100 runs or more; records and transcripts)");
  process.exit(2);
}

async function run<Inputs>(name: string, property: fc.IRawProperty<Inputs>, share: number): Promise<void> {
  const numRuns = Math.round(runs * share);
  await fc.assert(property, { seed, numRuns, timeout: HANG_MS });
  console.log(`${name}: ${numRuns} passed`);
}

await run("damaged records", recordsProperty(records), 1);
await run("lobbies of 100 messages", lobbyProperty(), 1 / 20);
await run("damaged scripts", protocolProperty(scripts, INSTANT_POOL), 1 / 2);
const [kernel, weights] = [ASSET_FILES.kernel, ASSET_FILES.weights].map((path) => new Uint8Array(readFileSync(path)));
const startWorker = workerStarter({ source: readFileSync(ASSET_FILES.workerSource, "utf8") });
const pool = new ThreadPool({ startWorker, kernel, weights });
await run("damaged scripts, with searches", protocolProperty(scripts, hurried(pool)), 1 / 100);
await pool.close();
