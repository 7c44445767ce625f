import { readFileSync, statSync } from "node:fs";
import { type Assets, embeddedAssets, shared } from "./assets.ts";
import { Engine } from "./engine.ts";
import { MIB } from "./memory-budget.ts";

const MAX_WEIGHTS_BYTES = 64 * MIB;

/** The built-in assets with the weights of a file. */
function assetsWithWeights(path: string): Assets {
  const file = statSync(path);
  if (!file.isFile() || file.size > MAX_WEIGHTS_BYTES) throw new Error("it is not a weights file");
  return { ...embeddedAssets(), weights: shared(readFileSync(path)) };
}

/** An engine with the built-in weights, at once; or with those of a file, once they have proved usable. */
export async function openEngine(weightsPath?: string): Promise<Engine> {
  if (weightsPath === undefined) return new Engine();
  try {
    const engine = new Engine({ assets: assetsWithWeights(weightsPath) });
    await engine.ready();
    return engine;
  } catch (error) {
    throw new Error(`cannot use the weights in ${weightsPath}: ${(error as Error).message}`, { cause: error });
  }
}
