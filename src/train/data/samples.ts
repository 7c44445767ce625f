// Games packed for training, at twelve bytes a move, so that a hundred million positions fit in memory.

import { square } from "../../game/board.ts";
import { positionAfter } from "../../game/position.ts";
import { Random } from "../../game/random.ts";
import type { Rule } from "../../game/rule.ts";
import { FACES_FOUR, WINS_IN_1 } from "../../kernel/assembly/codes.ts";
import { codeOfRule } from "../../kernel/cells.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { pliesOfVcf } from "../../kernel/packed.ts";

/** What to learn about a position. A weight runs from 0, which leaves that target out, to 1. */
export interface Label {
  readonly winChance: number;
  readonly valueWeight: number;
  /** A search's score, which teaches the uncertainty. */
  readonly score?: number;
  readonly bestCell: number;
  readonly policyWeight: number;
}

export interface LabelledGame {
  readonly rule: Rule;
  readonly size: number;
  readonly opening: readonly number[];
  /** The first moves, which it shares with the games that resemble it. */
  readonly stem: readonly number[];
  readonly played: readonly number[];
  /** For the position before each move played. */
  readonly labels: readonly Label[];
}

// A game is a header, then a record for each move. Both are six int16. A sample is a record whose weights are not zero.
export const RECORD_LENGTH = 6;
const [PLY, CELL, BEST_CELL, WIN_CHANCE, SCORE, WEIGHTS] = [0, 1, 2, 3, 4, 5];
const [RULE, SIZE, LOT] = [1, 2, 3];
const HEADER_PLY = -1;
const CHANCE_SCALE = 32_000;
const WEIGHT_SCALE = 125;
const NO_SCORE = -32_768;
/** Each stem draws one of these lots, with all its games. */
const LOTS = 1000;
const VALIDATION_LOTS = 30;
const VCF_NODES = 100;

/** Leaves unlabelled what the search settles without the network: a four to block, or a VCF to win. */
export function packGame(kernel: Kernel, { rule, size, opening, stem, played, labels }: LabelledGame): Int16Array {
  const cells = [...opening, ...played];
  const records = new Int16Array((cells.length + 1) * RECORD_LENGTH);
  const lot = new Random(stem.reduce((hash, cell) => Math.imul(hash, 1021) + cell, 0)).below(LOTS);
  records.set([HEADER_PLY, codeOfRule(rule), size, lot]);
  kernel.setUp(positionAfter(square(size), rule, []));
  let status = kernel.calls.status();
  for (const [ply, cell] of cells.entries()) {
    const at = (ply + 1) * RECORD_LENGTH;
    const label = status < FACES_FOUR && ply > 0 && ply >= opening.length ? labels[ply - opening.length] : undefined;
    records[at + PLY] = ply;
    records[at + CELL] = cell;
    if (label && pliesOfVcf(kernel.calls.searchVcf(VCF_NODES)) === 0) {
      records[at + BEST_CELL] = label.bestCell;
      records[at + WIN_CHANCE] = Math.round(label.winChance * CHANCE_SCALE);
      records[at + SCORE] = label.score ?? NO_SCORE;
      records[at + WEIGHTS] =
        Math.round(label.valueWeight * WEIGHT_SCALE) | (Math.round(label.policyWeight * WEIGHT_SCALE) << 8);
    }
    if (status === WINS_IN_1 || !kernel.calls.isLegal(cell)) break;
    status = kernel.calls.play(cell);
  }
  return records;
}

/** Samples by their records' numbers. Threads share all of it. */
export interface Dataset {
  readonly records: Int16Array;
  readonly training: Uint32Array;
  readonly validation: Uint32Array;
}

/** `shareAt` gives the share of the games to use, by the number of a game's first record. */
export function datasetOf(records: Int16Array, shareAt: (record: number) => number = () => 1): Dataset {
  const forEachSample = (visit: (record: number, isValidation: boolean) => void): void => {
    let lot = 0;
    let isUsed = true;
    for (let record = 0, at = 0; at < records.length; record++, at += RECORD_LENGTH) {
      if (records[at + PLY] === HEADER_PLY) {
        lot = records[at + LOT];
        isUsed = new Random(record).fraction() < shareAt(record);
      } else if (isUsed && records[at + WEIGHTS] !== 0) visit(record, lot < VALIDATION_LOTS);
    }
  };
  const counts = [0, 0];
  forEachSample((_, isValidation) => counts[Number(isValidation)]++);
  const sides = counts.map((count) => new Uint32Array(new SharedArrayBuffer(4 * count)));
  counts.fill(0);
  forEachSample((record, isValidation) => {
    sides[Number(isValidation)][counts[Number(isValidation)]++] = record;
  });
  return { records, training: sides[0], validation: sides[1] };
}

/** One sample, unpacked. It is read into again and again, so that training allocates next to nothing. */
export class Sample implements Label {
  ruleCode = 0;
  size = 0;
  ply = 0;
  /** The first `ply` are the moves so far. */
  readonly cells = new Int32Array(26 * 26);
  winChance = 0;
  valueWeight = 0;
  score: number | undefined;
  bestCell = 0;
  policyWeight = 0;

  read(records: Int16Array, record: number): this {
    const at = record * RECORD_LENGTH;
    this.ply = records[at + PLY];
    const header = at - (this.ply + 1) * RECORD_LENGTH;
    this.ruleCode = records[header + RULE];
    this.size = records[header + SIZE];
    for (let ply = 0; ply < this.ply; ply++) this.cells[ply] = records[header + (ply + 1) * RECORD_LENGTH + CELL];
    this.winChance = records[at + WIN_CHANCE] / CHANCE_SCALE;
    this.valueWeight = (records[at + WEIGHTS] & 255) / WEIGHT_SCALE;
    this.score = records[at + SCORE] === NO_SCORE ? undefined : records[at + SCORE];
    this.bestCell = records[at + BEST_CELL];
    this.policyWeight = (records[at + WEIGHTS] >> 8) / WEIGHT_SCALE;
    return this;
  }
}

/** Samples in order of this number read the same tables and heads one after another, which spares the cache. */
export function kindOf(records: Int16Array, record: number): number {
  const ply = records[record * RECORD_LENGTH + PLY];
  const header = (record - ply - 1) * RECORD_LENGTH;
  return ((records[header + SIZE] * 8 + records[header + RULE]) * 2 + (ply & 1)) * 1024 + ply;
}
