import type { Point } from "./point.ts";

export type Colour = "black" | "white";

/** A dead stone is left by a five in Piskvork's continuous game: it fills its point and is part of no line. */
export type Stone = Colour | "dead";

export const MIN_SIDE = 5;
/** One letter names a column. */
export const MAX_SIDE = 26;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function opponentOf(colour: Colour): Colour {
  return colour === "black" ? "white" : "black";
}

export function square(side: number): Size {
  return { width: side, height: side };
}

export function isOnBoard({ width, height }: Size, { x, y }: Point): boolean {
  return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < width && y < height;
}

export function centreOf({ width, height }: Size): Point {
  return { x: Math.floor(width / 2), y: Math.floor(height / 2) };
}

/** Throws a `RangeError` unless Pentad can play on a board of this size. */
export function checkSize({ width, height }: Size): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= MIN_SIDE && side <= MAX_SIDE)) {
    throw new RangeError(`a board has ${MIN_SIDE} to ${MAX_SIDE} points a side, not ${width}x${height}`);
  }
}

/** Stones on a grid, with no notion of rule or turn. */
export class Board implements Size {
  readonly width: number;
  readonly height: number;
  private readonly stones: (Stone | undefined)[];

  constructor(size: Size) {
    checkSize(size);
    this.width = size.width;
    this.height = size.height;
    this.stones = new Array<Stone | undefined>(size.width * size.height).fill(undefined);
  }

  get isFull(): boolean {
    return !this.stones.includes(undefined);
  }

  /** The stone on a point; `undefined` if the point is empty or off the board. */
  stoneAt(point: Point): Stone | undefined {
    return isOnBoard(this, point) ? this.stones[this.indexOf(point)] : undefined;
  }

  isEmpty(point: Point): boolean {
    return isOnBoard(this, point) && this.stones[this.indexOf(point)] === undefined;
  }

  place(point: Point, stone: Stone): void {
    if (!isOnBoard(this, point)) {
      throw new RangeError(`${point.x},${point.y} is off a ${this.width}x${this.height} board`);
    }
    if (!this.isEmpty(point)) throw new RangeError(`${point.x},${point.y} is occupied`);
    this.stones[this.indexOf(point)] = stone;
  }

  remove(point: Point): void {
    if (this.stoneAt(point) === undefined) throw new RangeError(`there is no stone on ${point.x},${point.y}`);
    this.stones[this.indexOf(point)] = undefined;
  }

  /** Asks a question about the board as it would be with one more stone. */
  withStone<T>(point: Point, stone: Stone, ask: () => T): T {
    this.place(point, stone);
    try {
      return ask();
    } finally {
      this.remove(point);
    }
  }

  /** The empty points, row by row. */
  emptyPoints(): Point[] {
    const points: Point[] = [];
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) if (this.isEmpty({ x, y })) points.push({ x, y });
    }
    return points;
  }

  private indexOf({ x, y }: Point): number {
    return y * this.width + x;
  }
}
