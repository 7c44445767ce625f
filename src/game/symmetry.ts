import type { Size } from "./board.ts";
import type { Point } from "./point.ts";

/** A square has 8 symmetries, numbered from 0, the identity. Only the first 4 map a rectangle onto itself. */
export function countSymmetries({ width, height }: Size): number {
  return width === height ? 8 : 4;
}

export function transform({ x, y }: Point, { width, height }: Size, symmetry: number): Point {
  const column = symmetry & 1 ? width - 1 - x : x;
  const row = symmetry & 2 ? height - 1 - y : y;
  return symmetry & 4 ? { x: row, y: column } : { x: column, y: row };
}
