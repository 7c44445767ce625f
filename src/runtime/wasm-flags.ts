import { setFlagsFromString } from "node:v8";

/** The first Node whose V8 can send optimised wasm back to the baseline compiler. */
const DEOPTIMISES_FROM = 23;

/** Has wasm compiled straight to fast code, and not to slow code first. Call it before compiling any. */
export function skipBaselineCompiler(): void {
  setFlagsFromString("--no-liftoff");
  // V8 draws this conclusion itself only at launch, and from Node 25 on aborts without it.
  if (Number.parseInt(process.versions.node, 10) >= DEOPTIMISES_FROM) setFlagsFromString("--no-wasm-deopt");
}
