// The lowest levels look at each point once, as a beginner does, and never ask what the reply would be.
import { type Board, type Colour, centreOf, opponentOf } from "../game/board.ts";
import { winningRow } from "../game/five.ts";
import { DIRECTIONS, type Point, samePoint, step } from "../game/point.ts";
import { boardOf, isLegal, type Position } from "../game/position.ts";
import type { Random } from "../game/random.ts";
import type { Line } from "./thought.ts";

const SHAPES = ["blockedTwo", "two", "blockedThree", "three", "four", "openFour"] as const;
type Shape = (typeof SHAPES)[number];

/** What it is worth to make each shape, and to make two threats at once, with or without a four among them. */
type Worths = Readonly<Record<Shape | "fourFork" | "threeFork", number>>;

/** What a player notices. Everyone makes a five, and blocks one. */
export interface Eye {
  readonly own: Worths;
  /** For taking the point where the opponent would make it. */
  readonly theirs: Worths;
  /** Up to this much is added to each point at random, so it decides only between points that look alike. */
  readonly whim: number;
}

/** Each four neighbours here make a stretch of five with the point itself. */
const AROUND = [-4, -3, -2, -1, 1, 2, 3, 4];
const OWN_FIVE = 2e6;
const THEIR_FIVE = 1e6;
/** Per step from the centre. */
const EDGE_DISLIKE = 0.1;

export interface Glance {
  /** The legal moves that are not left out, most attractive first. A glance has no opinion on who stands better. */
  readonly seen: Line[];
  /** Whether the first of them blocks a five. */
  readonly isForced: boolean;
}

export function glance(position: Position, eye: Eye, random: Random, exclude: readonly Point[] = []): Glance {
  const { rule, toMove } = position;
  const board = boardOf(position);
  const centre = centreOf(board);
  const worthOf = (point: Point): number => {
    if (winningRow(board, point, toMove, rule)) return OWN_FIVE;
    if (winningRow(board, point, opponentOf(toMove), rule)) return THEIR_FIVE;
    const shapes = worthTo(board, point, toMove, eye.own) + worthTo(board, point, opponentOf(toMove), eye.theirs);
    const whim = shapes > 0 ? eye.whim * random.fraction() : 0;
    return shapes + whim - EDGE_DISLIKE * Math.hypot(point.x - centre.x, point.y - centre.y);
  };
  const ranked = board
    .emptyPoints()
    .filter((point) => !exclude.some((other) => samePoint(other, point)) && isLegal(board, point, toMove, rule))
    .map((point) => ({ point, worth: worthOf(point) }))
    .sort((a, b) => b.worth - a.worth);
  const seen = ranked.map(
    ({ point, worth }): Line => ({
      score: worth === OWN_FIVE ? { kind: "win", plies: 1 } : { kind: "estimate", value: 0 },
      moves: [point],
    }),
  );
  return { seen, isForced: ranked[0]?.worth === THEIR_FIVE };
}

function worthTo(board: Board, point: Point, colour: Colour, worths: Worths): number {
  const shapes = DIRECTIONS.flatMap((direction) => shapeAlong(board, point, direction, colour) ?? []);
  const fours = shapes.filter((shape) => shape === "four").length;
  const threes = shapes.filter((shape) => shape === "three").length;
  const fork = fours + threes < 2 ? 0 : worths[fours > 0 ? "fourFork" : "threeFork"];
  return shapes.reduce((sum, shape) => sum + worths[shape], fork);
}

/** Read from the stretches of five that are still free. A shape is open if it lies in more than one. */
function shapeAlong(board: Board, point: Point, direction: Point, colour: Colour): Shape | undefined {
  const line = AROUND.map((offset) => step(point, direction, offset));
  const stones = line.map((each) => (board.isEmpty(each) ? 0 : board.stoneAt(each) === colour ? 1 : -Infinity));
  const counts = [0, 1, 2, 3, 4].map(
    (start) => stones[start] + stones[start + 1] + stones[start + 2] + stones[start + 3],
  );
  const most = Math.max(0, ...counts);
  const isOpen = counts.indexOf(most) !== counts.lastIndexOf(most);
  // Four stones give no shape either: that row does not win under this rule.
  return most === 0 ? undefined : SHAPES[2 * (most - 1) + Number(isOpen)];
}
