import { Random } from "../../game/random.ts";
import { type Dataset, kindOf, Sample } from "../data/samples.ts";
import { Losses, type Model } from "./model.ts";
import type { Parameters } from "./parameters.ts";

export interface Schedule {
  readonly batches: number;
  readonly learningRate: number;
  /** The policy's loss counts this much beside the value's. */
  readonly policyShare: number;
  readonly seed: number;
}

export const BATCH_SIZE = 2048;
const WARM_UP_BATCHES = 150;
/** The rate falls in a straight line, over this last share of a run, to that share of itself. */
const DECAY_SHARE = 0.8;
const FINAL_RATE_SHARE = 0.005;
const ON_GRID_FROM = 0.6;
const STEPS_BETWEEN_REFRESHES = 4;
const MOST_VALIDATED = 100_000;

/** One of the threads that learn each batch together. Unsynchronised, their momentum would swing on stale gradients. */
export interface Learner {
  readonly model: Model;
  readonly parameters: Parameters;
  readonly thread: number;
  readonly threads: number;
  /** Returns once every thread has called it. */
  readonly barrier: () => void;
}

/** Returns the losses of this thread's part of the batch. */
export function learnBatch(
  learner: Learner,
  { records, training }: Dataset,
  schedule: Schedule,
  batch: number,
): Losses {
  const { model, thread, threads } = learner;
  const chosen = placesOf(batch, training.length, schedule.seed).map((place) => training[place]);
  const keys = Float64Array.from(chosen, (record, at) => kindOf(records, record) * BATCH_SIZE + at).sort();
  const sample = new Sample();
  const losses = new Losses();
  for (let at = thread; at < BATCH_SIZE; at += threads) {
    model.learn(sample.read(records, chosen[keys[at] % BATCH_SIZE]), schedule.policyShare, losses);
  }
  const progress = batch / schedule.batches;
  const decay = Math.min(1, FINAL_RATE_SHARE + (1 - progress) / DECAY_SHARE);
  const rate = schedule.learningRate * decay * Math.min(1, (batch + 1) / WARM_UP_BATCHES);
  step(learner, { batch, size: BATCH_SIZE, rate, isOnGrid: progress >= ON_GRID_FROM });
  return losses;
}

interface Step {
  readonly batch: number;
  readonly size: number;
  readonly rate: number;
  readonly isOnGrid: boolean;
}

/** Follows the gradients that all threads have gathered since the last step. */
export function step({ parameters, thread, threads, barrier }: Learner, { batch, size, rate, isOnGrid }: Step): void {
  const { calls } = parameters;
  calls.shareGradients();
  barrier();
  calls.moveFactors(thread, threads, size, rate);
  barrier();
  calls.sumTouched(thread, threads, batch);
  barrier();
  if (thread > 0) return;
  parameters.constrainConvolution(isOnGrid);
  if (batch % STEPS_BETWEEN_REFRESHES === 0) calls.refreshAxes();
}

/** Each epoch steps through all the samples by a long stride of its own, so no shuffled order need be kept. */
export function placesOf(batch: number, count: number, seed: number): number[] {
  const places: number[] = [];
  for (let drawn = batch * BATCH_SIZE; places.length < BATCH_SIZE; ) {
    const random = new Random(seed * 2 ** 16 + Math.floor(drawn / count));
    let stride = 1 + random.below(count);
    while (greatestCommonDivisor(stride, count) > 1) stride++;
    let place = Number((BigInt(drawn) * BigInt(stride)) % BigInt(count));
    do {
      places.push(place);
      place = (place + stride) % count;
    } while (++drawn % count !== 0 && places.length < BATCH_SIZE);
  }
  return places;
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

export function validate(model: Model, { records, validation }: Dataset): Losses {
  const sample = new Sample();
  const losses = new Losses();
  const stride = Math.ceil(validation.length / MOST_VALIDATED);
  for (let at = 0; at < validation.length; at += stride) model.measure(sample.read(records, validation[at]), losses);
  return losses;
}
