// The network's heads in float32, with their losses and gradients.
import { listCandidates } from "../../kernel/assembly/candidates";
import { headNumberOf } from "../../kernel/assembly/features";
import { CELL_COUNT, cellIn, LIST_BYTES } from "../../kernel/assembly/grid";
import { sumOfFloats } from "../../kernel/assembly/lanes";
import {
  BLOCK,
  DOUBT,
  HEAD_INPUTS,
  HEAD_ROW,
  HEAD_SIZE,
  NARROW_LAYER,
  POLICY_LAYER,
  VALUE,
  VERDICT_BIASES,
  VERDICT_INPUTS,
  VERDICT_WEIGHTS,
  WIDE,
  WIDE_BLOCK_SIZE,
  WIDE_LAYER,
} from "../../kernel/assembly/network-shape";
import { statusOf } from "../../kernel/assembly/status";
import { addScaled, dense, dot, rectify } from "./float-dense";
import { FIRST, LOGIT_GRADIENTS, POOLED, POOLED_GRADIENT, READER, SECOND } from "./float-layers";
import { addTo, GRADIENT, ROW_BYTES, WEIGHTS } from "./optimiser";

const BLOCK_BYTES = BLOCK * 4;
const WIDES = i32(memory.data(WIDE * 4, 16));
const WIDES_GRADIENT = i32(memory.data(WIDE * 4, 16));
const NARROWS = POOLED + HEAD_INPUTS * 4;
const NARROWS_GRADIENT = POOLED_GRADIENT + HEAD_INPUTS * 4;
const READER_GRADIENT = i32(memory.data(128, 16));
const MOVES = i32(memory.data(LIST_BYTES, 16));
const ODDS = i32(memory.data(LIST_BYTES, 16));
/** Below this a move's probability counts as zero, which spares most of the board an exponential. */
const LEAST_LOG_ODDS: f32 = -16;

let head = 0;
let moveCount = 0;
let totalOdds: f32 = 0;

export function forwardHead(viewer: i32): void {
  head = HEAD_ROW * ROW_BYTES + headNumberOf(viewer) * HEAD_SIZE * 4;
  const weights = WEIGHTS + head;
  for (let block = 0; block < 2; block++) {
    dense(POOLED, HEAD_INPUTS, weights + (WIDE_LAYER + block * WIDE_BLOCK_SIZE) * 4, WIDES + block * BLOCK_BYTES);
    rectify(WIDES + block * BLOCK_BYTES);
  }
  dense(WIDES, WIDE, weights + NARROW_LAYER * 4, NARROWS);
  rectify(NARROWS);
}

/** @inline */
function weightsOf(verdict: i32): i32 {
  return head + (VERDICT_WEIGHTS + verdict * VERDICT_INPUTS) * 4;
}

export function forwardVerdict(verdict: i32): f32 {
  const bias = load<f32>(WEIGHTS + head + (VERDICT_BIASES + verdict) * 4);
  return bias + dot(POOLED, WEIGHTS + weightsOf(verdict), VERDICT_INPUTS);
}

/** @inline */
function readHalf(point: i32, reader: i32): v128 {
  const low = addScaled(f32x4.mul(v128.load(point), v128.load(reader)), v128.load(point, 16), v128.load(reader, 16));
  const high = f32x4.mul(v128.load(point, 32), v128.load(reader, 32));
  return f32x4.add(low, addScaled(high, v128.load(point, 48), v128.load(reader, 48)));
}

