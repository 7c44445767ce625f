import { MAX_CONVOLUTION_GAIN, MIN_BIAS } from "../../kernel/assembly/nnue/constants.ts";
import { LAYOUT } from "../../kernel/network-shape.ts";
import { listGroups } from "./factors.ts";
import { CONVOLUTION_STEPS } from "./quantise.ts";

/** The numbers of `../assembly/memory-map.ts` that are needed here. */
type Address =
  | "WEIGHTS"
  | "GRADIENT"
  | "STARTING_WEIGHTS"
  | "GROUPS"
  | "GROUP_BYTES"
  | "FACTORS"
  | "FACTOR_BYTES"
  | "FACTOR_VALUES"
  | "FACTOR_ROOM"
  | "MAX_FACTORS"
  | "FIRST_HOME"
  | "HOME_BYTES";

export interface TrainerCalls {
  setHome(address: number): void;
  clearFirstLayer(): void;
  /** Runs the network on the encoding at home. */
  forward(): void;
  /** After `forward`: one of the outputs. */
  forwardOutput(output: number): number;
  /** After `forward`: -ln of the probability of a move, or -1 if the kernel would not list it. */
  forwardPolicy(cell: number): number;
  /** Adds the last forward pass to the gradient, given the gradients of its outputs. */
  backward(value: number, uncertainty: number, cell: number, policyWeight: number): void;
  /** Makes the weights from their starting values and the factors. */
  sumWeights(): void;
  /** The three phases of a step, in order. */
  shareGradients(): void;
  moveFactors(thread: number, threads: number, batchSize: number, learningRate: number): void;
  sumTouched(thread: number, threads: number, batch: number): void;
  /** Of the axes along which the optimiser steps. */
  resetAxes(): void;
  refreshAxes(): void;
}

const PAGE_BYTES = 2 ** 16;
const MOST_PAGES = 2 ** 16;
/** How many points of the 3x3 square each tap weighs. */
const TAP_POINTS = [1, 4, 4, 1].slice(0, LAYOUT.TAPS);
/** Rounding to the convolution's grid may add this much gain. */
const ROUNDING_ROOM = 5 / CONVOLUTION_STEPS;

/** The weights in float32 and their optimiser's state, in a memory that every training thread shares. */
export class Parameters {
  readonly memory: WebAssembly.Memory;
  readonly calls: TrainerCalls;
  private readonly addresses: Record<Address, WebAssembly.Global>;

  /** Joins the memory of other `Parameters`, if it is given. Otherwise call `allocate`, then `start` or `restore`. */
  constructor(trainer: WebAssembly.Module, memory?: WebAssembly.Memory) {
    this.memory = memory ?? new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
    const { exports } = new WebAssembly.Instance(trainer, { env: { memory: this.memory } });
    this.calls = { ...(exports as unknown as TrainerCalls) };
    this.addresses = exports as Record<Address, WebAssembly.Global>;
  }

  get weights(): Float32Array {
    return this.floatsAt(this.at("WEIGHTS"));
  }

  /** All that a checkpoint needs. */
  get state(): Uint8Array {
    const start = this.at("STARTING_WEIGHTS");
    return new Uint8Array(this.memory.buffer, start, this.at("FIRST_HOME") - start);
  }

  homeOf(thread: number): number {
    return this.at("FIRST_HOME") + thread * this.at("HOME_BYTES");
  }

  gradientOf(thread: number): Float32Array {
    return this.floatsAt(this.homeOf(thread) + this.at("GRADIENT"));
  }

  /** Makes a home for each thread, and writes the tables of groups and factors. */
  allocate(threads: number): this {
    if (this.homeOf(threads) >= 2 ** 31) throw new Error(`the trainer has no room for ${threads} threads`);
    this.memory.grow(Math.ceil(this.homeOf(threads) / PAGE_BYTES));
    const integers = new Int32Array(this.memory.buffer);
    const floats = new Float32Array(this.memory.buffer);
    const numbers = new Map<string, number>();
    let weightBytes = 0;
    let factorBytes = 0;
    for (const [group, { length, factors }] of listGroups().entries()) {
      for (const { name, rate, decay } of factors) {
        if (numbers.has(name)) continue;
        const entry = (this.at("FACTORS") + numbers.size * this.at("FACTOR_BYTES")) / 4;
        integers.set([factorBytes, 4 * length], entry);
        floats.set([rate, decay], entry + 2);
        numbers.set(name, numbers.size);
        factorBytes += 4 * length;
      }
      const entry = [weightBytes, 4 * length, factors.length, ...factors.map(({ name }) => numbers.get(name) ?? 0)];
      integers.set(entry, (this.at("GROUPS") + group * this.at("GROUP_BYTES")) / 4);
      weightBytes += 4 * length;
    }
    if (numbers.size > this.at("MAX_FACTORS") || factorBytes > this.at("FACTOR_ROOM")) {
      throw new Error(`the trainer has no room for ${numbers.size} factors`);
    }
    return this;
  }

  start(weights: Float32Array): this {
    this.floatsAt(this.at("STARTING_WEIGHTS")).set(weights);
    this.calls.resetAxes();
    this.calls.sumWeights();
    return this;
  }

  restore(state: Uint8Array): this {
    this.state.set(state);
    this.calls.sumWeights();
    return this;
  }

  /**
   * Holds the convolution within what int16 can sum. With `isOnGrid` it is also rounded to the kernel's coarse grid, so
   * that the rest can adapt to that.
   */
  constrainConvolution(isOnGrid: boolean): void {
    const { CONVOLUTION, CONVOLUTION_BIASES, CONVOLVED } = LAYOUT;
    const { weights } = this;
    const starts = this.floatsAt(this.at("STARTING_WEIGHTS"));
    const factors = this.convolutionFactors();
    const get = (place: number): number => starts[place] + factors[place - CONVOLUTION];
    const set = (place: number, value: number): void => {
      factors[place - CONVOLUTION] = value - starts[place];
      weights[place] = value;
    };
    for (let channel = 0; channel < CONVOLVED; channel++) {
      set(CONVOLUTION_BIASES + channel, Math.max(MIN_BIAS, Math.min(0, get(CONVOLUTION_BIASES + channel))));
      const places = TAP_POINTS.map((_, tap) => CONVOLUTION + tap * CONVOLVED + channel);
      const gain = places.reduce((sum, place, tap) => sum + TAP_POINTS[tap] * Math.abs(get(place)), 0);
      const scale = Math.min(1, (MAX_CONVOLUTION_GAIN - ROUNDING_ROOM) / gain);
      for (const place of places) {
        set(place, isOnGrid ? Math.round(get(place) * CONVOLUTION_STEPS) / CONVOLUTION_STEPS : get(place) * scale);
      }
    }
  }

  /** The taps and the biases have one factor each, and those lie side by side. */
  private convolutionFactors(): Float32Array {
    const integers = new Int32Array(this.memory.buffer);
    const group = this.at("GROUPS") + (LAYOUT.CONVOLUTION / LAYOUT.CHANNELS) * this.at("GROUP_BYTES");
    const factor = this.at("FACTORS") + integers[group / 4 + 3] * this.at("FACTOR_BYTES");
    const length = LAYOUT.LOOKAHEAD_LAYER - LAYOUT.CONVOLUTION;
    return new Float32Array(this.memory.buffer, this.at("FACTOR_VALUES") + integers[factor / 4], length);
  }

  private at(name: Address): number {
    return this.addresses[name].value;
  }

  private floatsAt(address: number): Float32Array {
    return new Float32Array(this.memory.buffer, address, LAYOUT.WEIGHT_COUNT);
  }
}
