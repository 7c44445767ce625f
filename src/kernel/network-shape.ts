// The one description of the network. The kernel, the trainer, the quantiser and the weights file all follow it.
import {
  BLOCK,
  CONVOLUTION_SHIFT,
  FEATURE_ROWS,
  HEAD_COUNT,
  HEAD_SHIFT,
  HEAD_WEIGHT_SHIFT,
  LOOKAHEAD_ROWS,
  OUTPUTS,
  UNIT,
} from "./assembly/nnue/constants.ts";

export interface NetworkShape {
  /** Of the first layer; a multiple of 16. */
  readonly channels: number;
  /** How many of them feed the convolution: a multiple of 16, and all or at most half. The rest are plain. */
  readonly convolved: number;
  /** The head's two dense layers; multiples of 32. */
  readonly wide: number;
  readonly narrow: number;
  /** The units that read each region of the board; a multiple of 32. */
  readonly regional: number;
  /** The units that read each forcing point and its follow-ups; a multiple of 16. */
  readonly lookahead: number;
}

/** To try another, change this and build again. Weights of a smaller shape are widened as they load. */
export const SHAPE: NetworkShape = { channels: 32, convolved: 16, wide: 64, narrow: 32, regional: 32, lookahead: 32 };

/** Keeps every head aligned to a vector. */
const OUTPUT_BIAS_ROOM = 16;

/** The sizes and places that follow from a shape, counted in weights. The build gives them to the wasm compiler. */
export function layoutOf({ channels, convolved, wide, narrow, regional, lookahead }: NetworkShape) {
  const taps = channels > convolved ? 4 : 3;
  const convolution = FEATURE_ROWS * channels;
  const lookaheadLayer = convolution + (taps + 1) * convolved;
  const firstHead = lookaheadLayer + LOOKAHEAD_ROWS * lookahead;
  const headInputs = channels + 2 * convolved + 2 * regional + lookahead;
  const readerBlocks = Math.ceil((channels + convolved) / BLOCK);
  const narrowLayer = (headInputs + 1) * wide;
  const policyLayer = narrowLayer + (wide + 1) * narrow;
  const regionalLayer = policyLayer + (narrow + 1) * readerBlocks * BLOCK;
  const outputWeights = regionalLayer + convolved * regional;
  const outputBiases = outputWeights + OUTPUTS * (headInputs + narrow);
  const headSize = outputBiases + OUTPUT_BIAS_ROOM;
  return {
    CHANNELS: channels,
    CONVOLVED: convolved,
    WIDE: wide,
    NARROW: narrow,
    REGIONAL: regional,
    LOOKAHEAD: lookahead,
    TAPS: taps,
    HEAD_INPUTS: headInputs,
    OUTPUT_INPUTS: headInputs + narrow,
    READER_BLOCKS: readerBlocks,
    CHANNEL_OCTETS: channels / 8,
    CONVOLVED_OCTETS: convolved / 8,
    LOOKAHEAD_OCTETS: lookahead / 8,
    CHANNEL_QUADS: channels / 4,
    CONVOLVED_QUADS: convolved / 4,
    CHANNEL_PAIRS: channels / 16,
    CONVOLVED_PAIRS: convolved / 16,
    LOOKAHEAD_PAIRS: lookahead / 16,
    CONVOLUTION: convolution,
    CONVOLUTION_BIASES: convolution + taps * convolved,
    LOOKAHEAD_LAYER: lookaheadLayer,
    FIRST_HEAD: firstHead,
    NARROW_LAYER: narrowLayer,
    POLICY_LAYER: policyLayer,
    REGIONAL_LAYER: regionalLayer,
    OUTPUT_WEIGHTS: outputWeights,
    OUTPUT_BIASES: outputBiases,
    HEAD_SIZE: headSize,
    WEIGHT_COUNT: firstHead + HEAD_COUNT * headSize,
  } as const;
}

export type Layout = ReturnType<typeof layoutOf>;
export const LAYOUT: Layout = layoutOf(SHAPE);

