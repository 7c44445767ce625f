// What the build puts into the program: see scripts/bundle.ts.
import manifest from "../../package.json" with { type: "json" };

export const VERSION: string = manifest.version;

/** `workerSource` is threads/worker.ts, bundled to one script. */
export type AssetName =
  | "workerSource"
  | "kernel"
  | "weights"
  | "commandLine"
  | "page"
  | "reportScript"
  | "reportStyle"
  | "sqliteScript"
  | "sqliteWasm";

/** scripts/bundle.ts supplies this: it reads from the script itself, or from the binary around it. */
declare const READ_EMBEDDED: (name: AssetName) => Buffer;

export function readEmbedded(name: AssetName): Buffer {
  return READ_EMBEDDED(name);
}

/** The web board's files by name, from `index.html` on, as the built program carries them. There are no folders. */
export function embeddedPage(): Map<string, Buffer> {
  // Not an import: the bot would pay for loading it.
  const { brotliDecompressSync } = require("node:zlib") as typeof import("node:zlib");
  const texts: Record<string, string> = JSON.parse(brotliDecompressSync(readEmbedded("page")).toString());
  return new Map([
    ...Object.entries(texts).map(([name, text]): [string, Buffer] => [name, Buffer.from(text, "latin1")]),
    ["kernel.wasm", readEmbedded("kernel")],
    ["pentad.net", readEmbedded("weights")],
  ]);
}

/** scripts/bundle.ts supplies this to the library, where Node was started with some other program. */
declare const SCRIPT_BESIDE_LIBRARY: string | undefined;

/** The script that Node was started with. A standalone binary has none: it stands in that place itself. */
export function ownScript(): string | undefined {
  if (typeof SCRIPT_BESIDE_LIBRARY === "string") return SCRIPT_BESIDE_LIBRARY;
  return isStandalone() ? undefined : process.argv[1];
}

/** Whether this is one of Pentad's binaries, with its own Node. */
export function isStandalone(): boolean {
  return typeof SCRIPT_BESIDE_LIBRARY !== "string" && process.getBuiltinModule?.("node:sea")?.isSea() === true;
}
