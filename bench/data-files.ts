import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Point } from "../src/game/point.ts";

export type Pairs = readonly (readonly [number, number])[];

export function readLines<Entry>(folder: string, name: string): Entry[] {
  const lines = new TextDecoder().decode(readFileSync(join(folder, name))).split(/[\r\n]+/);
  return lines.filter((line) => line.trim() !== "").map((line) => JSON.parse(line));
}

export function pointsOf(pairs: Pairs): Point[] {
  return pairs.map(([x, y]) => ({ x, y }));
}
