/** scripts/bundle.ts supplies this to the library, where Node was started with some other program. */
declare const SCRIPT_BESIDE_LIBRARY: string | undefined;

/** The script that Node was started with. A standalone binary has none: it stands in that place itself. */
export function ownScript(): string | undefined {
  if (typeof SCRIPT_BESIDE_LIBRARY === "string") return SCRIPT_BESIDE_LIBRARY;
  return process.getBuiltinModule?.("node:sea")?.isSea() ? undefined : process.argv[1];
}
