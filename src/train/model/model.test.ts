import { expect, it } from "vitest";
import { square } from "../../game/board.ts";
import { positionAfter } from "../../game/position.ts";
import { Random } from "../../game/random.ts";
import { RULES } from "../../game/rule.ts";
import * as codes from "../../kernel/assembly/codes.ts";
import { BLOCK, CROSSING_ROW, DIAGONAL_ROW, FEATURE_ROWS, STONE_ROW } from "../../kernel/assembly/nnue/constants.ts";
import { pointOf } from "../../kernel/cells.ts";
import { LAYOUT, layoutOf, SHAPE } from "../../kernel/network-shape.ts";
import { cellOfMove, policySurpriseOf } from "../../kernel/packed.ts";
import { newKernel, shippedWeights } from "../../kernel/testing/built.ts";
import { encodeWeights } from "../../kernel/weights.ts";
import { encoder, newModel, sampleOf, trainer } from "../testing/built.ts";
import { BATCH_SIZE, placesOf, step } from "./batches.ts";
import { listGroups } from "./factors.ts";
import { Losses, Model } from "./model.ts";
import { Parameters } from "./parameters.ts";
import { fromWeightsFile, toWeightsFile } from "./quantise.ts";
import { grownWeights, randomWeights } from "./starting-weights.ts";

const { CHANNELS, CONVOLUTION, CONVOLUTION_BIASES, CONVOLVED, FIRST_HEAD: head, LOOKAHEAD_LAYER } = LAYOUT;
const GROUPS = listGroups();
// Away from the kink that a bias of zero would put at every idle point.
const START = randomWeights(new Random(1)).fill(-0.05, CONVOLUTION_BIASES, LOOKAHEAD_LAYER);
// Nor do two forcing points tie for a peak.
const jitter = new Random(2);
for (let at = LOOKAHEAD_LAYER; at < head; at++) START[at] += 0.1 * (jitter.fraction() - 0.5);
const probe = newModel(START);

function lossesOf(model, samples) {
  const losses = new Losses();
  for (const sample of samples) model.measure(sample, losses);
  return losses;
}

/** Of one sample, at the starting weights. */
function gradientOf(sample, policyShare) {
  probe.parameters.weights.set(START);
  probe.parameters.gradientOf(0).fill(0);
  probe.model.learn(sample, policyShare, new Losses());
  return probe.parameters.gradientOf(0);
}

it.each([
  ["straight lines", 0, DIAGONAL_ROW * CHANNELS],
  ["diagonal lines", DIAGONAL_ROW * CHANNELS, CROSSING_ROW * CHANNELS],
  ["crossings", CROSSING_ROW * CHANNELS, STONE_ROW * CHANNELS],
  ["stones", STONE_ROW * CHANNELS, CONVOLUTION],
  ...Array.from({ length: LAYOUT.TAPS }, (_, tap) => {
    return [`tap ${tap}`, CONVOLUTION + tap * CONVOLVED, CONVOLUTION + (tap + 1) * CONVOLVED];
  }),
  ["the convolution's bias", CONVOLUTION_BIASES, LOOKAHEAD_LAYER],
  ["the look-ahead layer", LOOKAHEAD_LAYER, head],
  ["the wide layer", head, head + LAYOUT.NARROW_LAYER],
  ["the narrow layer", head + LAYOUT.NARROW_LAYER, head + LAYOUT.POLICY_LAYER],
  ["the policy", head + LAYOUT.POLICY_LAYER, head + LAYOUT.REGIONAL_LAYER],
  ["the regional layer", head + LAYOUT.REGIONAL_LAYER, head + LAYOUT.OUTPUT_WEIGHTS],
  ["the value", head + LAYOUT.OUTPUT_WEIGHTS, head + LAYOUT.OUTPUT_WEIGHTS + LAYOUT.OUTPUT_INPUTS],
  ["the value's bias", head + LAYOUT.OUTPUT_BIASES, head + LAYOUT.HEAD_SIZE],
])("has the gradient that finite differences give for %s", (_, first, end) => {
  const sample = sampleOf("freestyle", 15, "h8i9c3g9h9h7i8g8g10");
  const gradient = gradientOf(sample, 0.5).slice(first, end);
  const slope = gradient.reduce((sum, each) => sum + Math.abs(each), 0);
  const nudge = 0.0005 / slope;
  const lossAfter = (distance) => {
    const moved = gradient.map((each, at) => START[first + at] + distance * Math.sign(each));
    probe.parameters.weights.set(moved, first);
    const { valueSum, policySum } = lossesOf(probe.model, [sample]);
    return valueSum + 0.5 * policySum;
  };
  expect((lossAfter(nudge) - lossAfter(-nudge)) / (2 * nudge) / slope).toBeCloseTo(1, 1);
});

