// Where the training commands find things. They run from the root of the checkout.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { decodeWeights, widen } from "../kernel/weights.ts";
import { skipBaselineCompiler } from "../runtime/wasm-flags.ts";

export const SHIPPED_WEIGHTS = "weights/pentad.net";
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "pentad");
export const SELF_PLAY_FOLDER = join(CACHE, "selfplay");
export const PACKED_FOLDER = join(CACHE, "packed");
export const ROUNDS_FOLDER = join(CACHE, "rounds");

export function compileBuilt(name: "kernel" | "encoder" | "trainer"): WebAssembly.Module {
  skipBaselineCompiler();
  return new WebAssembly.Module(readFileSync(`build/${name}.wasm`));
}

/** Throws at once if the kernel could not use them. */
export function readWeights(path: string): Uint8Array {
  try {
    const file = readFileSync(path);
    widen(decodeWeights(file));
    return file;
  } catch (error) {
    throw new Error(`cannot use the weights in ${path}: ${(error as Error).message}`, { cause: error });
  }
}
