import fc from "fast-check";
import { expect, it } from "vitest";
import { LineSplitter, OVERLONG } from "./line-splitter.ts";

function split(chunks, limit) {
  const splitter = new LineSplitter(limit);
  return [...chunks.flatMap((chunk) => splitter.push(Buffer.from(chunk))), ...splitter.flush()];
}

it("ends a line at LF, CR or both, and at the end of input", () => {
  expect(split(["a\nb\r", "\nc\r \n\n d "])).toEqual(["a", "b", "c", "d"]);
});

it("keeps a line of exactly the limit, refuses a longer one once, and goes on", () => {
  expect(split(["1234\n123", "45", "6789\nok\n12345"], 4)).toEqual(["1234", OVERLONG, "ok", OVERLONG]);
});

it("finds the same lines however the bytes are cut", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "五", " ", "\r", "\n"), maxLength: 60 });
  const property = fc.property(texts, fc.integer({ min: 1, max: 9 }), (text, size) => {
    const bytes = Buffer.from(text);
    const chunks = Array.from(bytes, (_, index) => bytes.subarray(index * size, (index + 1) * size));
    const expected = text.split(/[\r\n]/).map((line) => (Buffer.byteLength(line) > 8 ? OVERLONG : line.trim()));
    expect(split(chunks, 8)).toEqual(expected.filter((line) => line !== ""));
  });
  fc.assert(property, { seed: 1 });
});
