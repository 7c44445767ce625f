// AdamW over the factors from which the weights are summed, along the preconditioner's axes. It visits only those that
// the batch has touched.
import { addScaled, addTo } from "./float-dense";
import {
  FACTOR_BYTES,
  FACTOR_GRADIENT,
  FACTOR_VALUES,
  FACTORS,
  FIRST_HEAD_GROUP,
  FIRST_HOME,
  GRADIENT,
  GROUP_BYTES,
  GROUP_COUNT,
  GROUPS,
  HOME_BYTES,
  home,
  IS_FACTOR_TOUCHED,
  IS_GROUP_TOUCHED,
  MAX_FACTORS,
  MOMENTUM,
  STARTING_WEIGHTS,
  TAPS_GROUP,
  VARIANCE,
  WAS_GROUP_TOUCHED,
  WEIGHTS,
} from "./memory-map";
import { observeHead, observeRow, rotateHead, rotateRow } from "./preconditioner";

const MOMENTUM_KEPT: f32 = 0.9;
const VARIANCE_KEPT: f32 = 0.995;
/** Damps the steps of a line that is seen once in many batches. */
const EPSILON: f32 = 2e-7;
/** Keeps the averages of an idle channel from decaying into denormal numbers, which are very slow. */
const TRICKLE: f32 = 1e-15;
/** A group that no batch touches still follows its shared factors, once in this many steps. */
const STEPS_BETWEEN_SUMS = 16;
/** The rows' axes are found from one factor in this many of the first thread's. */
const ROWS_PER_OBSERVED = 8;
/** Every length is a multiple of four vectors. */
const STRIDE = 64;

/** @inline */
function placeOf(factor: i32): i32 {
  return load<i32>(factor * FACTOR_BYTES, FACTORS);
}

/** @inline */
function endOf(factor: i32): i32 {
  return placeOf(factor) + load<i32>(factor * FACTOR_BYTES, FACTORS + 4);
}

/** @inline */
function firstFactorOf(group: i32): i32 {
  return load<i32>(group * GROUP_BYTES, GROUPS + 12);
}

function sumGroup(group: i32): void {
  const entry = group * GROUP_BYTES;
  const start = load<i32>(entry, GROUPS);
  const end = entry + 4 * load<i32>(entry, GROUPS + 8);
  const sums = registers(4);
  for (let at = 0, length = load<i32>(entry, GROUPS + 4); at < length; at += STRIDE) {
    for (const quad of unrolled(4)) sums[quad] = v128.load(start + at, STARTING_WEIGHTS + 16 * quad);
    for (let next = entry; next < end; next += 4) {
      const from = placeOf(load<i32>(next, GROUPS + 12)) + at;
      for (const quad of unrolled(4)) sums[quad] = f32x4.add(sums[quad], v128.load(from, FACTOR_VALUES + 16 * quad));
    }
    for (const quad of unrolled(4)) v128.store(start + at, sums[quad], WEIGHTS + 16 * quad);
  }
}

export function sumWeights(): void {
  for (let group = 0; group < GROUP_COUNT; group++) sumGroup(group);
}

function shareGradient(group: i32): void {
  const base = home;
  const entry = group * GROUP_BYTES;
  const start = base + load<i32>(entry, GROUPS);
  const end = entry + 4 * load<i32>(entry, GROUPS + 8);
  const slopes = registers(4);
  for (let at = 0, length = load<i32>(entry, GROUPS + 4); at < length; at += STRIDE) {
    for (const quad of unrolled(4)) {
      slopes[quad] = v128.load(start + at, GRADIENT + 16 * quad);
      v128.store(start + at, f32x4.splat(0), GRADIENT + 16 * quad);
    }
    for (let next = entry; next < end; next += 4) {
      const factor = load<i32>(next, GROUPS + 12);
      const to = base + placeOf(factor) + at;
      store<u8>(base + factor, 1, IS_FACTOR_TOUCHED);
      for (const quad of unrolled(4)) {
        v128.store(
          to,
          f32x4.add(v128.load(to, FACTOR_GRADIENT + 16 * quad), slopes[quad]),
          FACTOR_GRADIENT + 16 * quad,
        );
      }
    }
  }
}

// A step has three phases. Every thread finishes one before any starts the next.

/** Passes this thread's gradient on to its factors, and clears it. */
export function shareGradients(): void {
  memory.fill(home + IS_FACTOR_TOUCHED, 0, MAX_FACTORS);
  memory.copy(home + WAS_GROUP_TOUCHED, home + IS_GROUP_TOUCHED + 1, GROUP_COUNT);
  memory.fill(home + IS_GROUP_TOUCHED, 0, 1 + GROUP_COUNT);
  for (let group = 0; group < GROUP_COUNT; group++) {
    if (load<u8>(home + group, WAS_GROUP_TOUCHED) !== 0) shareGradient(group);
  }
}