/** A matrix of weights. Its rows and columns come in runs, each of which a larger shape lengthens at its end. */
export interface Tensor {
  readonly name:
    | "features"
    | "taps"
    | "biases"
    | "lookahead"
    | "wide"
    | "narrow"
    | "policy"
    | "regional"
    | "outputs"
    | "output biases";
  readonly rows: readonly number[];
  readonly columns: readonly number[];
  /** Of a dense layer, if it has one. */
  readonly biasRow?: number;
  /** The int16 value of a weight of 1. */
  readonly scale: number;
  /** A weight's place among the kernel's. */
  readonly placeOf: (row: number, column: number) => number;
  /** Its place among the trainer's, which differs only in a dense layer. */
  readonly floatPlaceOf: (row: number, column: number) => number;
}

/** Every weight, in the same order of tensors for every shape. */
export function tensorsOf(shape: NetworkShape): Tensor[] {
  const { channels, convolved, wide, narrow, regional, lookahead } = shape;
  const layout = layoutOf(shape);
  const pooled = [channels, convolved, convolved, regional, regional, lookahead];
  const headScale = 1 << HEAD_WEIGHT_SHIFT;
  const heads = Array.from({ length: HEAD_COUNT }, (_, head) => layout.FIRST_HEAD + head * layout.HEAD_SIZE);
  return [
    matrix("features", 0, [FEATURE_ROWS], [channels], UNIT),
    matrix("taps", layout.CONVOLUTION, [layout.TAPS], [convolved], 1 << CONVOLUTION_SHIFT),
    matrix("biases", layout.CONVOLUTION_BIASES, [1], [convolved], UNIT << CONVOLUTION_SHIFT),
    matrix("lookahead", layout.LOOKAHEAD_LAYER, [LOOKAHEAD_ROWS], [lookahead], 1 << HEAD_SHIFT),
    ...heads.flatMap((head) => [
      denseLayer("wide", head, pooled, [wide]),
      denseLayer("narrow", head + layout.NARROW_LAYER, [wide], [narrow]),
      denseLayer("policy", head + layout.POLICY_LAYER, [narrow], [channels, convolved]),
      denseLayer("regional", head + layout.REGIONAL_LAYER, [convolved], [regional], { hasBiases: false }),
      matrix("outputs", head + layout.OUTPUT_WEIGHTS, [OUTPUTS], [...pooled, narrow], headScale),
      matrix("output biases", head + layout.OUTPUT_BIASES, [1], [OUTPUTS], headScale),
    ]),
  ];
}

export function lengthOf(runs: readonly number[]): number {
  return runs.reduce((sum, run) => sum + run, 0);
}

function matrix(name: Tensor["name"], start: number, rows: number[], columns: number[], scale: number): Tensor {
  const width = lengthOf(columns);
  const placeOf = (row: number, column: number): number => start + row * width + column;
  return { name, rows, columns, scale, placeOf, floatPlaceOf: placeOf };
}

/** The kernel multiplies two inputs at once, so it wants their weights side by side. The biases are the last row. */
function denseLayer(
  name: Tensor["name"],
  start: number,
  inputs: number[],
  columns: number[],
  { hasBiases = true } = {},
): Tensor {
  const rows = hasBiases ? [...inputs, 1] : inputs;
  const height = lengthOf(rows);
  const biasRow = hasBiases ? height - 1 : undefined;
  const blockOf = (column: number): number => start + Math.floor(column / BLOCK) * height * BLOCK;
  const floatPlaceOf = (row: number, column: number): number => blockOf(column) + row * BLOCK + (column % BLOCK);
  const placeOf = (row: number, column: number): number =>
    row === biasRow
      ? floatPlaceOf(row, column)
      : blockOf(column) + (row & ~1) * BLOCK + 2 * (column % BLOCK) + (row & 1);
  return { name, rows, columns, biasRow, scale: 1 << HEAD_WEIGHT_SHIFT, placeOf, floatPlaceOf };
}