/** Returns -ln of the probability of `move` among the moves that the kernel lists, or -1 if it is not one of them. */
export function forwardPolicy(viewer: i32, move: i32): f32 {
  dense(NARROWS, BLOCK, WEIGHTS + head + POLICY_LAYER * 4, READER);
  const count = listCandidates(viewer, statusOf(viewer), true, MOVES);
  let highest = -f32.MAX_VALUE;
  let moveLogit = -f32.MAX_VALUE;
  for (let index = 0; index < count; index++) {
    const point = cellIn(MOVES, index) * ROW_BYTES;
    const logit = sumOfFloats(f32x4.add(readHalf(FIRST + point, READER), readHalf(SECOND + point, READER + ROW_BYTES)));
    store<f32>(index << 2, logit, ODDS);
    if (logit > highest) highest = logit;
    if (cellIn(MOVES, index) === move) moveLogit = logit;
  }
  moveCount = 0;
  if (moveLogit === -f32.MAX_VALUE) return -1;
  moveCount = count;
  store<v128>(count << 2, f32x4.splat(-f32.MAX_VALUE), ODDS);
  let total = f32x4.splat(0);
  for (let at = 0; at < count << 2; at += 16) {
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

/** @inline */
function addVector(target: i32, source: i32, bytes: i32, scale: f32): void {
  for (let at = 0; at < bytes; at += 16) addTo(target + at, f32x4.mul(v128.load(source + at), f32x4.splat(scale)));
}

/** The backward pass of `dense`; `layer` is the place of its weights. Adds to the input's gradient. */
function backwardDense(input: i32, inputCount: i32, layer: i32, outputGradient: i32, inputGradient: i32): void {
  for (let at = 0; at < inputCount * 4; at += 4) {
    const value = load<f32>(input + at);
    // A zero input has just been through a ReLU, so neither gradient can matter.
    if (value === 0) continue;
    addVector(GRADIENT + layer + at * 32, outputGradient, 128, value);
    store<f32>(
      inputGradient + at,
      load<f32>(inputGradient + at) + dot(WEIGHTS + layer + at * 32, outputGradient, BLOCK),
    );
  }
  addVector(GRADIENT + layer + inputCount * BLOCK_BYTES, outputGradient, 128, 1);
}

function backwardPolicy(move: i32, weight: f32): void {
  memory.fill(LOGIT_GRADIENTS, 0, CELL_COUNT * 4);
  if (weight === 0 || moveCount === 0) return;
  const perOdds = weight / totalOdds;
  for (let index = 0; index < moveCount; index++) {
    store<f32>(cellIn(MOVES, index) << 2, load<f32>(index << 2, ODDS) * perOdds, LOGIT_GRADIENTS);
  }
  store<f32>(move << 2, load<f32>(move << 2, LOGIT_GRADIENTS) - weight, LOGIT_GRADIENTS);
  for (let part = 0; part < ROW_BYTES; part += 16) {
    let first = f32x4.splat(0);
    let second = first;
    for (let index = 0; index < moveCount; index++) {
      const cell = cellIn(MOVES, index);
      const gradient = v128.load32_splat(cell << 2, LOGIT_GRADIENTS);
      first = addScaled(first, v128.load(cell * ROW_BYTES + part, FIRST), gradient);
      second = addScaled(second, v128.load(cell * ROW_BYTES + part, SECOND), gradient);
    }
    v128.store(part, first, READER_GRADIENT);
    v128.store(part, second, READER_GRADIENT + ROW_BYTES);
  }
  backwardDense(NARROWS, BLOCK, head + POLICY_LAYER * 4, READER_GRADIENT, NARROWS_GRADIENT);
}

/** The backward pass of `rectify`. */
function dropIdle(values: i32, gradient: i32, count: i32): void {
  for (let at = 0; at < count * 4; at += 16) {
    v128.store(gradient + at, v128.and(v128.load(gradient + at), f32x4.gt(v128.load(values + at), f32x4.splat(0))));
  }
}

function backwardVerdict(verdict: i32, gradient: f32): void {
  const bias = GRADIENT + head + (VERDICT_BIASES + verdict) * 4;
  store<f32>(bias, load<f32>(bias) + gradient);
  addVector(GRADIENT + weightsOf(verdict), POOLED, VERDICT_INPUTS * 4, gradient);
  addVector(POOLED_GRADIENT, WEIGHTS + weightsOf(verdict), VERDICT_INPUTS * 4, gradient);
}

/** Takes the loss's gradient with respect to each verdict. */
export function backwardHeads(value: f32, doubt: f32, move: i32, policyWeight: f32): void {
  memory.fill(WIDES_GRADIENT, 0, WIDE * 4);
  memory.fill(POOLED_GRADIENT, 0, VERDICT_INPUTS * 4);
  backwardPolicy(move, policyWeight);
  backwardVerdict(VALUE, value);
  backwardVerdict(DOUBT, doubt);
  dropIdle(NARROWS, NARROWS_GRADIENT, BLOCK);
  backwardDense(WIDES, WIDE, head + NARROW_LAYER * 4, NARROWS_GRADIENT, WIDES_GRADIENT);
  dropIdle(WIDES, WIDES_GRADIENT, WIDE);
  for (let block = 0; block < 2; block++) {
    const layer = head + (WIDE_LAYER + block * WIDE_BLOCK_SIZE) * 4;
    backwardDense(POOLED, HEAD_INPUTS, layer, WIDES_GRADIENT + block * BLOCK_BYTES, POOLED_GRADIENT);
  }
}
