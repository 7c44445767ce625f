import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parseMoves } from "../game/notation.ts";
import { positionAfter } from "../game/position.ts";
import { Random } from "../game/random.ts";
import { RULES } from "../game/rule.ts";
import {
  CELL_BITS,
  CELL_LIMIT,
  EVAL_SCALE,
  GRADE_OF_ONE,
  GRADES,
  GRADES_PER_NAT,
  NAT,
} from "../kernel/assembly/codes.ts";
import * as shape from "../kernel/assembly/network-shape.ts";
import { cellOf, pointOf } from "../kernel/cells.ts";
import { newKernel, shippedWeights } from "../kernel/testing/built.ts";
import { MAX_FACTORS } from "./assembly/sizes.ts";
import { measureAll, runBatches } from "./batches.ts";
import { ROW_FACTORS } from "./factors.ts";
import { Losses, Model } from "./model.ts";
import { fromWeightsFile, toWeightsFile } from "./quantise.ts";
import { randomWeights } from "./random-weights.ts";

const trainer = new WebAssembly.Module(readFileSync("build/trainer.wasm"));

function sampleOf(rule, size, moves, winChance = 0.8) {
  const cells = Uint16Array.from(parseMoves(moves), cellOf);
  const game = { rule, width: size, height: size, cells };
  return { game, ply: cells.length - 1, winChance, valueWeight: 1, bestCell: cells.at(-1), policyWeight: 1 };
}

const head = shape.FIRST_HEAD;
const rows = (first, end) => [first * shape.CHANNELS, end * shape.CHANNELS];

it.each([
  ["straight lines", ...rows(shape.STRAIGHT_ROW, shape.DIAGONAL_ROW)],
  ["diagonal lines", ...rows(shape.DIAGONAL_ROW, shape.CROSSING_ROW)],
  ["crossings", ...rows(shape.CROSSING_ROW, shape.STONE_ROW)],
  ["stones", ...rows(shape.STONE_ROW, shape.CONVOLUTION_ROW)],
  ["the convolution", ...rows(shape.CONVOLUTION_ROW, shape.BIAS_ROW)],
  ["its bias", ...rows(shape.BIAS_ROW, shape.HEAD_ROW)],
  ["the wide layer", head + shape.WIDE_LAYER, head + shape.NARROW_LAYER],
  ["the narrow layer", head + shape.NARROW_LAYER, head + shape.POLICY_LAYER],
  ["the policy", head + shape.POLICY_LAYER, head + shape.VERDICT_WEIGHTS],
  ["the value", head + shape.VERDICT_WEIGHTS, head + shape.VERDICT_WEIGHTS + shape.VERDICT_INPUTS],
  ["the value's bias", head + shape.VERDICT_BIASES, head + shape.HEAD_SIZE],
])("has the gradient that finite differences give for %s", (_, first, end) => {
  const start = randomWeights(new Random(1));
  // Away from the kink that a bias of zero would put at every idle point.
  start.fill(-0.05, ...rows(shape.BIAS_ROW, shape.HEAD_ROW));
  const model = new Model(trainer, start);
  const sample = sampleOf("freestyle", 15, "h8i9c3g9h9h7i8g8g10");
  model.learn(sample, 0.5, new Losses());
  const direction = model.gradient.slice(first, end).map(Math.sign);
  const slope = direction.reduce((sum, sign, at) => sum + sign * model.gradient[first + at], 0);
  const step = 0.002 / slope;
  const lossAfter = (distance) => {
    for (const [at, sign] of direction.entries()) model.weights[first + at] = start[first + at] + distance * sign;
    const { valueSum, policySum } = measureAll(model, [sample]);
    return valueSum + 0.5 * policySum;
  };
  expect((lossAfter(step) - lossAfter(-step)) / (2 * step) / slope).toBeCloseTo(1, 1);
});

it.each(RULES)("computes the same value, doubt and policy as the int16 kernel under %s", (rule) => {
  const model = new Model(trainer, fromWeightsFile(shippedWeights));
  const kernel = newKernel();
  for (const sample of [sampleOf(rule, 15, "h8i9c3g9h9h7i8g8g10"), sampleOf(rule, 20, "b2c4d4f5e5f6")]) {
    const { game, ply } = sample;
    kernel.setUp(positionAfter(game, rule, Array.from(game.cells.subarray(0, ply), pointOf)));
    expect(Math.abs(kernel.calls.evaluate() - EVAL_SCALE * model.evaluate(sample))).toBeLessThan(10);
    const grade = GRADE_OF_ONE + GRADES_PER_NAT * Math.log(model.doubt);
    expect(Math.abs((kernel.calls.opinion() & (GRADES - 1)) + 0.5 - grade)).toBeLessThan(1);
    kernel.calls.listMoves(0, kernel.calls.status(), 1);
    for (let rank = 0; rank < 3; rank++) {
      const entry = kernel.calls.nextMove(0);
      const { policy } = measureAll(model, [{ ...sample, bestCell: entry % CELL_LIMIT }]);
      expect(Math.abs(((entry >> CELL_BITS) % 1024) / NAT - policy)).toBeLessThan(0.2);
    }
  }
});

