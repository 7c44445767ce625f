import type { SpawnSyncOptions } from "node:child_process";
import { runToFiles } from "./run-to-files.ts";

/** The signature that a program's `bench` prints. Throws if it fails or complains. */
export function benchSignature(command: readonly string[], options?: SpawnSyncOptions): string {
  const { status, stdout, stderr } = runToFiles([...command, "bench"], options);
  const signature = stdout.match(/signature +(\w+)/)?.[1];
  if (status !== 0 || stderr !== "" || !signature) throw new Error(`bench ended with status ${status}: ${stderr}`);
  return signature;
}
