// Between the trainer's float32 weights and the int16 ones that the kernel reads.
import {
  BIAS_ROW,
  BLOCK,
  CHANNELS,
  CONVOLUTION_ROW,
  CONVOLUTION_SHIFT,
  FIRST_HEAD,
  HEAD_INPUTS,
  HEAD_SIZE,
  HEAD_WEIGHT_SHIFT,
  NARROW_LAYER,
  POLICY_LAYER,
  UNIT,
  WEIGHT_COUNT,
  WIDE,
  WIDE_BLOCK_SIZE,
  WIDE_LAYER,
} from "../kernel/assembly/network-shape.ts";
import { decodeWeights, encodeWeights } from "../kernel/weights.ts";

export const CONVOLUTION_STEPS = 1 << CONVOLUTION_SHIFT;

/** Each block of a head: where it starts, and its number of inputs. */
const BLOCKS = [
  [WIDE_LAYER, HEAD_INPUTS],
  [WIDE_LAYER + WIDE_BLOCK_SIZE, HEAD_INPUTS],
  [NARROW_LAYER, WIDE],
  [POLICY_LAYER, BLOCK],
] as const;
const MOST_INT16 = 2 ** 15 - 1;

function scaleOf(index: number): number {
  if (index >= FIRST_HEAD) return 1 << HEAD_WEIGHT_SHIFT;
  const row = Math.floor(index / CHANNELS);
  if (row === BIAS_ROW) return UNIT * CONVOLUTION_STEPS;
  return row >= CONVOLUTION_ROW ? CONVOLUTION_STEPS : UNIT;
}

/** Half a step in the bias makes the kernel's shift round to nearest. */
function offsetOf(index: number): number {
  return Math.floor(index / CHANNELS) === BIAS_ROW ? CONVOLUTION_STEPS / 2 : 0;
}

/** The kernel multiplies two inputs at once, so it wants their weights side by side. */
function placeOf(index: number): number {
  const inHead = (index - FIRST_HEAD) % HEAD_SIZE;
  const block = BLOCKS.find(([start, inputs]) => inHead >= start && inHead < start + inputs * BLOCK);
  if (index < FIRST_HEAD || !block) return index;
  const inPair = (inHead - block[0]) % (2 * BLOCK);
  return index - inPair + 2 * (inPair % BLOCK) + Math.floor(inPair / BLOCK);
}

export function toWeightsFile(weights: Float32Array): Uint8Array {
  const integers = new Int16Array(WEIGHT_COUNT);
  for (const [at, weight] of weights.entries()) {
    const rounded = Math.round(weight * scaleOf(at)) + offsetOf(at);
    integers[placeOf(at)] = Math.max(-MOST_INT16, Math.min(MOST_INT16, rounded));
  }
  return encodeWeights(new Uint8Array(integers.buffer));
}

export function fromWeightsFile(file: Uint8Array): Float32Array {
  const integers = new Int16Array(Uint8Array.from(decodeWeights(file)).buffer);
  return Float32Array.from(integers, (_, at) => (integers[placeOf(at)] - offsetOf(at)) / scaleOf(at));
}
