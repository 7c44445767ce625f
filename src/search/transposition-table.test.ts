import { expect, it } from "vitest";
import { lossAt, PLY, winAt } from "./scores.ts";
import { BUCKET_BYTES, EXACT, LOWER, TranspositionTable, UPPER } from "./transposition-table.ts";

const newTable = (memory = new ArrayBuffer(BUCKET_BYTES)) => new TranspositionTable(memory);

it("returns what was stored, and nothing for another position", () => {
  const table = newTable();
  table.store(7, 1234, 3, 500, EXACT, 5 * PLY, -250, -31);
  expect(table.probe(7, 1235, 3)).toBe(false);
  expect(table.probe(7, 1234, 3)).toBe(true);
  expect(table).toMatchObject({ move: 500, bound: EXACT, depth: 5 * PLY, score: -250, netOutput: -31 });
});

it("counts a proven result from the ply at which it is met again", () => {
  const table = newTable();
  table.store(0, 1, 4, 500, LOWER, PLY, winAt(9), 0);
  table.store(0, 2, 4, 500, UPPER, PLY, lossAt(10), 0);
  table.probe(0, 1, 2);
  expect(table.score).toBe(winAt(7));
  table.probe(0, 2, 6);
  expect(table.score).toBe(lossAt(12));
});

it("keeps a proof when a deeper search merely estimates", () => {
  const table = newTable();
  table.store(0, 1, 0, 500, LOWER, PLY, winAt(9), 0);
  table.age();
  table.store(0, 1, 0, 501, EXACT, 99 * PLY, 80, 0);
  table.probe(0, 1, 0);
  expect(table).toMatchObject({ move: 500, score: winAt(9) });
});

it("replaces the shallowest entry of a full bucket", () => {
  const table = newTable();
  const depths = [4, 1, 5, 3, 6, 2];
  for (const depth of depths) table.store(0, depth, 0, 500, LOWER, depth * PLY, 0, 0);
  expect(depths.filter((check) => !table.probe(0, check, 0))).toEqual([1]);
});

it("forgets on a reset, and does not believe a torn entry", () => {
  const memory = new ArrayBuffer(BUCKET_BYTES);
  const table = newTable(memory);
  table.store(0, 1, 0, 500, LOWER, PLY, 10, 0);
  table.reset(BUCKET_BYTES);
  expect(table.probe(0, 1, 0)).toBe(false);
  table.store(0, 1, 0, 500, LOWER, PLY, 10, 0);
  new Int32Array(memory)[3] += 1 << 16;
  expect(table.probe(0, 1, 0)).toBe(false);
});

it("touches no memory beyond the part in use", () => {
  const memory = new ArrayBuffer(64 * BUCKET_BYTES);
  const table = newTable(memory);
  table.reset(4 * BUCKET_BYTES);
  for (const index of [0, 1 << 30, 1 << 31, -1]) table.store(index, 1, 0, 500, LOWER, PLY, 10, 0);
  expect(Math.floor(new Uint8Array(memory).findLastIndex(Boolean) / BUCKET_BYTES)).toBe(3);
});