it("computes the same value, uncertainty and policy as the int16 kernel under every rule", () => {
  const { model } = newModel(fromWeightsFile(shippedWeights));
  const kernel = newKernel();
  const policyErrors = [];
  for (const rule of RULES) {
    for (const sample of [sampleOf(rule, 15, "h8i9c3g9h9h7i8g8g10"), sampleOf(rule, 20, "b2c4d4f5e5f6")]) {
      kernel.setUp(positionAfter(square(sample.size), rule, Array.from(sample.cells.subarray(0, sample.ply), pointOf)));
      expect(Math.abs(kernel.calls.evaluate() - codes.EVAL_SCALE * model.evaluate(sample))).toBeLessThan(10);
      const grade = codes.GRADE_OF_ONE + codes.GRADES_PER_NAT * Math.log(model.uncertainty);
      expect(Math.abs((kernel.calls.networkOutput() & (codes.GRADES - 1)) + 0.5 - grade)).toBeLessThan(1);
      kernel.calls.listMoves(0, kernel.calls.status(), 1);
      for (let rank = 0; rank < 3; rank++) {
        const entry = kernel.calls.nextMove(0);
        const { policy } = lossesOf(model, [{ ...sample, bestCell: cellOfMove(entry) }]);
        policyErrors.push(Math.abs(policySurpriseOf(entry) / codes.NAT - policy));
      }
    }
  }
  // The kernel's softmax is rough, and its logits are rounded at every layer.
  expect(Math.max(...policyErrors)).toBeLessThan(0.2);
  expect(policyErrors.reduce((sum, error) => sum + error) / policyErrors.length).toBeLessThan(0.07);
});

/** The names of the factors in a range of groups that learning from a position would change. */
function factorsTaughtBy(moves, firstGroup, endGroup) {
  const gradient = gradientOf(sampleOf("freestyle", 15, moves), 0);
  let end = 0;
  return GROUPS.flatMap(({ length, factors }, group) => {
    end += length;
    const isTaught = group >= firstGroup && group < endGroup && gradient.subarray(end - length, end).some(Boolean);
    return isTaught ? factors.map(({ name }) => name) : [];
  });
}

it.each([
  ["h8a1i8o1j9a15j10o15b2", "own crossing 440"],
  ["h8a1i8o1j9a15j10b2", "other crossing 440"],
  ["h8g8i8o1j8a15k9o15k10a1k7a8b2", "own crossing 65"],
  ["h8g8i8o1j8a15k9o15l9a1b2", "own crossing 522"],
])("numbers crossings as the kernel does: %s teaches %s", (moves, name) => {
  expect(factorsTaughtBy(moves, CROSSING_ROW, STONE_ROW)).toContain(name);
});

const EDGE_MOVES = "a1c1e1g1i1k1m1o1a15c15e15g15i15k15m15o15b3d3f3h3j3l3n3b13d13f13h13j13l13n13a5o5a7o7a9o9a11o11c11m5";

