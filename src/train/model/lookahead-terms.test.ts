// The kernel's terms, read through the names of the trainer's factors, so that both must number the rows alike.
import { expect, it } from "vitest";
import { FEATURE_ROWS, TERM_BYTES } from "../../kernel/assembly/nnue/constants.ts";
import { TERM_COUNT_AT, TERMS_START_AT } from "../assembly/encoding.ts";
import { encoder, sampleOf } from "../testing/built.ts";
import { listGroups } from "./factors.ts";

const GROUPS = listGroups();

/** The look-ahead's terms for a position, each as the names of its two rows. */
function termsOf(moves) {
  const { ruleCode, size, ply, cells } = sampleOf("freestyle", 15, moves);
  const calls = new WebAssembly.Instance(encoder).exports;
  new Int32Array(calls.memory.buffer, calls.STONES.value).set(cells);
  calls.clearBoard(size, size, ruleCode);
  calls.encode(ply);
  const words = new Uint16Array(calls.memory.buffer, calls.ENCODING.value);
  const nameOf = (row) => GROUPS[FEATURE_ROWS + 2 + row].factors[0].name;
  return Array.from({ length: words[TERM_COUNT_AT / 2] }, (_, term) => {
    const at = (words[TERMS_START_AT / 2] + term * TERM_BYTES) / 2;
    return `${nameOf(words[at + 1])}, ${nameOf(words[at + 2])}`;
  });
}

it("finds a four's block, and the follow-up on another line, for whichever side has them", () => {
  // Black's k8 is a four that l8 blocks, and then k11 makes threes with k8 and k9, and with m11 and n11.
  const stones = "h8g8i8a1j8o1k9a15m11o15n11";
  for (const [moves, side] of [
    [`${stones}a4b2`, "own"],
    [`${stones}b2`, "other"],
  ]) {
    const terms = termsOf(moves).join("\n");
    expect(terms).toMatch(new RegExp(`^${side} four then 7 with \\d+, ${side} follow-up 7 against`, "m"));
    expect(terms).toMatch(new RegExp(`^${side} four then 4 with 4\\d+, ${side} follow-up 4 against`, "m"));
  }
  expect(termsOf("h8g8i8a1j8o1k9k10m11o15n11a4b2").join("\n")).not.toContain("own four then 4 with 4");
});

it("has no look-ahead terms until a three can be made", () => {
  expect(termsOf("h8a1b2")).toEqual([]);
  expect(termsOf("h8a1i8o1b2").filter((term) => term.startsWith("own forcing point 4"))).toHaveLength(4);
});
