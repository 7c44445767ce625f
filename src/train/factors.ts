// Most lines are too rare to be learned alone, so each row of weights is a sum of factors that similar rows share.
import { THREAT_COUNT } from "../kernel/assembly/codes.ts";
import {
  CHANNELS,
  CONVOLUTION_ROW,
  DIAGONAL_ROW,
  HALF_LINES,
  HEAD_ROW,
  HEAD_SIZE,
  STONE_ROW,
  THREAT_PAIRS,
  THREAT_ROW,
} from "../kernel/assembly/network-shape.ts";
import { WEIGHT_ROWS } from "./assembly/sizes.ts";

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

/** The factors of every row of weights, in the order of the rows. */
export const ROW_FACTORS: readonly (readonly Factor[])[] = listFactors();

function listFactors(): Factor[][] {
  const rows = [...lineFactors("straight"), ...lineFactors("diagonal")];
  for (let row = 2 * DIAGONAL_ROW; row < WEIGHT_ROWS; row++) {
    if (row < STONE_ROW) rows.push(threatFactors(row - THREAT_ROW));
    else if (row < CONVOLUTION_ROW) rows.push([{ name: `stone ${row}`, rate: 4, decay: 0 }]);
    else if (row < HEAD_ROW) rows.push([{ name: `convolution ${row}`, rate: 1, decay: 0 }]);
    else rows.push(headFactors(row - HEAD_ROW));
  }
  return rows;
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

function threatFactors(row: number): Factor[] {
  const variant = Math.floor(row / THREAT_PAIRS);
  const own = Math.floor((row % THREAT_PAIRS) / THREAT_COUNT);
  const other = row % THREAT_COUNT;
  return [
    rare(`threats ${variant} ${own} ${other}`),
    uncommon(`threats ${own} ${other}`),
    uncommon(`own threat ${variant} ${own}`),
    uncommon(`other threat ${variant} ${other}`),
    common(`own threat ${own}`),
    common(`other threat ${other}`),
  ];
}

function headFactors(row: number): Factor[] {
  return [{ name: `head ${row}`, rate: 0.3, decay: 1 }, common(`heads ${row % (HEAD_SIZE / CHANNELS)}`)];
}