it.each([
  ["h8a1i8", "stage 0,four 0,threat 0"],
  ["h8a1i8o1j8b2", "stage 0,four 0,threat 1"],
  ["h8g8i8o1j8a15b2", "stage 0,four 2,threat 0"],
  [EDGE_MOVES.slice(0, EDGE_MOVES.indexOf("h3")), "stage 1,four 0,threat 0"],
  [`${EDGE_MOVES}h8`, "stage 2,four 2,threat 1"],
])("numbers heads as the kernel does: %s teaches %s", (moves, circumstances) => {
  const names = factorsTaughtBy(moves, FEATURE_ROWS, GROUPS.length);
  expect(names.flatMap((name) => name.match(/(stage|four|threat) \d/g) ?? []).join()).toBe(circumstances);
});

it("learns, and exports weights that the kernel can hold", () => {
  const learner = newModel(START);
  const { model, parameters } = learner;
  const samples = [sampleOf("freestyle", 9, "e5a1f5i9g5", 1), sampleOf("freestyle", 9, "a1e5i9f5e4", 0)];
  const before = lossesOf(model, samples);
  for (let batch = 0; batch < 40; batch++) {
    for (const sample of samples) model.learn(sample, 1, new Losses());
    step(learner, { batch, size: samples.length, rate: 0.003, isOnGrid: batch >= 20 });
  }
  parameters.calls.sumWeights();
  const exported = fromWeightsFile(toWeightsFile(parameters.weights));
  const errors = exported
    .slice(CONVOLUTION, CONVOLUTION_BIASES)
    .map((tap, at) => tap - parameters.weights[CONVOLUTION + at]);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-5);
  parameters.weights.set(exported);
  const after = lossesOf(model, samples);
  expect(after.value).toBeLessThan(before.value / 2);
  expect(after.policy).toBeLessThan(before.policy / 2);
});

it("learns an uncertainty as large as the changes that searches make", () => {
  const learner = newModel(START);
  const { model } = learner;
  const samples = [1, -1].flatMap((sign) => [
    { ...sampleOf("freestyle", 5, "c3c2b3", 0.5), score: 40 * sign },
    { ...sampleOf("freestyle", 5, "a1b1a2b2e5", 0.5), score: 300 * sign },
  ]);
  for (let batch = 0; batch < 200; batch++) {
    for (const sample of samples) model.learn(sample, 0, new Losses());
    step(learner, { batch, size: samples.length, rate: 0.003 * Math.min(1, batch / 50), isOnGrid: false });
  }
  for (const sample of samples) {
    model.evaluate(sample);
    expect((model.uncertainty * codes.EVAL_SCALE) / Math.abs(sample.score)).toBeCloseTo(1, 0);
  }
});

it("steps along a steady gradient, where plain Adam would follow only its signs", () => {
  const sample = sampleOf("freestyle", 15, "h8i9c3g9h9h7i8g8g10");
  const block = (weights) => weights.slice(head, head + (LAYOUT.HEAD_INPUTS + 1) * BLOCK);
  const gradient = block(gradientOf(sample, 1));
  const learner = newModel(START);
  for (let batch = 0; batch <= 60; batch++) {
    learner.model.learn(sample, 1, new Losses());
    step(learner, { batch, size: 1, rate: batch < 60 ? 0 : 0.001, isOnGrid: false });
  }
  const descent = block(learner.parameters.weights).map((weight, at) => START[head + at] - weight);
  const cosineWith = (other) =>
    gradient.reduce((sum, each, at) => sum + each * other[at], 0) / Math.hypot(...gradient) / Math.hypot(...other);
  expect(cosineWith(gradient.map(Math.sign))).toBeLessThan(0.7);
  expect(cosineWith(descent)).toBeGreaterThan(0.9);
});

