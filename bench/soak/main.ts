// `npm run soak`: the packaged binary against itself, in a tournament's conditions and worse. Linux only.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { basename, join, resolve } from "node:path";
import yargs from "yargs";
import { Judge } from "./judge.ts";
import { OwnReferee } from "./own-referee.ts";
import { printReport, type StageResult } from "./report.ts";
import { runStage } from "./run-stage.ts";
import { stagesOf } from "./stages.ts";

const INTERRUPTED = 130;
/** It ends by itself if the soak is killed. */
const BUSY_LOOP = `while kill -0 ${process.pid}; do :; done`;

const flags = yargs(process.argv.slice(2))
  .scriptName("npm run soak --")
  .options({
    program: { default: "dist/pbrain-pentad", describe: "The Linux binary" },
    judge: { type: "string", describe: "A copy of GomocupJudge" },
    python: { default: "python3", describe: "A Python with psutil, for the judge" },
    "clock-games": { type: "number", default: 1500, describe: "Games under short clocks" },
    "endurance-games": { type: "number", default: 500, describe: "Games in one process" },
    "judge-games": { type: "number", default: 120, describe: "Games under the judge" },
    "finals-games": { type: "number", default: 1, describe: "Games at 300 s a move and 1000 s a match" },
    tolerance: { type: "number", default: 1, describe: "Seconds by which our referee lets a short clock be passed" },
    core: { type: "number", default: cpus().length - 1, describe: "The core that the engines share" },
    neighbours: { type: "number", default: 1, describe: "Busy processes on that core" },
    together: { type: "number", default: 1, describe: "Stages that run at once on that core" },
    out: { default: "build/soak", describe: "Where each binary gets a folder, from which it resumes" },
  })
  .check((given) => {
    const bad = Object.entries(given).find(([, value]) => typeof value === "number" && !(value >= 0));
    if (bad) return `--${bad[0]} should be a number from 0 up`;
    if (given.together < 1) return "--together should be 1 or more";
    if (!existsSync(given.program)) return `${given.program} is missing: run "npm run package" first`;
    if (spawnSync("taskset", ["-c", String(given.core), "true"]).status !== 0) return "taskset cannot use that core";
    if (given.judge === undefined) return true;
    if (!existsSync(join(given.judge, "client/ai_match.py"))) return `${given.judge} has no client/ai_match.py`;
    return spawnSync(given.python, ["-c", "import psutil"]).status === 0 || `${given.python} cannot import psutil`;
  })
  .version(false)
  .strict()
  .parseSync();

/** The soak plays a copy, so that a new build cannot change it halfway. */
function keepCopy(original: string): { folder: string; program: string } {
  const folder = resolve(flags.out, createHash("sha256").update(readFileSync(original)).digest("hex").slice(0, 12));
  const program = join(folder, basename(original));
  if (!existsSync(program)) {
    mkdirSync(folder, { recursive: true });
    copyFileSync(original, `${program}.new`);
    renameSync(`${program}.new`, program);
  }
  return { folder, program };
}

const { folder, program } = keepCopy(flags.program);
const signature = execFileSync(program, ["bench"], { encoding: "utf8" }).match(/^signature +(\w+)/m)?.[1];
console.log(`${program}, bench signature ${signature}`);
console.log(`${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, busy neighbours: ${flags.neighbours}`);

const pinned = ["-c", String(flags.core)];
const launch = { program: "taskset", args: [...pinned, program] };
// In a session of its own, as each engine is: Linux may share a core out by sessions.
const neighbours = Array.from({ length: flags.neighbours }, () =>
  spawn("taskset", [...pinned, "sh", "-c", BUSY_LOOP], { stdio: "ignore", detached: true }),
);
const stop = new AbortController();
// Ctrl-C comes twice: from the terminal, and from npm.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());

const stages = stagesOf(flags);
const waiting = [...stages];
const results: StageResult[] = [];

/** From the last, because the finals take longest. */
async function runWaitingStages(): Promise<void> {
  for (let stage = waiting.pop(); stage && !stop.signal.aborted; stage = waiting.pop()) {
    const { name, judge } = stage;
    const out = join(folder, name);
    const observer = judge ? new Judge({ judge, python: flags.python, launch, folder: out }) : new OwnReferee(launch);
    results.push({ stage, findings: await runStage(stage, observer, out, stop.signal) });
  }
}

try {
  await Promise.all(Array.from({ length: Math.min(flags.together, stages.length) }, runWaitingStages));
} finally {
  for (const neighbour of neighbours) neighbour.kill();
}

const complaints = printReport(results.sort((a, b) => stages.indexOf(a.stage) - stages.indexOf(b.stage)));
if (complaints.length > 0) console.log(`Failed: ${complaints.join("; ")}`);
else console.log(stop.signal.aborted ? "Stopped: the same command resumes" : "Passed");
process.exitCode = complaints.length > 0 ? 1 : stop.signal.aborted ? INTERRUPTED : 0;
