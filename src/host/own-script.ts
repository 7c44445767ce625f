/** The script that Node was started with. A standalone binary has none: it stands in that place itself. */
export function ownScript(): string | undefined {
  return process.getBuiltinModule?.("node:sea")?.isSea() ? undefined : process.argv[1];
}
