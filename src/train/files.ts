// Where the training commands find things. They run from the root of the checkout.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";

export const SHIPPED_WEIGHTS = "weights/pentad.net";
export const SELF_PLAY_FOLDER = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "pentad", "selfplay");

export function compileBuilt(name: "kernel" | "trainer"): WebAssembly.Module {
  setFlagsFromString("--no-liftoff");
  return new WebAssembly.Module(readFileSync(`build/${name}.wasm`));
}
