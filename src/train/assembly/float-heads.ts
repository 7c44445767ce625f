// The network's heads in float32, with their losses and gradients.
import { sumOfFloats } from "../../kernel/assembly/lanes";
import { BLOCK, UNCERTAINTY, VALUE } from "../../kernel/assembly/nnue/constants";
import { HEAD_AT, MOVE_COUNT_AT, POINT_BYTES, POINT_COUNT_AT, POINTS_AT } from "./encoding";
import { addScaled, addTo, backwardDense, dense, dot } from "./float-dense";
import { backwardRegions, forwardRegions } from "./float-regions";
import {
  FIRST,
  FIRST_HEAD_GROUP,
  FIRST_POINT,
  GRADIENT,
  home,
  IS_GROUP_TOUCHED,
  LOGIT_GRADIENTS,
  ODDS,
  POOLED,
  READER,
  SECOND,
  SECOND_POINT,
  TO_GRADIENT,
  WEIGHTS,
  WIDES,
} from "./memory-map";

const NARROWS = POOLED + 4 * HEAD_INPUTS;
const READER_COUNT = READER_BLOCKS * BLOCK;
const NO_FLOOR = -f32.MAX_VALUE;
/** Below this a move's probability counts as zero, which keeps denormal numbers out of the gradient. */
const LEAST_LOG_ODDS: f32 = -16;

/** The place of the position's head. */
let head = 0;
/** Of the moves that the policy has just weighed. */
let moveCount = 0;
let totalOdds: f32 = 0;

export function forwardHead(): void {
  head = 4 * (FIRST_HEAD + i32(load<u16>(home, HEAD_AT)) * HEAD_SIZE);
  moveCount = 0;
  forwardRegions(head + 4 * REGIONAL_LAYER);
  dense(home + POOLED, HEAD_INPUTS, head, home + WIDES, WIDE, 0);
  dense(home + WIDES, WIDE, head + 4 * NARROW_LAYER, home + NARROWS, NARROW, 0);
}

/** @inline */
function weightsOf(output: i32): i32 {
  return head + (OUTPUT_WEIGHTS + output * OUTPUT_INPUTS) * 4;
}

export function forwardOutput(output: i32): f32 {
  const bias = load<f32>(head + (OUTPUT_BIASES + output) * 4, WEIGHTS);
  return bias + dot(home + POOLED, WEIGHTS + weightsOf(output), OUTPUT_INPUTS);
}

/** @inline */
function movesOf(base: i32): i32 {
  return base + POINTS_AT + i32(load<u16>(base, POINT_COUNT_AT)) * POINT_BYTES;
}

/** Returns -ln of the probability of `move` among the moves that the kernel lists, or -1 if it is not one of them. */
export function forwardPolicy(move: i32): f32 {
  const base = home;
  dense(base + NARROWS, NARROW, head + 4 * POLICY_LAYER, base + READER, READER_COUNT, NO_FLOOR);
  const moves = movesOf(base);
  const count = i32(load<u16>(base, MOVE_COUNT_AT));
  const forFirst = registers(CHANNEL_QUADS);
  const forSecond = registers(CONVOLVED_QUADS);
  for (const quad of unrolled(CHANNEL_QUADS)) forFirst[quad] = v128.load(base, READER + 16 * quad);
  for (const quad of unrolled(CONVOLVED_QUADS)) forSecond[quad] = v128.load(base, READER + FIRST_POINT + 16 * quad);
  let highest = NO_FLOOR;
  let moveLogit = NO_FLOOR;
  for (let index = 0; index < count; index++) {
    const cell = i32(load<u16>(moves + 2 * index));
    let sum = f32x4.splat(0);
    for (const quad of unrolled(CHANNEL_QUADS)) {
      sum = addScaled(sum, v128.load(base + cell * FIRST_POINT, FIRST + 16 * quad), forFirst[quad]);
    }
    for (const quad of unrolled(CONVOLVED_QUADS)) {
      sum = addScaled(sum, v128.load(base + cell * SECOND_POINT, SECOND + 16 * quad), forSecond[quad]);
    }
    const logit = sumOfFloats(sum);
    store<f32>(base + 4 * index, logit, ODDS);
    if (logit > highest) highest = logit;
    if (cell === move) moveLogit = logit;
  }
  if (moveLogit === NO_FLOOR) return -1;
  moveCount = count;
  v128.store(base + 4 * count, f32x4.splat(NO_FLOOR), ODDS);
  let total = f32x4.splat(0);
  for (let at = base; at < base + 4 * count; at += 16) {
    const odds = exponential(f32x4.sub(v128.load(at, ODDS), f32x4.splat(highest)));
    v128.store(at, odds, ODDS);
    total = f32x4.add(total, odds);
  }
  totalOdds = sumOfFloats(total);
  return Mathf.log(totalOdds) + highest - moveLogit;
}