/** Moves this thread's part of the factors against all threads' gradients. */
export function moveFactors(thread: i32, threads: i32, batchSize: i32, learningRate: f32): void {
  // The factors are in the order of their groups, and the first of the heads' is the one that they all share.
  const endOfRows = firstFactorOf(TAPS_GROUP);
  const firstOfHeads = firstFactorOf(FIRST_HEAD_GROUP);
  for (let factor = thread; factor < MAX_FACTORS; factor += threads) {
    if (!gatherGradient(factor, threads)) continue;
    const gradient = home + FACTOR_GRADIENT + placeOf(factor);
    if (factor < endOfRows) {
      if (factor % (ROWS_PER_OBSERVED * threads) === 0) observeRow(gradient);
      rotateRow(gradient, false);
      turnGradientIntoStep(factor, batchSize);
      rotateRow(gradient, true);
    } else if (factor >= firstOfHeads) {
      if (factor === firstOfHeads) observeHead(gradient);
      rotateHead(gradient, false);
      turnGradientIntoStep(factor, batchSize);
      rotateHead(gradient, true);
    } else turnGradientIntoStep(factor, batchSize);
    takeStep(factor, learningRate);
  }
}

/** Adam. Warm-up stands in for its bias correction. */
function turnGradientIntoStep(factor: i32, batchSize: i32): void {
  const base = home;
  const perSample = f32x4.splat(f32(1) / f32(batchSize));
  const trickle = f32x4.splat(TRICKLE);
  const epsilon = f32x4.splat(EPSILON);
  const momentumGain = f32x4.splat(f32(1) - MOMENTUM_KEPT);
  const varianceGain = f32x4.splat(f32(1) - VARIANCE_KEPT);
  for (let at = placeOf(factor), end = endOf(factor); at < end; at += 16) {
    const gradient = addScaled(trickle, v128.load(base + at, FACTOR_GRADIENT), perSample);
    const momentum = towards(v128.load(at, MOMENTUM), gradient, momentumGain);
    const variance = towards(v128.load(at, VARIANCE), f32x4.mul(gradient, gradient), varianceGain);
    v128.store(at, momentum, MOMENTUM);
    v128.store(at, variance, VARIANCE);
    v128.store(base + at, f32x4.div(momentum, f32x4.add(f32x4.sqrt(variance), epsilon)), FACTOR_GRADIENT);
  }
}

/** The step lies in the gradient's place, which is cleared. */
function takeStep(factor: i32, learningRate: f32): void {
  const base = home;
  const rate = learningRate * load<f32>(factor * FACTOR_BYTES, FACTORS + 8);
  const kept = f32x4.splat(f32(1) - rate * load<f32>(factor * FACTOR_BYTES, FACTORS + 12));
  const descent = f32x4.splat(-rate);
  for (let at = placeOf(factor), end = endOf(factor); at < end; at += 16) {
    const value = f32x4.mul(v128.load(at, FACTOR_VALUES), kept);
    v128.store(at, addScaled(value, v128.load(base + at, FACTOR_GRADIENT), descent), FACTOR_VALUES);
    v128.store(base + at, f32x4.splat(0), FACTOR_GRADIENT);
  }
}

/** Moves the other threads' gradients of a factor to this one's home. Returns whether any thread had one. */
function gatherGradient(factor: i32, threads: i32): bool {
  let isTouched = false;
  for (let other = FIRST_HOME; other < FIRST_HOME + threads * HOME_BYTES; other += HOME_BYTES) {
    if (load<u8>(other + factor, IS_FACTOR_TOUCHED) === 0) continue;
    isTouched = true;
    if (other === home) continue;
    for (let at = placeOf(factor), end = endOf(factor); at < end; at += 16) {
      addTo(home + FACTOR_GRADIENT + at, v128.load(other + at, FACTOR_GRADIENT));
      v128.store(other + at, f32x4.splat(0), FACTOR_GRADIENT);
    }
  }
  return isTouched;
}

/** Makes this thread's part of the weights anew, where the batch has touched them. */
export function sumTouched(thread: i32, threads: i32, batch: i32): void {
  for (let group = thread; group < GROUP_COUNT; group += threads) {
    let isDue = (group + batch) % STEPS_BETWEEN_SUMS === 0;
    for (let other = FIRST_HOME; !isDue && other < FIRST_HOME + threads * HOME_BYTES; other += HOME_BYTES) {
      isDue = load<u8>(other + group, WAS_GROUP_TOUCHED) !== 0;
    }
    if (isDue) sumGroup(group);
  }
}

/** @inline */
function towards(average: v128, latest: v128, gain: v128): v128 {
  return addScaled(average, f32x4.sub(latest, average), gain);
}
