import { expect, it } from "vitest";
import { square } from "../game/board.ts";
import { parseMoves } from "../game/notation.ts";
import { positionAfter } from "../game/position.ts";
import { Random } from "../game/random.ts";
import { RULES } from "../game/rule.ts";
import { QUIET } from "./assembly/codes.ts";
import { newKernel, shippedWeights } from "./testing/built.ts";
import { decodeWeights, encodeWeights } from "./weights.ts";

it("opens the shipped weights, which are version 1, and writes them back unchanged", () => {
  expect(Buffer.from(shippedWeights.subarray(0, 12)).toString("latin1")).toBe("PENTADNN\x01\0\0\0");
  expect(Buffer.compare(encodeWeights(decodeWeights(shippedWeights)), shippedWeights)).toBe(0);
});

/** Made here because a real one is half a megabyte. It must mean the same whatever weights are shipped. */
function versionOneFile() {
  const random = new Random(1);
  const weights = Int16Array.from(
    { length: 280_048 },
    (_, at) => random.below(at < 247_808 ? 9 : 201) - (at < 247_808 ? 3 : 100),
  );
  return Buffer.concat([Buffer.from("PENTADNN\x01\0\0\0", "latin1"), new Uint8Array(weights.buffer)]);
}

it("gives a version 1 file the meaning that it has always had", () => {
  const kernel = newKernel(versionOneFile());
  const readings = RULES.map((rule) => {
    kernel.setUp(positionAfter(square(15), rule, parseMoves("h8i9c3g9h9h7i8g8g10")));
    kernel.calls.listMoves(0, QUIET, 1);
    return [kernel.calls.opinion(), kernel.calls.nextMove(0)];
  });
  expect(readings.join(" ")).toBe("-73,1432528526 407,1432528526 982,1432528526 567,1432528490 567,1432528490");
});

it("refuses another kind of file, a newer version and a cut file, each by name", () => {
  const newer = Uint8Array.from(shippedWeights);
  newer[8] = 9;
  expect(() => decodeWeights(new Uint8Array(0))).toThrow("not a Pentad weights file");
  expect(() => decodeWeights(shippedWeights.subarray(1))).toThrow("not a Pentad weights file");
  expect(() => decodeWeights(newer)).toThrow("has version 9");
  expect(() => decodeWeights(shippedWeights.subarray(0, 5000))).toThrow("damaged: 5000 bytes");
});
