import {
  BIAS_ROW,
  CHANNELS,
  CONVOLUTION_ROW,
  DOUBT,
  MAX_CONVOLUTION_GAIN,
  MIN_BIAS,
  VALUE,
  WEIGHT_COUNT,
} from "../kernel/assembly/network-shape.ts";
import { codeOfRule } from "../kernel/cells.ts";
import { FACTORS_PER_ROW, MAX_FACTORS, WEIGHT_ROWS } from "./assembly/sizes.ts";
import { ROW_FACTORS } from "./factors.ts";
import { CONVOLUTION_STEPS } from "./quantise.ts";
import type { Sample } from "./samples.ts";

type Address = "WEIGHTS" | "GRADIENT" | "STARTING_WEIGHTS" | "FACTORS_OF_ROWS" | "FACTOR_SETTINGS";

interface TrainerExports extends Record<Address, WebAssembly.Global> {
  readonly memory: WebAssembly.Memory;
  clearBoard(width: number, height: number, rule: number): void;
  setStone(cell: number, content: number): void;
  /** Runs the network for `colour`, to move. */
  forward(colour: number): void;
  /** After `forward`: one of the verdicts. */
  forwardVerdict(verdict: number): number;
  /** After `forward`: -ln of the probability of a move, or -1 if the kernel would not list it. */
  forwardPolicy(colour: number, cell: number): number;
  /** Adds the last forward pass to the gradient, given the gradients of its verdicts. */
  backward(value: number, doubt: number, cell: number, policyWeight: number): void;
  /** Makes the weights from their starting values and the factors. */
  sumWeights(): void;
  step(factorCount: number, batchSize: number, learningRate: number): void;
}

/** Weighted sums of cross-entropies, in nats. */
export class Losses {
  valueSum = 0;
  valueWeight = 0;
  policySum = 0;
  policyWeight = 0;

  get value(): number {
    return this.valueSum / this.valueWeight;
  }

  get policy(): number {
    return this.policySum / this.policyWeight;
  }
}

/** How many points of the 3x3 square each row of the convolution weighs. */
const TAPS = [1, 4, 4];
/** Rounding to the convolution's grid may add this much gain. */
const ROUNDING_ROOM = 4.5 / CONVOLUTION_STEPS;

/** A search that moves the log-odds further than this has overturned the value, and more makes no difference. */
const MOST_CHANGE = 2;
/** Small, so that the doubt takes little of the network from the value. */
const DOUBT_SHARE = 0.04;

/** The network in float32, with its gradient and its optimiser. */
export class Model {
  readonly weights: Float32Array;
  readonly gradient: Float32Array;
  private readonly wasm: TrainerExports;
  private readonly startingWeights: Float32Array;
  private readonly factorsOfRows: Int32Array;
  private readonly factorSettings: Float32Array;
  /** Factor 0 ends the list of a row that has few factors. */
  private factorCount = 1;

  constructor(module: WebAssembly.Module, startingWeights: Float32Array) {
    const wasm = new WebAssembly.Instance(module).exports as unknown as TrainerExports;
    const { buffer } = wasm.memory;
    this.wasm = { ...wasm };
    this.weights = new Float32Array(buffer, wasm.WEIGHTS.value, WEIGHT_COUNT);
    this.gradient = new Float32Array(buffer, wasm.GRADIENT.value, WEIGHT_COUNT);
    this.startingWeights = new Float32Array(buffer, wasm.STARTING_WEIGHTS.value, WEIGHT_COUNT);
    this.factorsOfRows = new Int32Array(buffer, wasm.FACTORS_OF_ROWS.value, WEIGHT_ROWS * FACTORS_PER_ROW);
    this.factorSettings = new Float32Array(buffer, wasm.FACTOR_SETTINGS.value, 2 * MAX_FACTORS);
    this.startingWeights.set(startingWeights);
    this.numberFactors();
    wasm.sumWeights();
  }

  /** The log-odds that the side to move wins. */
  evaluate({ game, ply }: Pick<Sample, "game" | "ply">): number {
    const { wasm } = this;
    wasm.clearBoard(game.width, game.height, codeOfRule(game.rule));
    for (let index = 0; index < ply; index++) wasm.setStone(game.cells[index], (index & 1) + 1);
    wasm.forward(ply & 1);
    return wasm.forwardVerdict(VALUE);
  }

