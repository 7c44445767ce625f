import type { Point } from "../game/point.ts";
import { printable } from "./text.ts";

const MAX_TEXT = 400;

/** What a brain says to a manager. */
export type Reply =
  | { readonly kind: "ok" }
  | { readonly kind: "move"; readonly point: Point }
  /** With no points, it takes Black. */
  | { readonly kind: "swap2"; readonly points: readonly Point[] }
  | { readonly kind: "forbid"; readonly points: readonly Point[] }
  | { readonly kind: "about"; readonly fields: Readonly<Record<string, string>> }
  | { readonly kind: "message" | "error" | "unknown"; readonly text: string };

/** One line, without its ending. */
export function formatReply(reply: Reply): string {
  switch (reply.kind) {
    case "ok":
      return "OK";
    case "move":
      return `${reply.point.x},${reply.point.y}`;
    case "swap2":
      return reply.points.map(({ x, y }) => `${x},${y}`).join(" ") || "SWAP";
    case "forbid":
      return `FORBID ${reply.points.map(({ x, y }) => twoDigits(x) + twoDigits(y)).join("")}.`;
    case "about":
      return Object.entries(reply.fields)
        .map(([key, value]) => `${key}="${value}"`)
        .join(", ");
    default:
      return `${reply.kind.toUpperCase()} ${printable(reply.text.slice(0, MAX_TEXT))}`;
  }
}

function twoDigits(value: number): string {
  return String(value).padStart(2, "0");
}
