import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./temporary-folder.ts";

/** The signature that a program's `bench` prints. Throws if it fails or complains. */
export function benchSignature([program, ...args]: readonly string[], options: SpawnSyncOptions = {}): string {
  // Files, since Node under Wine cannot open a Unix pipe as a stream.
  const folder = temporaryFolder();
  const paths = ["stdout", "stderr"].map((name) => join(folder, name));
  const files = paths.map((path) => openSync(path, "w"));
  const { status } = spawnSync(program, [...args, "bench"], { ...options, stdio: ["ignore", ...files] });
  files.forEach(closeSync);
  const [stdout, stderr] = paths.map((path) => readFileSync(path, "utf8"));
  const signature = stdout.match(/signature +(\w+)/)?.[1];
  if (status !== 0 || stderr !== "" || !signature) throw new Error(`bench ended with status ${status}: ${stderr}`);
  return signature;
}
