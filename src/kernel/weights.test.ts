import { expect, it } from "vitest";
import { square } from "../game/board.ts";
import { parseMoves } from "../game/notation.ts";
import { positionAfter } from "../game/position.ts";
import { Random } from "../game/random.ts";
import { RULES } from "../game/rule.ts";
import { layoutOf, SHAPE } from "./network-shape.ts";
import { newKernel, shippedWeights } from "./testing/built.ts";
import { decodeWeights, encodeWeights } from "./weights.ts";

it("opens the shipped weights, which are version 4, and writes them back unchanged", () => {
  expect(Buffer.from(shippedWeights.subarray(0, 12)).toString("latin1")).toBe("PENTADNN\x04\0\0\0");
  expect(decodeWeights(shippedWeights).shape).toEqual(SHAPE);
  expect(Buffer.compare(encodeWeights(decodeWeights(shippedWeights)), shippedWeights)).toBe(0);
});

/** Made here because a real one is megabytes. It must mean the same whatever weights are shipped. */
function olderFile(header, length, firstHead) {
  const random = new Random(1);
  const weights = Int16Array.from({ length }, (_, at) =>
    at < firstHead ? random.below(9) - 3 : random.below(201) - 100,
  );
  return Buffer.concat([
    Buffer.from("PENTADNN"),
    ...[Uint32Array.from(header), weights].map(({ buffer }) => Buffer.from(buffer)),
  ]);
}

const GAME = parseMoves("h8i9c3g9h9h7i8g8g10j7i7j8j6k5f9i6j5f7e6g7e7k7l7k6k8l5m4j10k11l9e8d7e5e9e4e3f4g2d4c4");

function readerOf(file) {
  const kernel = newKernel(file);
  return (rule, stones) => {
    kernel.setUp(positionAfter(square(15), rule, GAME.slice(0, stones)));
    kernel.calls.listMoves(0, kernel.calls.status(), 1);
    return [kernel.calls.networkOutput(), kernel.calls.nextMove(0)];
  };
}

it("gives a version 1 file the meaning that it has always had", () => {
  const read = readerOf(olderFile([1], 950_848, 563_968));
  expect(RULES.map((rule) => read(rule, 9)).join(" ")).toBe(
    "2391,1587565961 -1095,1586518533 -1065,1586518533 -937,1564519786 -905,1564519786",
  );
  // On either side of each change of stage.
  expect([17, 18, 39, 40].map((stones) => read("freestyle", stones)).join(" ")).toBe(
    "-72,1434623461 472,1434623489 152,1437766282 2070,1438813509",
  );
});

it("gives a version 2 file the meaning that it has always had", () => {
  const read = readerOf(olderFile([2, 32, 16, 64, 32], 1_641_488, 1_127_888));
  expect(RULES.map((rule) => read(rule, 9)).join(" ")).toBe(
    "2039,1587565961 599,1587566085 -297,1587566085 280,1564519817 280,1564519817",
  );
});

it("gives a version 3 file the meaning that it has always had", () => {
  const read = readerOf(olderFile([3, 32, 16, 64, 32, 32], 1_925_648, 1_127_888));
  expect(RULES.map((rule) => read(rule, 9)).join(" ")).toBe(
    "345,1586518533 -647,1586518533 -457,1587566085 -1866,1564519972 -1866,1564519972",
  );
});

it("refuses another kind of file, a newer version and a cut file, each by name", () => {
  const newer = Uint8Array.from(shippedWeights);
  newer[8] = 9;
  expect(() => decodeWeights(new Uint8Array(0))).toThrow("not a Pentad weights file");
  expect(() => decodeWeights(shippedWeights.subarray(1))).toThrow("not a Pentad weights file");
  expect(() => decodeWeights(newer)).toThrow("format version 9");
  expect(() => decodeWeights(shippedWeights.subarray(0, 5000))).toThrow("damaged: 5000 bytes");
});

it("refuses a network that does not fit the kernel, and names both shapes", () => {
  const shape = { ...SHAPE, wide: 2 * SHAPE.wide };
  const file = encodeWeights({ shape, weights: new Uint8Array(2 * layoutOf(shape).WEIGHT_COUNT) });
  expect(() => newKernel(file)).toThrow(
    new RegExp(`layers of ${shape.wide} .* does not fit .* layers of ${SHAPE.wide} `),
  );
});
