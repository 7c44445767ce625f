// Judges a claimed win by the rules in `src/game`, and by nothing else. The attacker is only asked for its moves.
import { type Board, type Colour, opponentOf } from "../../../game/board.ts";
import { winningRow } from "../../../game/five.ts";
import { formatPoint } from "../../../game/notation.ts";
import { DIRECTIONS, type Point, step } from "../../../game/point.ts";
import { boardOf, isLegal, type Position, withMove } from "../../../game/position.ts";

/** A stone further along a line than this from a point has no bearing on a five there. */
const DISTANCES = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];

/** Whether `line` is legal play that ends in the side to move's five, or in a foul that blocks one. */
export function isWinningLine(position: Position, line: readonly Point[]): boolean {
  const { rule, toMove: attacker } = position;
  const board = boardOf(position);
  return (
    line.length > 0 &&
    line.every((move, index) => {
      const colour = index % 2 === 0 ? attacker : opponentOf(attacker);
      if (!board.isEmpty(move)) return false;
      const isFoul = !isLegal(board, move, colour, rule);
      const wins = (who: Colour): boolean => winningRow(board, move, who, rule) !== undefined;
      const isRight =
        index < line.length - 1 ? !isFoul && !wins(colour) : wins(attacker) && isFoul === (index % 2 === 1);
      board.place(move, colour);
      return isRight;
    })
  );
}

/** Plays every legal defence, on every empty point, against an attacker. */
export class ProofCheck {
  /** The positions in which the attacker has won so far. */
  private readonly won = new Set<string>();
  private readonly start: Position;
  private readonly board: Board;
  private readonly attacker: Colour;
  private readonly defender: Colour;
  private readonly askAttacker: (position: Position) => Point | undefined;

  constructor(start: Position, askAttacker: (position: Position) => Point | undefined) {
    this.start = start;
    this.board = boardOf(start);
    this.attacker = start.toMove;
    this.defender = opponentOf(start.toMove);
    this.askAttacker = askAttacker;
  }

  get positionCount(): number {
    return this.won.size;
  }

  passes(): boolean {
    const empty = this.board.emptyPoints();
    return this.attackerWins(this.start, [], empty, empty);
  }

  /** `own` and `theirs` include every point on which the attacker and the defender could make five. */
  private attackerWins(position: Position, played: string[], own: Point[], theirs: Point[]): boolean {
    if (this.fivesAmong(own, this.attacker).length > 0) return true;
    const key = played.toSorted().join("");
    if (this.won.has(key)) return true;
    const move = this.askAttacker(position);
    if (!move || !isLegal(this.board, move, this.attacker, position.rule)) return false;
    const wins = this.board.withStone(move, this.attacker, () => {
      if (this.fivesAmong(theirs, this.defender).length > 0) return false;
      return this.defenderLoses(withMove(position, move), [...played, `+${formatPoint(move)}`], move);
    });
    if (wins) this.won.add(key);
    return wins;
  }

  /** The defender cannot make five, so against a four only a move in line with its fifth point can matter. */
  private defenderLoses(position: Position, played: string[], last: Point): boolean {
    const { board, defender } = this;
    const fives = this.fivesAmong(around(last), this.attacker);
    const defences = fives.length > 0 ? around(fives[0]).filter((point) => board.isEmpty(point)) : board.emptyPoints();
    const loses = (move: Point): boolean =>
      board.withStone(
        move,
        defender,
        () =>
          this.fivesAmong(fives, this.attacker).length > 0 ||
          this.attackerWins(withMove(position, move), [...played, `-${formatPoint(move)}`], [], around(move)),
      );
    return (
      defences.length > 0 && defences.every((move) => !isLegal(board, move, defender, position.rule) || loses(move))
    );
  }

  private fivesAmong(points: readonly Point[], colour: Colour): Point[] {
    return points.filter(
      (point) => this.board.isEmpty(point) && winningRow(this.board, point, colour, this.start.rule),
    );
  }
}

/** A point, and those in line with it that are within reach. */
function around(point: Point): Point[] {
  return [point, ...DIRECTIONS.flatMap((direction) => DISTANCES.map((distance) => step(point, direction, distance)))];
}