  /** After `evaluate`: how far a search is expected to move the log-odds. */
  get doubt(): number {
    return Math.min(MOST_CHANGE, Math.exp(this.wasm.forwardVerdict(DOUBT)));
  }

  /** Adds a sample to `losses`, and returns the predicted chance of a win. */
  measure(sample: Sample, losses: Losses): number {
    const { winChance, valueWeight, policyWeight } = sample;
    const logOdds = this.evaluate(sample);
    const softPlus = Math.max(logOdds, 0) + Math.log1p(Math.exp(-Math.abs(logOdds)));
    losses.valueSum += valueWeight * (softPlus - winChance * logOdds);
    losses.valueWeight += valueWeight;
    const surprise = policyWeight > 0 ? this.wasm.forwardPolicy(sample.ply & 1, sample.bestCell) : -1;
    if (surprise >= 0) {
      losses.policySum += policyWeight * surprise;
      losses.policyWeight += policyWeight;
    }
    return Math.exp(logOdds - softPlus);
  }

  /** As `measure`, and adds to the gradient of `valueSum + policyShare * policySum`, and of the doubt's loss. */
  learn(sample: Sample, policyShare: number, losses: Losses): void {
    const error = this.measure(sample, losses) - sample.winChance;
    const { searchedOdds, valueWeight, bestCell, policyWeight } = sample;
    const doubtError = searchedOdds === undefined ? 0 : this.doubtError(searchedOdds);
    this.wasm.backward(valueWeight * error, DOUBT_SHARE * doubtError, bestCell, policyShare * policyWeight);
  }

  /** The gradient of a Poisson loss, which is least when the doubt is the mean change. */
  private doubtError(searchedOdds: number): number {
    return this.doubt - Math.min(MOST_CHANGE, Math.abs(searchedOdds - this.wasm.forwardVerdict(VALUE)));
  }

  /** Follows the gradient gathered since the last step, within the ranges that int16 can hold. */
  step(batchSize: number, learningRate: number): void {
    this.wasm.step(this.factorCount, batchSize, learningRate);
    for (let channel = 0; channel < CHANNELS; channel++) {
      const bias = BIAS_ROW * CHANNELS + channel;
      this.setWeight(bias, Math.max(MIN_BIAS, Math.min(0, this.weights[bias])));
      const places = TAPS.map((_, tap) => (CONVOLUTION_ROW + tap) * CHANNELS + channel);
      const gain = places.reduce((sum, place, tap) => sum + TAPS[tap] * Math.abs(this.weights[place]), 0);
      const limit = MAX_CONVOLUTION_GAIN - (this.isConvolutionFixed ? -1e-3 : ROUNDING_ROOM);
      if (gain > limit) for (const place of places) this.setWeight(place, (this.weights[place] * limit) / gain);
    }
  }

  /** Rounds the convolution to the kernel's coarse grid and holds it there, so that the rest can adapt to it. */
  fixConvolution(): void {
    for (let row = CONVOLUTION_ROW; row < BIAS_ROW; row++) {
      this.factorSettings[2 * this.factorsOfRows[row * FACTORS_PER_ROW]] = 0;
      for (let at = row * CHANNELS; at < (row + 1) * CHANNELS; at++) {
        this.setWeight(at, Math.round(this.weights[at] * CONVOLUTION_STEPS) / CONVOLUTION_STEPS);
      }
    }
  }

  get isConvolutionFixed(): boolean {
    return this.factorSettings[2 * this.factorsOfRows[CONVOLUTION_ROW * FACTORS_PER_ROW]] === 0;
  }

  private setWeight(at: number, value: number): void {
    this.startingWeights[at] += value - this.weights[at];
    this.weights[at] = value;
  }

  private numberFactors(): void {
    const numbers = new Map<string, number>();
    for (const [row, factors] of ROW_FACTORS.entries()) {
      for (const [index, { name, rate, decay }] of factors.entries()) {
        const number = numbers.get(name) ?? this.factorCount++;
        numbers.set(name, number);
        this.factorSettings.set([rate, decay], 2 * number);
        this.factorsOfRows[row * FACTORS_PER_ROW + index] = number;
      }
    }
  }
}
