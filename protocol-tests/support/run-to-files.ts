import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./temporary-folder.ts";

/** Runs a program to its end. Its output goes through files, since Node under Wine cannot open a Unix pipe as a stream. */
export function runToFiles([program, ...args]: readonly string[], options: SpawnSyncOptions = {}) {
  const folder = temporaryFolder();
  const paths = ["stdout", "stderr"].map((name) => join(folder, name));
  const files = paths.map((path) => openSync(path, "w"));
  const { status } = spawnSync(program, args, { ...options, stdio: ["ignore", ...files] });
  files.forEach(closeSync);
  const [stdout, stderr] = paths.map((path) => readFileSync(path, "utf8"));
  return { status, stdout, stderr };
}
