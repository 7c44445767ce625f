// The trainer's interface. `../model/parameters.ts` documents each function.
import { backwardHeads, forwardHead } from "./float-heads";
import { backwardLayers, forwardLayers } from "./float-layers";
import { backwardLookahead, forwardLookahead } from "./float-lookahead";

export { forwardOutput, forwardPolicy } from "./float-heads";
export { clearFirstLayer } from "./float-layers";
export {
  FACTOR_BYTES,
  FACTOR_ROOM,
  FACTOR_VALUES,
  FACTORS,
  FIRST_HOME,
  GRADIENT,
  GROUP_BYTES,
  GROUPS,
  HOME_BYTES,
  MAX_FACTORS,
  STARTING_WEIGHTS,
  setHome,
  WEIGHTS,
} from "./memory-map";
export { moveFactors, shareGradients, sumTouched, sumWeights } from "./optimiser";
export { refreshAxes, resetAxes } from "./preconditioner";

export function forward(): void {
  forwardLayers();
  forwardLookahead();
  forwardHead();
}

export function backward(value: f32, uncertainty: f32, move: i32, policyWeight: f32): void {
  backwardHeads(value, uncertainty, move, policyWeight);
  backwardLookahead();
  backwardLayers();
}
