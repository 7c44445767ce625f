import type { Point } from "./point.ts";

const FIRST_LETTER = "a".charCodeAt(0);

/** `h8` for 7,7: the letter is the column (`i` is not skipped), and rows count from 1 at the top. */
export function formatPoint({ x, y }: Point): string {
  return `${String.fromCharCode(FIRST_LETTER + x)}${y + 1}`;
}

export function formatMoves(moves: readonly Point[], separator = ""): string {
  return moves.map(formatPoint).join(separator);
}

/** Reads `h8i9j10`, in any case and with any spaces, commas or semicolons between moves. Throws a `SyntaxError`. */
export function parseMoves(text: string): Point[] {
  const moves: Point[] = [];
  for (const { 1: letter, 2: row, 3: stray, index } of text.matchAll(/([a-z])([1-9]\d?)(?!\d)|([^\s,;])/gi)) {
    if (stray !== undefined) {
      const found = JSON.stringify(text.slice(index, index + 8));
      throw new SyntaxError(`move ${moves.length + 1} should be a letter and a row, such as h8, not ${found}`);
    }
    moves.push({ x: letter.toLowerCase().charCodeAt(0) - FIRST_LETTER, y: Number(row) - 1 });
  }
  return moves;
}
