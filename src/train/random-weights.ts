import type { Random } from "../game/random.ts";
import {
  CHANNELS,
  CONVOLUTION_ROW,
  FIRST_HEAD,
  HEAD_SIZE,
  STONE_ROW,
  WEIGHT_COUNT,
} from "../kernel/assembly/network-shape.ts";
import { ROW_FACTORS } from "./factors.ts";

/** Weights to start training from. Lines of one shape start alike, and so do all the heads. */
export function randomWeights(random: Random): Float32Array {
  const noise = (length: number, size: number, mean = 0): Float32Array =>
    Float32Array.from({ length }, () => mean + size * (2 * random.fraction() - 1));
  const weights = new Float32Array(WEIGHT_COUNT);

  const shapeRows = new Map<string, Float32Array>();
  for (const [row, factors] of ROW_FACTORS.entries()) {
    for (const { name } of factors.filter((factor) => /^(own|other) shape/.test(factor.name))) {
      const values = shapeRows.get(name) ?? noise(CHANNELS, name.includes(" 0x") ? 0 : 0.25, 0.005);
      shapeRows.set(name, values);
      for (let channel = 0; channel < CHANNELS; channel++) weights[row * CHANNELS + channel] += values[channel];
    }
  }
  weights.set(noise(2 * CHANNELS, 0.3, 0.4), STONE_ROW * CHANNELS);
  weights.set(noise(CHANNELS, 0.8, 0.2), CONVOLUTION_ROW * CHANNELS);
  weights.set(noise(2 * CHANNELS, 0.2, 0.1), (CONVOLUTION_ROW + 1) * CHANNELS);
  const head = noise(HEAD_SIZE, 0.15);
  for (let at = FIRST_HEAD; at < WEIGHT_COUNT; at += HEAD_SIZE) weights.set(head, at);
  return weights;
}
