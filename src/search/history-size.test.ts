import { expect, it } from "vitest";
import { historyBitsFor } from "./history-size.ts";

it("doubles the histories with the table, between the sizes that the kernel has room for", () => {
  const mebibytes = [2 ** -14, 1, 2, 4, 8, 16, 1024];
  expect(mebibytes.map((size) => historyBitsFor(size * 2 ** 20))).toEqual([16, 16, 17, 18, 19, 20, 20]);
});
