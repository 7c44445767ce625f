import { readFileSync } from "node:fs";
import { Kernel } from "../kernel.ts";

export const kernelModule = new WebAssembly.Module(readFileSync("build/kernel.wasm"));
export const shippedWeights: Uint8Array = readFileSync("weights/pentad.net");

export function newKernel(weights = shippedWeights): Kernel {
  return new Kernel(kernelModule, weights);
}
