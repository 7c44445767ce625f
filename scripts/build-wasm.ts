import { mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const KERNEL = "src/kernel/assembly";
const TRAINER = "src/train/assembly";

const FLAGS = [
  ...["-O3", "--noAssert", "--runtime", "stub", "--enable", "simd"],
  ...["--transform", "./scripts/inline-transform.js", "--use", "abort="],
];

function lastChange(paths: readonly string[]): number {
  const files = paths.flatMap((path) =>
    statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [path],
  );
  return Math.max(...files.map((file) => statSync(file).mtimeMs));
}

async function compile(folders: readonly string[], output: string): Promise<void> {
  const builtAt = statSync(output, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (builtAt > lastChange([...folders, "scripts/build-wasm.ts", "scripts/inline-transform.js"])) return;
  const { main } = await import("assemblyscript/asc");
  const { error } = await main([join(folders[0], "index.ts"), "-o", output, ...FLAGS], { stderr: process.stderr });
  if (error) throw error;
}

mkdirSync("build", { recursive: true });
await compile([KERNEL], "build/kernel.wasm");
if (process.argv.includes("--trainer")) await compile([TRAINER, KERNEL], "build/trainer.wasm");
