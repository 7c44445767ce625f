import { expect, it } from "vitest";
import { square } from "../game/board.ts";
import { parseMoves } from "../game/notation.ts";
import { positionAfter } from "../game/position.ts";
import { Random } from "../game/random.ts";
import { RULES } from "../game/rule.ts";
import { newKernel } from "../kernel/testing/built.ts";
import { randomPosition } from "../kernel/testing/random-position.ts";
import { BusyTable } from "./busy-table.ts";
import { IterativeDeepening } from "./iterative-deepening.ts";
import { isLoss, isWin } from "./scores.ts";
import { TranspositionTable } from "./transposition-table.ts";
import { tunablesWith } from "./tunables.ts";

const TABLE_BYTES = 1 << 20;
const table = new TranspositionTable(new ArrayBuffer(TABLE_BYTES));
const search = new IterativeDeepening(newKernel(), table);
const OPENING = positionAfter(square(15), "freestyle", parseMoves("b2c4d4f5"));

function run(position, busy, maxNodes = 20_000) {
  table.reset(TABLE_BYTES);
  const request = { tunables: tunablesWith(), lineCount: 1, maxDepth: 12, maxNodes, busy };
  return search.run(position, { ...request, shouldStop: () => false, onDepth: () => true });
}

it("leaves a position busy when another in its slot is done with", () => {
  const busy = new BusyTable(BusyTable.newMemory());
  const [first, second] = [-7, -7 + 2 ** 20];
  busy.add(first);
  busy.add(second);
  busy.delete(first);
  expect([busy.has(first), busy.has(second)]).toEqual([false, true]);
});

it("changes nothing for a lone thread, which leaves no position busy even when it is stopped", () => {
  const memory = BusyTable.newMemory();
  expect(run(OPENING, new BusyTable(memory), 3000)).toEqual(run(OPENING, undefined, 3000));
  expect(new Int32Array(memory).filter(Boolean)).toHaveLength(0);
});

it("loses no move that it puts off: what it proves is never contradicted", () => {
  const random = new Random(1);
  let putOff = 0;
  const busy = { has: () => random.below(4) > 0 && ++putOff > 0, add() {}, delete() {} };
  const verdictOf = ({ lines }) => (isWin(lines[0]?.score) ? 1 : 0) - (isLoss(lines[0]?.score) ? 1 : 0);
  let proven = 0;
  for (let round = 0; round < 120; round++) {
    const position = randomPosition(square(11), random.pick(RULES), 0.12, random);
    const verdict = verdictOf(run(position, busy, 5000));
    if (verdict === 0) continue;
    expect(verdictOf(run(position, undefined, 200_000))).toBe(verdict);
    proven++;
  }
  expect([proven > 20, putOff > 1000]).toEqual([true, true]);
});
