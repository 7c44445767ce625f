// AdamW over the factors from which the weights are summed.
import { addScaled } from "./float-dense";
import { FACTORS_PER_ROW, MAX_FACTORS, WEIGHT_ROWS } from "./sizes";

/** Sixteen float32 channels. */
export const ROW_BYTES = 64;

export const WEIGHTS = i32(memory.data(WEIGHT_ROWS * ROW_BYTES, 64));
export const GRADIENT = i32(memory.data(WEIGHT_ROWS * ROW_BYTES, 64));
export const STARTING_WEIGHTS = i32(memory.data(WEIGHT_ROWS * ROW_BYTES, 64));
export const FACTORS_OF_ROWS = i32(memory.data(WEIGHT_ROWS * FACTORS_PER_ROW * 4, 4));
/** For each factor, two float32: its share of the learning rate, and its weight decay. */
export const FACTOR_SETTINGS = i32(memory.data(MAX_FACTORS * 8, 8));

const FACTORS = i32(memory.data(MAX_FACTORS * ROW_BYTES, 64));
const FACTOR_GRADIENT = i32(memory.data(MAX_FACTORS * ROW_BYTES, 64));
const MOMENTUM = i32(memory.data(MAX_FACTORS * ROW_BYTES, 64));
const VARIANCE = i32(memory.data(MAX_FACTORS * ROW_BYTES, 64));

const MOMENTUM_KEPT: f32 = 0.9;
const VARIANCE_KEPT: f32 = 0.995;
/** Large for Adam, so that a line seen once in many batches is not given a full step for it. */
const EPSILON: f32 = 2e-6;
/** Keeps the averages of an unseen line from decaying into denormal numbers, which are very slow. */
const TRICKLE: f32 = 1e-15;

/** @inline */
function factorOf(row: i32, index: i32): i32 {
  return load<i32>((row * FACTORS_PER_ROW + index) << 2, FACTORS_OF_ROWS) * ROW_BYTES;
}

/** @inline */
export function addTo(at: i32, vector: v128): void {
  v128.store(at, f32x4.add(v128.load(at), vector));
}

/** @inline */
function addRowTo(at: i32, part0: v128, part1: v128, part2: v128, part3: v128): void {
  v128.store(at, f32x4.add(v128.load(at), part0));
  v128.store(at, f32x4.add(v128.load(at, 16), part1), 16);
  v128.store(at, f32x4.add(v128.load(at, 32), part2), 32);
  v128.store(at, f32x4.add(v128.load(at, 48), part3), 48);
}

export function sumWeights(): void {
  for (let row = 0; row < WEIGHT_ROWS; row++) {
    const at = row * ROW_BYTES;
    let part0 = v128.load(at, STARTING_WEIGHTS);
    let part1 = v128.load(at, STARTING_WEIGHTS + 16);
    let part2 = v128.load(at, STARTING_WEIGHTS + 32);
    let part3 = v128.load(at, STARTING_WEIGHTS + 48);
    for (let index = 0; index < FACTORS_PER_ROW && factorOf(row, index) !== 0; index++) {
      const factor = factorOf(row, index);
      part0 = f32x4.add(part0, v128.load(factor, FACTORS));
      part1 = f32x4.add(part1, v128.load(factor, FACTORS + 16));
      part2 = f32x4.add(part2, v128.load(factor, FACTORS + 32));
      part3 = f32x4.add(part3, v128.load(factor, FACTORS + 48));
    }
    v128.store(at, part0, WEIGHTS);
    v128.store(at, part1, WEIGHTS + 16);
    v128.store(at, part2, WEIGHTS + 32);
    v128.store(at, part3, WEIGHTS + 48);
  }
}

function shareGradient(): void {
  for (let row = 0; row < WEIGHT_ROWS; row++) {
    const part0 = v128.load(row * ROW_BYTES, GRADIENT);
    const part1 = v128.load(row * ROW_BYTES, GRADIENT + 16);
    const part2 = v128.load(row * ROW_BYTES, GRADIENT + 32);
    const part3 = v128.load(row * ROW_BYTES, GRADIENT + 48);
    if (!v128.any_true(v128.or(v128.or(part0, part1), v128.or(part2, part3)))) continue;
    for (let index = 0; index < FACTORS_PER_ROW && factorOf(row, index) !== 0; index++) {
      addRowTo(FACTOR_GRADIENT + factorOf(row, index), part0, part1, part2, part3);
    }
  }
  memory.fill(GRADIENT, 0, WEIGHT_ROWS * ROW_BYTES);
}

/** Takes one step against the gradient of a batch, and clears it. Warm-up stands in for Adam's bias correction. */
export function step(factorCount: i32, batchSize: i32, learningRate: f32): void {
  shareGradient();
  const perSample = f32x4.splat(f32(1) / f32(batchSize));
  for (let factor = 0; factor < factorCount; factor++) {
    const rate = learningRate * load<f32>(factor * 8, FACTOR_SETTINGS);
    const kept = f32x4.splat(f32(1) - rate * load<f32>(factor * 8, FACTOR_SETTINGS + 4));
    for (let at = factor * ROW_BYTES; at < (factor + 1) * ROW_BYTES; at += 16) {
      const gradient = addScaled(f32x4.splat(TRICKLE), v128.load(at, FACTOR_GRADIENT), perSample);
      const momentum = average(v128.load(at, MOMENTUM), gradient, MOMENTUM_KEPT);
      const variance = average(v128.load(at, VARIANCE), f32x4.mul(gradient, gradient), VARIANCE_KEPT);
      const change = f32x4.div(momentum, f32x4.add(f32x4.sqrt(variance), f32x4.splat(EPSILON)));
      v128.store(at, f32x4.splat(0), FACTOR_GRADIENT);
      v128.store(at, momentum, MOMENTUM);
      v128.store(at, variance, VARIANCE);
      v128.store(at, addScaled(f32x4.mul(v128.load(at, FACTORS), kept), change, f32x4.splat(-rate)), FACTORS);
    }
  }
  sumWeights();
}

/** @inline */
function average(old: v128, latest: v128, kept: f32): v128 {
  return addScaled(f32x4.mul(old, f32x4.splat(kept)), latest, f32x4.splat(f32(1) - kept));
}
