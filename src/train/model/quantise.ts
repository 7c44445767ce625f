// Between the trainer's float32 weights and the int16 ones that the kernel reads.
import { CONVOLUTION_SHIFT, HEAD_SHIFT, HEAD_WEIGHT_SHIFT } from "../../kernel/assembly/nnue/constants.ts";
import { LAYOUT, lengthOf, SHAPE, tensorsOf } from "../../kernel/network-shape.ts";
import { decodeWeights, encodeWeights, widen } from "../../kernel/weights.ts";

export const CONVOLUTION_STEPS = 1 << CONVOLUTION_SHIFT;
const MOST_INT16 = 2 ** 15 - 1;

/** Half a step in a bias makes the kernel's shift round to nearest. */
const CONVOLUTION_ROUNDING = CONVOLUTION_STEPS / 2;
const DENSE_ROUNDING = 1 << (HEAD_WEIGHT_SHIFT - HEAD_SHIFT - 1);

function forEachWeight(visit: (place: number, floatPlace: number, scale: number, offset: number) => void): void {
  for (const { name, rows, columns, biasRow, scale, placeOf, floatPlaceOf } of tensorsOf(SHAPE)) {
    const [height, width] = [rows, columns].map(lengthOf);
    for (let row = 0; row < height; row++) {
      const offset = name === "biases" ? CONVOLUTION_ROUNDING : row === biasRow ? DENSE_ROUNDING : 0;
      for (let column = 0; column < width; column++)
        visit(placeOf(row, column), floatPlaceOf(row, column), scale, offset);
    }
  }
}

export function toWeightsFile(weights: Float32Array): Uint8Array {
  const integers = new Int16Array(LAYOUT.WEIGHT_COUNT);
  forEachWeight((place, floatPlace, scale, offset) => {
    integers[place] = Math.max(-MOST_INT16, Math.min(MOST_INT16, Math.round(weights[floatPlace] * scale) + offset));
  });
  return encodeWeights({ shape: SHAPE, weights: new Uint8Array(integers.buffer) });
}

/** A smaller network is widened. What that adds is zero as a float too, with no rounding to take off. */
export function fromWeightsFile(file: Uint8Array): Float32Array {
  const network = decodeWeights(file);
  const widened = (bytes: Uint8Array): Int16Array =>
    new Int16Array(Uint8Array.from(widen({ ...network, weights: bytes })).buffer);
  const integers = widened(network.weights);
  const isFromFile = widened(new Uint8Array(network.weights.length).fill(1));
  const weights = new Float32Array(LAYOUT.WEIGHT_COUNT);
  forEachWeight((place, floatPlace, scale, offset) => {
    if (isFromFile[place]) weights[floatPlace] = (integers[place] - offset) / scale;
  });
  for (let at = LAYOUT.CONVOLUTION_BIASES; at < LAYOUT.LOOKAHEAD_LAYER; at++) weights[at] = Math.min(0, weights[at]);
  return weights;
}
