import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty folder, with a space in its name, that lasts for one test. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "pentad test "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
