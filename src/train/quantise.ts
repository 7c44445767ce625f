// Between the trainer's float32 weights and the bytes that the kernel reads.
import {
  BIAS_ROW,
  CHANNELS,
  CONVOLUTION_ROW,
  CONVOLUTION_SHIFT,
  INTEGER_WEIGHTS,
  UNIT,
  WEIGHT_BYTES,
} from "../kernel/assembly/network-shape.ts";
import { decodeWeights, encodeWeights } from "../kernel/weights.ts";
import { WEIGHT_COUNT } from "./assembly/sizes.ts";

export const CONVOLUTION_STEPS = 1 << CONVOLUTION_SHIFT;

function scaleOf(index: number): number {
  const row = Math.floor(index / CHANNELS);
  if (row === BIAS_ROW) return UNIT * CONVOLUTION_STEPS;
  return row >= CONVOLUTION_ROW ? CONVOLUTION_STEPS : UNIT;
}

/** Half a step in the bias makes the kernel's shift round to nearest. */
function offsetOf(index: number): number {
  return Math.floor(index / CHANNELS) === BIAS_ROW ? CONVOLUTION_STEPS / 2 : 0;
}

export function toWeightsFile(weights: Float32Array): Uint8Array {
  const bytes = new Uint8Array(WEIGHT_BYTES);
  const integers = new Int16Array(bytes.buffer, 0, INTEGER_WEIGHTS);
  for (let at = 0; at < INTEGER_WEIGHTS; at++) integers[at] = Math.round(weights[at] * scaleOf(at)) + offsetOf(at);
  new Float32Array(bytes.buffer, integers.byteLength).set(weights.subarray(INTEGER_WEIGHTS));
  return encodeWeights(bytes);
}

export function fromWeightsFile(file: Uint8Array): Float32Array {
  const { buffer } = Uint8Array.from(decodeWeights(file));
  const integers = new Int16Array(buffer, 0, INTEGER_WEIGHTS);
  const weights = new Float32Array(WEIGHT_COUNT);
  for (let at = 0; at < INTEGER_WEIGHTS; at++) weights[at] = (integers[at] - offsetOf(at)) / scaleOf(at);
  weights.set(new Float32Array(buffer, integers.byteLength), INTEGER_WEIGHTS);
  return weights;
}
