import { expect, it } from "vitest";
import { shippedWeights } from "./testing/built.ts";
import { decodeWeights, encodeWeights } from "./weights.ts";

it("opens the shipped weights, which are version 1, and writes them back unchanged", () => {
  expect(Buffer.from(shippedWeights.subarray(0, 12)).toString("latin1")).toBe("PENTADNN\x01\0\0\0");
  expect(Buffer.compare(encodeWeights(decodeWeights(shippedWeights)), shippedWeights)).toBe(0);
});

it("refuses another kind of file, a newer version and a cut file, each by name", () => {
  const newer = Uint8Array.from(shippedWeights);
  newer[8] = 9;
  expect(() => decodeWeights(new Uint8Array(0))).toThrow("not a Pentad weights file");
  expect(() => decodeWeights(shippedWeights.subarray(1))).toThrow("not a Pentad weights file");
  expect(() => decodeWeights(newer)).toThrow("has version 9");
  expect(() => decodeWeights(shippedWeights.subarray(0, 5000))).toThrow("damaged: 5000 bytes");
});
