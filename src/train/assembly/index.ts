// The trainer's interface. `../model.ts` documents each function.
import { finishSetUp } from "../../kernel/assembly/board";
import { prepareFeatures } from "../../kernel/assembly/features";
import { backwardHeads, forwardHead } from "./float-heads";
import { backwardLayers, forwardLayers } from "./float-layers";

export { clearBoard, setStone } from "../../kernel/assembly/board";
export { forwardPolicy, forwardVerdict } from "./float-heads";
export { FACTOR_SETTINGS, FACTORS_OF_ROWS, GRADIENT, STARTING_WEIGHTS, step, sumWeights, WEIGHTS } from "./optimiser";

export function forward(viewer: i32): void {
  prepareFeatures();
  finishSetUp();
  forwardLayers(viewer);
  forwardHead(viewer);
}

export function backward(value: f32, doubt: f32, move: i32, policyWeight: f32): void {
  backwardHeads(value, doubt, move, policyWeight);
  backwardLayers();
}
