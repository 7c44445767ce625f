// A tree of variations with a place in it. Every change makes a new one, which is what Undo relies on.
import { type Colour, opponentOf, type Size } from "../../game/board.ts";
import { type Point, samePoint } from "../../game/point.ts";
import type { Rule } from "../../game/rule.ts";
import { LineFollower, lineAlong, mainPath, treeOf } from "../../records/game-tree.ts";
import type { GameInfo, GameNode, GameRecord } from "../../records/record.ts";

export interface Study extends GameInfo, Pick<GameRecord, "reason"> {
  readonly rule: Rule;
  readonly root: GameNode;
  /** The child to take at each step from the root. It need not reach the end of the line. */
  readonly branch: readonly number[];
  /** How many of those steps lead to the position on the board. */
  readonly depth: number;
}

/** Three times the moves of the longest game. A file may hold far more empty nodes than a page can list. */
const LONGEST_LINE = 2000;

export function emptyStudy(size: Size, rule: Rule): Study {
  return { size, rule, root: { children: [] }, branch: [], depth: 0 };
}

/** At the end of the main line. */
export function studyOf(record: GameRecord, assumedRule: Rule): Study {
  const study = { ...treeOf(record), rule: record.rule ?? assumedRule, reason: record.reason, branch: [], depth: 0 };
  return goTo(study, Infinity);
}

/** From the root to the end of the line that the board is on. A file's variation may break off at a move on a stone. */
export function lineOf({ size, root, branch }: Study): GameNode[] {
  const line: GameNode[] = [];
  const follower = new LineFollower(size);
  for (let node: GameNode | undefined = root; node && line.length < LONGEST_LINE; ) {
    try {
      follower.follow(node);
    } catch {
      break;
    }
    line.push(node);
    node = node.children[branch[line.length - 1] ?? 0];
  }
  return line;
}

export function currentNode(study: Study): GameNode {
  return lineOf(study)[study.depth];
}

/** The line through the board's position, or only as far as `depth`. */
export function recordAlong(study: Study, depth = Infinity): GameRecord {
  const { size, rule, black, white, root } = study;
  const line = lineOf(study).slice(0, depth + 1);
  const isMainLine = line.at(-1) === [...mainPath(root)].at(-1);
  const ending = isMainLine ? { result: study.result, reason: study.reason } : {};
  return { size, rule, black, white, ...ending, ...lineAlong(size, line) };
}

export function goTo(study: Study, depth: number): Study {
  return { ...study, depth: Math.max(0, Math.min(depth, lineOf(study).length - 1)) };
}

function stepsTaken({ branch, depth }: Study): number[] {
  return Array.from({ length: depth }, (_, index) => branch[index] ?? 0);
}

export function intoChild(study: Study, child: number): Study {
  const isOnTheWay = (study.branch[study.depth] ?? 0) === child;
  return goTo(isOnTheWay ? study : { ...study, branch: [...stepsTaken(study), child] }, study.depth + 1);
}

export function isOnMainLine(study: Study): boolean {
  return stepsTaken(study).every((child) => child === 0);
}

/** A result belongs to the main line's last position, so it goes when that changes. */
function withTree(study: Study, root: GameNode): Study {
  const ends = (from: GameNode): unknown[] => [...mainPath(from)].flatMap(({ move, edits }) => move ?? edits ?? []);
  const [before, after] = [ends(study.root), ends(root)];
  const isSameGame = before.length === after.length && before.every((part, index) => part === after[index]);
  return isSameGame ? { ...study, root } : { ...study, root, result: undefined, reason: undefined };
}

function withNode(study: Study, changed: Partial<GameNode>): Study {
  const line = lineOf(study);
  const root = stepsTaken(study).reduceRight<GameNode>(
    (child, index, depth) => ({ ...line[depth], children: line[depth].children.with(index, child) }),
    { ...line[study.depth], ...changed },
  );
  return withTree(study, root);
}

function withChild(study: Study, child: GameNode): Study {
  const { children } = currentNode(study);
  return intoChild(withNode(study, { children: [...children, child] }), children.length);
}

/** Follows the move if the tree has it, and otherwise starts a variation. */
export function withMovePlayed(study: Study, colour: Colour, point: Point): Study {
  const known = currentNode(study).children.findIndex(
    ({ move }) => move?.point && move.colour === colour && samePoint(move.point, point),
  );
  return known >= 0 ? intoChild(study, known) : withChild(study, { move: { colour, point }, children: [] });
}

/** Adds the moves, and stands after the first. */
export function withLinePlayed(study: Study, colour: Colour, points: readonly Point[]): Study {
  const played = points.reduce(
    (before, point, index) => withMovePlayed(before, index % 2 === 0 ? colour : opponentOf(colour), point),
    study,
  );
  return goTo(played, study.depth + 1);
}

/** Set-up gets a node of its own, so that it cannot spoil the moves that follow from here. */
function atSetUp(study: Study): Study {
  const { move, children } = currentNode(study);
  return move || children.length > 0 ? withChild(study, { children: [] }) : study;
}

export function withStoneSet(study: Study, point: Point, stone: Colour | "empty"): Study {
  const editable = atSetUp(study);
  const old = currentNode(editable).edits;
  const kept = (kind: Colour | "empty"): Point[] => (old?.[kind] ?? []).filter((each) => !samePoint(each, point));
  const edits = { black: kept("black"), white: kept("white"), empty: kept("empty") };
  if (stone !== "empty" || editable.depth > 0) edits[stone].push(point);
  return withNode(editable, { edits });
}

export function withTurn(study: Study, toMove: Colour): Study {
  return withNode(atSetUp(study), { toMove });
}

export function withComment(study: Study, comment: string): Study {
  return withNode(study, { comment: comment || undefined });
}

/** Removes the current node and all that follows it. */
export function withoutBranch(study: Study): Study {
  const steps = stepsTaken(study);
  const parent = { ...study, branch: steps.slice(0, -1), depth: study.depth - 1 };
  return withNode(parent, { children: currentNode(parent).children.toSpliced(steps[parent.depth], 1) });
}

export function asMainLine(study: Study): Study {
  const line = lineOf(study);
  const root = line.reduceRight((child, node, depth) => ({
    ...node,
    children: [child, ...node.children.filter((other) => other !== line[depth + 1])],
  }));
  return { ...withTree(study, root), branch: [] };
}
