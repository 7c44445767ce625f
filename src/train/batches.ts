import type { Random } from "../game/random.ts";
import { Losses, type Model } from "./model.ts";
import type { Sample } from "./samples.ts";

export interface Schedule {
  readonly batches: number;
  readonly learningRate: number;
  /** The policy's loss counts this much beside the value's. */
  readonly policyShare: number;
}

export const BATCH_SIZE = 1024;
const WARM_UP_BATCHES = 200;
const FINAL_RATE_SHARE = 0.01;
const CONVOLUTION_FIXED_AT = 0.6;

/** Trains on `samples`, and after each batch yields the number done and that batch's losses. */
export function* runBatches(
  model: Model,
  samples: readonly Sample[],
  { batches, learningRate, policyShare }: Schedule,
  random: Random,
): Generator<[number, Losses]> {
  const deck = shuffledForEver(samples, random);
  for (let done = 0; done < batches; done++) {
    const progress = done / batches;
    if (done === Math.floor(batches * CONVOLUTION_FIXED_AT)) model.fixConvolution();
    // A change of board size clears the trainer's planes, so like sizes go together.
    const batch = Array.from({ length: BATCH_SIZE }, () => deck.next().value).sort(
      (a, b) => a.game.width - b.game.width,
    );
    const losses = new Losses();
    for (const sample of batch) model.learn(sample, policyShare, losses);
    const decay = FINAL_RATE_SHARE + ((1 - FINAL_RATE_SHARE) * (1 + Math.cos(Math.PI * progress))) / 2;
    model.step(BATCH_SIZE, learningRate * decay * Math.min(1, (done + 1) / WARM_UP_BATCHES));
    yield [done + 1, losses];
  }
}

export function measureAll(model: Model, samples: readonly Sample[]): Losses {
  const losses = new Losses();
  for (const sample of samples) model.measure(sample, losses);
  return losses;
}

function* shuffledForEver(samples: readonly Sample[], random: Random): Generator<Sample, never> {
  const deck = [...samples];
  for (;;) {
    for (let top = deck.length - 1; top >= 0; top--) {
      const drawn = random.below(top + 1);
      [deck[top], deck[drawn]] = [deck[drawn], deck[top]];
      yield deck[top];
    }
  }
}
