import type { Random } from "../../game/random.ts";
import {
  CENTRE_TAP,
  FOLLOW_UP_ROW,
  PLAIN_TAP,
  SIDE_ROWS,
  STONE_ROW,
  VARIANTS,
} from "../../kernel/assembly/nnue/constants.ts";
import { LAYOUT, lengthOf, SHAPE, tensorsOf } from "../../kernel/network-shape.ts";
import { decodeWeights, placesWithin } from "../../kernel/weights.ts";
import { listGroups } from "./factors.ts";
import { fromWeightsFile } from "./quantise.ts";

/** Lines of one shape start alike, and so do all the heads. */
export function randomWeights(random: Random): Float32Array {
  const { CHANNELS, CONVOLVED, CONVOLUTION, FIRST_HEAD, HEAD_INPUTS, HEAD_SIZE, TAPS, WEIGHT_COUNT } = LAYOUT;
  const { LOOKAHEAD, LOOKAHEAD_LAYER } = LAYOUT;
  const noise = (length: number, size: number, mean = 0): Float32Array =>
    Float32Array.from({ length }, () => mean + size * (2 * random.fraction() - 1));
  const weights = new Float32Array(WEIGHT_COUNT);

  const shapeRows = new Map<string, Float32Array>();
  for (const [row, { factors }] of listGroups().entries()) {
    for (const { name } of factors.filter((factor) => /^(own|other) shape/.test(factor.name))) {
      const values = shapeRows.get(name) ?? noise(CHANNELS, name.includes(" 0x") ? 0 : 0.25, 0.005);
      shapeRows.set(name, values);
      for (let channel = 0; channel < CHANNELS; channel++) weights[row * CHANNELS + channel] += values[channel];
    }
  }
  weights.set(noise(2 * CHANNELS, 0.3, 0.4), STONE_ROW * CHANNELS);
  for (let tap = 0; tap < TAPS; tap++) {
    const isCentral = tap === CENTRE_TAP || tap === PLAIN_TAP;
    weights.set(isCentral ? noise(CONVOLVED, 0.8, 0.2) : noise(CONVOLVED, 0.2, 0.1), CONVOLUTION + tap * CONVOLVED);
  }
  // Every variant starts alike. A follow-up starts at nothing, as most are too rare to unlearn their noise.
  const forcing = [0, 1].map(() => noise(FOLLOW_UP_ROW * LOOKAHEAD, 0.3, 0.1));
  for (let side = 0; side < 2 * VARIANTS; side++) {
    weights.set(forcing[side % 2], LOOKAHEAD_LAYER + side * SIDE_ROWS * LOOKAHEAD);
  }
  const head = noise(HEAD_SIZE, 1 / Math.sqrt(HEAD_INPUTS));
  for (let at = FIRST_HEAD; at < WEIGHT_COUNT; at += HEAD_SIZE) weights.set(head, at);
  return weights;
}

/**
 * The file's network in today's shape. A channel or a unit that it lacks gets random inputs, or it could never learn,
 * and no outputs, so that the values stay the same.
 */
export function grownWeights(file: Uint8Array, random: Random): Float32Array {
  const weights = fromWeightsFile(file);
  const noise = randomWeights(random);
  const smaller = tensorsOf(decodeWeights(file).shape);
  for (const [index, { name, rows, columns, floatPlaceOf }] of tensorsOf(SHAPE).entries()) {
    if (!["features", "taps", "lookahead", "wide", "narrow", "regional"].includes(name)) continue;
    const known = new Set(placesWithin(columns, smaller[index].columns));
    for (let column = 0; column < lengthOf(columns); column++) {
      if (known.has(column)) continue;
      for (let row = lengthOf(rows) - 1; row >= 0; row--)
        weights[floatPlaceOf(row, column)] = noise[floatPlaceOf(row, column)];
    }
  }
  return weights;
}
