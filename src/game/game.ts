import { Board, type Colour, type Size } from "./board.ts";
import { winningRow } from "./five.ts";
import { type Foul, foulAt } from "./foul.ts";
import type { Point } from "./point.ts";
import { colourOfMove, type Position, positionAfter } from "./position.ts";
import { checkRule, type Rule } from "./rule.ts";

export type Outcome =
  | { readonly reason: "five"; readonly winner: Colour; readonly row: readonly Point[] }
  | { readonly reason: "foul"; readonly winner: "white"; readonly foul: Foul }
  | { readonly reason: "full"; readonly winner: undefined };

/** Puts the stone down, and says how that ends the game, if it does. Throws a `RangeError` if it is impossible. */
export function playOn(board: Board, point: Point, colour: Colour, rule: Rule): Outcome | undefined {
  const mayFoul = rule === "renju" && colour === "black" && board.isEmpty(point);
  const foul = mayFoul ? foulAt(board, point) : undefined;
  board.place(point, colour);
  const row = winningRow(board, point, colour, rule);
  if (row) return { reason: "five", winner: colour, row };
  if (foul) return { reason: "foul", winner: "white", foul };
  return board.isFull ? { reason: "full", winner: undefined } : undefined;
}

/** A game under a referee: moves alternate, Black first, until it is decided. */
export class Game {
  readonly board: Board;
  readonly rule: Rule;
  private readonly played: Point[] = [];
  private decided: Outcome | undefined;

  constructor(size: Size, rule: Rule, moves: readonly Point[] = []) {
    checkRule(rule);
    this.board = new Board(size);
    this.rule = rule;
    for (const move of moves) this.play(move);
  }

  get moves(): readonly Point[] {
    return this.played;
  }

  get toMove(): Colour {
    return colourOfMove(this.played.length);
  }

  get outcome(): Outcome | undefined {
    return this.decided;
  }

  get position(): Position {
    return positionAfter(this.board, this.rule, this.played);
  }

  /** Plays a move and judges it. A foul is played, and loses. Throws a `RangeError` if the move is impossible. */
  play(point: Point): Outcome | undefined {
    if (this.decided) throw new RangeError("the game is over");
    this.decided = playOn(this.board, point, this.toMove, this.rule);
    this.played.push(point);
    return this.decided;
  }

  /** Takes back the last move and returns it. */
  undo(): Point | undefined {
    const last = this.played.pop();
    if (last) this.board.remove(last);
    this.decided = undefined;
    return last;
  }
}