it("brings a head's dead units back to life", () => {
  const biasesOf = (weights, first) => {
    const start = first + LAYOUT.HEAD_INPUTS * BLOCK;
    return weights.subarray(start, start + BLOCK);
  };
  const dead = START.slice();
  for (let first = head; first < dead.length; first += LAYOUT.HEAD_SIZE) biasesOf(dead, first).fill(-1);
  const learner = newModel(dead);
  const sample = sampleOf("freestyle", 9, "e5a1f5i9g5", 0.5);
  /** A unit that is off passes nothing on, so the next layer's weights for it have no gradient. */
  const liveUnits = () => {
    const gradient = learner.parameters.gradientOf(0).subarray(head + LAYOUT.NARROW_LAYER);
    return Array.from({ length: BLOCK }, (_, unit) => gradient[unit * BLOCK]).filter(Boolean).length;
  };
  const counts = Array.from({ length: 60 }, (_, batch) => {
    learner.model.learn(sample, 1, new Losses());
    const count = liveUnits();
    step(learner, { batch, size: 1, rate: 0.003, isOnGrid: false });
    return count;
  });
  expect(counts[0]).toBe(0);
  expect(Math.max(...counts)).toBeGreaterThan(BLOCK / 2);
});

it("takes the same step on two threads as on one", () => {
  const samples = [sampleOf("freestyle", 9, "e5a1f5i9g5", 1), sampleOf("renju", 15, "h8i9c3g9h9h7", 0)];
  const alone = newModel(START);
  for (const sample of samples) alone.model.learn(sample, 1, new Losses());
  step(alone, { batch: 0, size: 2, rate: 0.01, isOnGrid: false });

  const first = new Parameters(trainer).allocate(2).start(START);
  const team = [first, new Parameters(trainer, first.memory)];
  for (const [thread, each] of team.entries()) new Model(encoder, each, thread).learn(samples[thread], 1, new Losses());
  for (const { calls } of team) calls.shareGradients();
  for (const [thread, { calls }] of team.entries()) calls.moveFactors(thread, 2, 2, 0.01);
  for (const [thread, { calls }] of team.entries()) calls.sumTouched(thread, 2, 0);
  first.constrainConvolution(false);
  const distance = (a, b) => a.reduce((sum, weight, at) => sum + Math.abs(weight - b[at]), 0);
  expect(distance(first.weights, alone.parameters.weights)).toBeLessThan(distance(first.weights, START) / 1000);
});

it("reads a weights file and writes it back unchanged", () => {
  expect(Buffer.compare(toWeightsFile(fromWeightsFile(shippedWeights)), shippedWeights)).toBe(0);
});

it("grows a smaller network without changing what it says, and gives the new units something to learn from", () => {
  const shape = { ...SHAPE, channels: CONVOLVED, wide: SHAPE.wide / 2, regional: 0, lookahead: 0 };
  const random = new Random(1);
  const integers = Int16Array.from({ length: layoutOf(shape).WEIGHT_COUNT }, (_, at) => {
    return at < layoutOf(shape).FIRST_HEAD ? random.below(9) - 3 : random.below(201) - 100;
  });
  const file = encodeWeights({ shape, weights: new Uint8Array(integers.buffer) });
  const sample = sampleOf("freestyle", 15, "h8i9c3g9h9h7i8g8g10");
  const [padded, grown] = [fromWeightsFile(file), grownWeights(file, random)].map((weights) => {
    const losses = new Losses();
    probe.parameters.weights.set(weights);
    probe.parameters.gradientOf(0).fill(0);
    probe.model.learn(sample, 1, losses);
    return { losses, learning: probe.parameters.gradientOf(0).filter(Boolean).length };
  });
  expect(grown.losses).toEqual(padded.losses);
  expect(grown.learning).toBeGreaterThan(padded.learning);
});

it.each([1, 1000, 2310, 5000])("draws each of %i samples once an epoch", (count) => {
  const places = Array.from({ length: Math.ceil((2 * count) / BATCH_SIZE) }, (_, batch) =>
    placesOf(batch, count, 7),
  ).flat();
  const all = Array.from({ length: count }, (_, place) => place);
  for (const start of [0, count]) expect(places.slice(start, start + count).sort((a, b) => a - b)).toEqual(all);
});
