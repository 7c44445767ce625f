import { checkSize, isOnBoard, square } from "../game/board.ts";
import { formatMoves, parseMoves } from "../game/notation.ts";
import type { Point } from "../game/point.ts";
import { RULES, type Rule } from "../game/rule.ts";

/** A game of self-play. After the opening, each move has the search's own choice and its score for the mover. */
export interface ScoredGame {
  readonly rule: Rule;
  readonly size: number;
  readonly opening: readonly Point[];
  readonly played: readonly Point[];
  readonly best: readonly Point[];
  readonly scores: readonly number[];
}

const VERSION = 1;

/** One line of JSON. */
export function formatScoredGame({ rule, size, opening, played, best, scores }: ScoredGame): string {
  const moves = { opening: formatMoves(opening), played: formatMoves(played), best: formatMoves(best) };
  return JSON.stringify({ version: VERSION, rule, size, ...moves, scores });
}

/** Throws, naming the cause, if the line is not a game. */
export function parseScoredGame(line: string): ScoredGame {
  const { version, rule, size, scores, ...texts } = JSON.parse(line);
  if (version !== VERSION)
    throw new Error(`the game has version ${JSON.stringify(version)}; this Pentad reads ${VERSION}`);
  if (!RULES.includes(rule)) throw new Error(`${rule} is not a rule`);
  const board = square(size);
  checkSize(board);
  const [opening, played, best] = [texts.opening, texts.played, texts.best].map((text) => parseMoves(String(text)));
  if (![...opening, ...played, ...best].every((move) => isOnBoard(board, move))) {
    throw new Error("a move is off the board");
  }
  if (!Array.isArray(scores) || scores.length !== played.length || best.length !== played.length) {
    throw new Error("each move needs a best move and a score");
  }
  if (!scores.every(Number.isInteger)) throw new Error("a score is not a whole number");
  return { rule, size, opening, played, best, scores };
}
