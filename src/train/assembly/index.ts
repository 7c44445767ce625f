// The trainer's interface. `../model.ts` documents each function.
import { finishSetUp } from "../../kernel/assembly/board";
import { prepareFeatures } from "../../kernel/assembly/features";
import { backwardHeads, forwardValue } from "./float-heads";
import { backwardLayers, forwardLayers } from "./float-layers";

export { clearBoard, setStone } from "../../kernel/assembly/board";
export { forwardPolicy } from "./float-heads";
export { FACTOR_SETTINGS, FACTORS_OF_ROWS, GRADIENT, STARTING_WEIGHTS, step, sumWeights, WEIGHTS } from "./optimiser";

export function forward(viewer: i32): f32 {
  prepareFeatures();
  finishSetUp();
  forwardLayers(viewer);
  return forwardValue(viewer);
}

export function backward(valueGradient: f32, move: i32, policyWeight: f32): void {
  backwardHeads(valueGradient, move, policyWeight);
  backwardLayers();
}
