import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import { create } from "tar";
import { TARGETS, type Target } from "./targets.ts";

const STAGING_FOLDER = "build/archive";

/** Packs the target's binary and the licences, all at the top, as Gomocup's judge wants an entry. */
export function writeArchive(target: Target, licences: Readonly<Record<string, Uint8Array>>): void {
  const { platform, binary, archive } = TARGETS[target];
  const program = platform === "win" ? "pbrain-pentad.exe" : "pbrain-pentad";
  const files = { [program]: readFileSync(binary), ...licences };
  if (platform === "win") {
    writeFileSync(archive, zipSync(files));
    return;
  }
  mkdirSync(STAGING_FOLDER, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) {
    writeFileSync(join(STAGING_FOLDER, name), bytes, { mode: name === program ? 0o755 : 0o644 });
  }
  create({ file: archive, cwd: STAGING_FOLDER, gzip: true, portable: true, sync: true }, Object.keys(files));
  rmSync(STAGING_FOLDER, { recursive: true });
}

/** In the form that `sha256sum --check` reads, from the folder that holds the files. */
export function checksumsOf(paths: readonly string[]): string {
  const sumOf = (path: string): string => createHash("sha256").update(readFileSync(path)).digest("hex");
  return paths.map((path) => `${sumOf(path)}  ${basename(path)}\n`).join("");
}
