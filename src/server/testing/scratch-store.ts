import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

/** A folder that lasts for one test: empty, or a copy of a fixture. */
export function scratchStore(fixture?: "version-1"): string {
  const folder = mkdtempSync(join(tmpdir(), "pentad store "));
  if (fixture) cpSync(fileURLToPath(new URL(fixture, import.meta.url)), folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
