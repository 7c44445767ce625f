import type { Colour } from "../game/board.ts";
import type { Point } from "../game/point.ts";
import { RULES, type Rule } from "../game/rule.ts";
import { BLACK, ROW, TOP_MARGIN, WHITE } from "./assembly/codes.ts";

export function cellOf({ x, y }: Point): number {
  return (y + TOP_MARGIN) * ROW + x;
}

export function pointOf(cell: number): Point {
  return { x: cell % ROW, y: Math.floor(cell / ROW) - TOP_MARGIN };
}

export function codeOfColour(colour: Colour): number {
  return colour === "black" ? BLACK : WHITE;
}

export function codeOfRule(rule: Rule): number {
  return RULES.indexOf(rule);
}