/** The names of the factors in a range of rows that learning from a position would change. */
function factorsTaughtBy(moves, firstRow, endRow) {
  const model = new Model(trainer, randomWeights(new Random(1)));
  model.learn(sampleOf("freestyle", 15, moves), 0, new Losses());
  const isTaught = (row) => model.gradient.subarray(...rows(row, row + 1)).some((slope) => slope !== 0);
  return ROW_FACTORS.flatMap((factors, row) =>
    row >= firstRow && row < endRow && isTaught(row) ? factors.map(({ name }) => name) : [],
  );
}

it.each([
  ["h8a1i8o1j9a15j10o15b2", "own crossing 440"],
  ["h8a1i8o1j9a15j10b2", "other crossing 440"],
  ["h8g8i8o1j8a15k9o15k10a1k7a8b2", "own crossing 65"],
  ["h8g8i8o1j8a15k9o15l9a1b2", "own crossing 522"],
])("numbers crossings as the kernel does: %s teaches %s", (moves, name) => {
  expect(factorsTaughtBy(moves, shape.CROSSING_ROW, shape.STONE_ROW)).toContain(name);
});

const EDGE_MOVES = "a1c1e1g1i1k1m1o1a15c15e15g15i15k15m15o15b3d3f3h3j3l3n3b13d13f13h13j13l13n13a5o5a7o7a9o9a11o11c11m5";

it.each([
  ["h8a1i8", "stage 0,four 0,threat 0"],
  ["h8a1i8o1j8b2", "stage 0,four 0,threat 1"],
  ["h8g8i8o1j8a15b2", "stage 0,four 2,threat 0"],
  [EDGE_MOVES.slice(0, EDGE_MOVES.indexOf("h3")), "stage 1,four 0,threat 0"],
  [`${EDGE_MOVES}h8`, "stage 2,four 2,threat 1"],
])("numbers heads as the kernel does: %s teaches %s", (moves, circumstances) => {
  const names = factorsTaughtBy(moves, shape.HEAD_ROW, ROW_FACTORS.length);
  expect([...new Set(names.flatMap((name) => name.match(/(stage|four|threat) \d/g) ?? []))].join()).toBe(circumstances);
});

it("learns, and exports weights that the kernel can hold", () => {
  const random = new Random(1);
  const model = new Model(trainer, randomWeights(random));
  const samples = [sampleOf("freestyle", 9, "e5a1f5i9g5", 1), sampleOf("freestyle", 9, "a1e5i9f5e4", 0)];
  const before = measureAll(model, samples);
  for (const _ of runBatches(model, samples, { batches: 30, learningRate: 0.03, policyShare: 1 }, random));
  const trained = new Model(trainer, fromWeightsFile(toWeightsFile(model.weights)));
  const after = measureAll(trained, samples);
  expect(after.value).toBeLessThan(before.value / 2);
  expect(after.policy).toBeLessThan(before.policy / 2);
  const convolution = rows(shape.CONVOLUTION_ROW, shape.BIAS_ROW);
  const errors = trained.weights.slice(...convolution).map((weight, at) => weight - model.weights[convolution[0] + at]);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-5);
});

it("learns to doubt a value by as much as searches move it", () => {
  const model = new Model(trainer, randomWeights(new Random(1)));
  const samples = [1, -1].flatMap((sign) => [
    { ...sampleOf("freestyle", 5, "c3c2b3", 0.5), searchedOdds: 0.2 * sign },
    { ...sampleOf("freestyle", 5, "a1b1a2b2e5", 0.5), searchedOdds: 1.5 * sign },
  ]);
  for (let batch = 0; batch < 150; batch++) {
    for (const sample of samples) model.learn(sample, 0, new Losses());
    model.step(samples.length, 0.002 * Math.min(1, batch / 50));
  }
  for (const sample of samples) {
    model.evaluate(sample);
    expect(model.doubt / Math.abs(sample.searchedOdds)).toBeCloseTo(1, 0);
  }
});

it("reads a weights file and writes it back unchanged", () => {
  expect(Buffer.compare(toWeightsFile(fromWeightsFile(shippedWeights)), shippedWeights)).toBe(0);
});

it("has room for every factor", () => {
  expect(new Set(ROW_FACTORS.flatMap((row) => row.map(({ name }) => name))).size).toBeLessThan(MAX_FACTORS);
});