/** For x up to 0: the square, taken six times, of a short series for e^(x/64). @inline */
function exponential(x: v128): v128 {
  const least = f32x4.splat(LEAST_LOG_ODDS);
  const small = f32x4.mul(f32x4.pmax(x, least), f32x4.splat(f32(1) / 64));
  let power = addScaled(f32x4.splat(0.5), small, f32x4.splat(f32(1) / 6));
  power = addScaled(f32x4.splat(1), small, addScaled(f32x4.splat(1), small, power));
  for (let squarings = 0; squarings < 6; squarings++) power = f32x4.mul(power, power);
  return v128.and(power, f32x4.gt(x, least));
}

function backwardPolicy(move: i32, weight: f32): void {
  const base = home;
  const moves = movesOf(base);
  const perOdds = weight / totalOdds;
  const forFirst = registers(CHANNEL_QUADS);
  const forSecond = registers(CONVOLVED_QUADS);
  for (let index = 0, count = moveCount; index < count; index++) {
    const cell = i32(load<u16>(moves + 2 * index));
    const gradient = load<f32>(base + 4 * index, ODDS) * perOdds - (cell === move ? weight : 0);
    store<f32>(base + 4 * cell, gradient, LOGIT_GRADIENTS);
    const scale = f32x4.splat(gradient);
    for (const quad of unrolled(CHANNEL_QUADS)) {
      forFirst[quad] = addScaled(forFirst[quad], v128.load(base + cell * FIRST_POINT, FIRST + 16 * quad), scale);
    }
    for (const quad of unrolled(CONVOLVED_QUADS)) {
      forSecond[quad] = addScaled(forSecond[quad], v128.load(base + cell * SECOND_POINT, SECOND + 16 * quad), scale);
    }
  }
  const gradient = base + READER + TO_GRADIENT;
  for (const quad of unrolled(CHANNEL_QUADS)) v128.store(gradient, forFirst[quad], 16 * quad);
  for (const quad of unrolled(CONVOLVED_QUADS)) v128.store(gradient, forSecond[quad], FIRST_POINT + 16 * quad);
  backwardDense(base + NARROWS, NARROW, head + 4 * POLICY_LAYER, base + READER, READER_COUNT, NO_FLOOR);
}

function backwardOutput(output: i32, gradient: f32): void {
  const bias = home + GRADIENT + head + (OUTPUT_BIASES + output) * 4;
  const weights = weightsOf(output);
  const scale = f32x4.splat(gradient);
  store<f32>(bias, load<f32>(bias) + gradient);
  for (let at = 0; at < 4 * OUTPUT_INPUTS; at += 16) {
    addTo(home + GRADIENT + weights + at, f32x4.mul(v128.load(home + at, POOLED), scale));
    addTo(home + POOLED + TO_GRADIENT + at, f32x4.mul(v128.load(weights + at, WEIGHTS), scale));
  }
}

/** Takes the loss's gradient with respect to each output. */
export function backwardHeads(value: f32, uncertainty: f32, move: i32, policyWeight: f32): void {
  store<u8>(home + i32(load<u16>(home, HEAD_AT)), 1, IS_GROUP_TOUCHED + 1 + FIRST_HEAD_GROUP);
  memory.fill(home + POOLED + TO_GRADIENT, 0, TO_GRADIENT);
  memory.fill(home + LOGIT_GRADIENTS, 0, ODDS - LOGIT_GRADIENTS);
  if (moveCount > 0) backwardPolicy(move, policyWeight);
  backwardOutput(VALUE, value);
  backwardOutput(UNCERTAINTY, uncertainty);
  backwardDense(home + WIDES, WIDE, head + 4 * NARROW_LAYER, home + NARROWS, NARROW, 0);
  backwardDense(home + POOLED, HEAD_INPUTS, head, home + WIDES, WIDE, 0);
  backwardRegions(head + 4 * REGIONAL_LAYER);
}
