// Most lines are too rare to be learned alone, so each group of weights is a sum of factors that similar groups share.
import {
  CROSSING_PAIRS,
  CROSSINGS,
  HALF_LINES,
  HEAD_COUNT,
  SITUATIONS,
  VARIANTS,
} from "../../kernel/assembly/nnue/constants.ts";
import { LAYOUT } from "../../kernel/network-shape.ts";

export interface Factor {
  /** Factors of one name are one factor. */
  readonly name: string;
  /** Its share of the learning rate. */
  readonly rate: number;
  readonly decay: number;
}

const common = (name: string): Factor => ({ name, rate: 1, decay: 0.01 });
const uncommon = (name: string): Factor => ({ name, rate: 1, decay: 0.1 });
const rare = (name: string): Factor => ({ name, rate: 1, decay: 0.5 });

/** Each crossing's shapes as digits, strongest first, in the order of `features.ts`. */
const CROSSING_SHAPES = [...descending(3, 5), ...descending(1, 5).map((next) => `6${next}`), "7", "8"];

const FOLLOW_UP_DIGITS = [..."45678"];
const LOOKAHEAD_RATE = 1.5;

/** A run of weights. Each of its factors is as long. */
export interface Group {
  readonly length: number;
  readonly factors: readonly Factor[];
}

/** All the weights, in order: the rows, the convolution's taps, its biases, the look-ahead's rows, and the heads. */
export function listGroups(): Group[] {
  const rows = [
    ...lineFactors("straight"),
    ...lineFactors("diagonal"),
    ...Array.from({ length: VARIANTS * CROSSING_PAIRS }, (_, row) => crossingFactors(row)),
    ...["own stone", "other stone"].map((name) => [{ name, rate: 4, decay: 0 }]),
  ];
  return [
    ...rows.map((factors) => ({ length: LAYOUT.CHANNELS, factors })),
    { length: LAYOUT.TAPS * LAYOUT.CONVOLVED, factors: [{ name: "taps", rate: 2, decay: 0 }] },
    { length: LAYOUT.CONVOLVED, factors: [{ name: "biases", rate: 2, decay: 0 }] },
    ...Array.from({ length: 2 * VARIANTS }, (_, side) => lookaheadFactors(side))
      .flat()
      .map((factors) => ({ length: LAYOUT.LOOKAHEAD, factors })),
    ...Array.from({ length: HEAD_COUNT }, (_, head) => ({ length: LAYOUT.HEAD_SIZE, factors: headFactors(head) })),
  ];
}

/** A half line's cells, nearest first: `.` empty, `X` own, `O` other. A wall cuts it short. */
function cellsOfHalfLine(half: number): string {
  return half === 0 ? "" : cellsOfHalfLine(Math.floor((half - 1) / 3)) + ".XO"[(half - 1) % 3];
}

function lineFactors(direction: string): Factor[][] {
  const rows: Factor[][] = [];
  for (let high = 0; high < HALF_LINES; high++) {
    for (let low = 0; low <= high; low++) {
      const halves = [cellsOfHalfLine(low), cellsOfHalfLine(high)];
      const own = halves.map((cells) => cells.split("O")[0]);
      const other = halves.map((cells) => cells.split("X")[0]);
      const ownShape = shapeOf(own, "X");
      const otherShape = shapeOf(other, "O");
      rows.push([
        rare(`${direction} line ${halves}`),
        rare(`line ${halves}`),
        uncommon(`own stones ${own.toSorted()}`),
        uncommon(`other stones ${other.toSorted()}`),
        uncommon(`${direction} shapes ${ownShape} ${otherShape}`),
        common(`own shape ${ownShape}`),
        common(`other shape ${otherShape}`),
        uncommon(`${direction} half ${halves[0]}`),
        uncommon(`${direction} half ${halves[1]}`),
        uncommon(`${direction} inner ${halves.map((cells) => cells.slice(0, 2)).toSorted()}`),
      ]);
    }
  }
  return rows;
}

/** The most stones that any unblocked five through the point holds, and how many such fives there are. */
function shapeOf([left, right]: readonly string[], stone: string): string {
  const line = `${[...left].reverse().join("")}.${right}`;
  const counts = Array.from({ length: line.length - 4 }, (_, at) => line.slice(at, at + 5).split(stone).length - 1);
  const most = Math.max(0, ...counts);
  return `${most}x${counts.filter((count) => count === most).length}`;
}

/** Every run of `length` digits that starts at no more than `most` and never rises. */
function descending(length: number, most: number): string[] {
  if (length === 0) return [""];
  const firsts = Array.from({ length: most + 1 }, (_, digit) => digit);
  return firsts.flatMap((first) => descending(length - 1, first).map((rest) => `${first}${rest}`));
}

function crossingFactors(row: number): Factor[] {
  const variant = Math.floor(row / CROSSING_PAIRS);
  const own = CROSSING_SHAPES[Math.floor((row % CROSSING_PAIRS) / CROSSINGS)];
  const other = CROSSING_SHAPES[row % CROSSINGS];
  return [
    rare(`crossings ${own} ${other}`),
    rare(`crossings ${own.slice(0, 2)}. ${other.slice(0, 2)}.`),
    rare(`strongest shapes ${variant} ${own[0]} ${other[0]}`),
    uncommon(`own crossing ${own} against ${other[0]}`),
    uncommon(`other crossing ${other} against ${own[0]}`),
    uncommon(`own crossing ${own} in ${variant}`),
    uncommon(`other crossing ${other} in ${variant}`),
    common(`own crossing ${own}`),
    common(`other crossing ${other}`),
  ];
}

/** The rows of one side in one variant. They learn faster, as only a unit's highest point gets its gradient. */
function lookaheadFactors(side: number): Factor[][] {
  const maker = side % 2 === 0 ? "own" : "other";
  const variant = side >> 1;
  const rowsOf = (kind: string, factorsOf: (crossing: string) => Factor[] = () => []): Factor[][] =>
    CROSSING_SHAPES.map((crossing) =>
      [
        uncommon(`${kind} ${crossing}`),
        uncommon(`${kind} ${crossing.slice(0, 2)}. in ${variant}`),
        common(`${kind} ${crossing[0]}..`),
        ...factorsOf(crossing),
      ].map((factor) => ({ ...factor, name: `${maker} ${factor.name}`, rate: LOOKAHEAD_RATE })),
    );
  const followUps = (forcing: string, shape: string): Factor[][] =>
    rowsOf(`${forcing} then ${shape} with`, (others) => {
      const shapes = [shape, ...others].toSorted().reverse().join("");
      return [uncommon(`${forcing} leads to ${shapes.slice(0, 3)}`), common(`leads to ${shapes.slice(0, 2)}`)];
    });
  return [
    ...rowsOf("forcing point"),
    ...rowsOf("forcing point against"),
    ...["three", "four"].flatMap((forcing) => FOLLOW_UP_DIGITS.flatMap((shape) => followUps(forcing, shape))),
    ...FOLLOW_UP_DIGITS.flatMap((shape) => rowsOf(`follow-up ${shape} against`)),
  ];
}

function headFactors(head: number): Factor[] {
  const situation = head % SITUATIONS;
  const circumstances = [`stage ${situation >> 2}`, `four ${situation & 2}`, `threat ${situation & 1}`];
  return [
    { name: "heads", rate: 0.9, decay: 0.01 },
    { name: `heads in ${Math.floor(head / SITUATIONS)}`, rate: 0.27, decay: 1 },
    ...circumstances.map((each) => ({ name: `heads ${each}`, rate: 0.45, decay: 0.3 })),
  ];
}
