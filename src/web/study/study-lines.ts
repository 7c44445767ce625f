// Reads a study's lines as games.
import { LineFollower, lineAlong } from "../../records/game-tree.ts";
import type { GameRecord } from "../../records/record.ts";
import { type Summary, summaryOfRecord } from "../library/entry.ts";
import type { Header } from "./study-parts.ts";
import { asStep, ROOT, type Tree, type TreeNode } from "./tree.ts";

/** Three times the moves of the longest game. A file may hold far more empty nodes than a page can list. */
const LONGEST_LINE = 2000;

interface Contents {
  readonly tree: Tree;
  readonly header: Header;
}

/** Keeps to `wanted` for as long as the tree does, and then to the first children. */
export function lineThrough({ tree, header }: Contents, wanted: readonly number[]): number[] {
  const line: number[] = [];
  const follower = new LineFollower(header.size);
  for (let id: number | undefined = ROOT; id !== undefined && line.length < LONGEST_LINE; ) {
    const node: TreeNode = tree.node(id);
    try {
      follower.follow(asStep(node));
    } catch {
      break;
    }
    line.push(id);
    id = node.children.includes(wanted[line.length]) ? wanted[line.length] : node.children[0];
  }
  return line;
}

/** Nothing but a choice of rule and board. */
export function isBlank({ tree, header }: Contents): boolean {
  const { children, comment, edits, properties } = tree.node(ROOT);
  const { black, white, ending, played } = header;
  const hasInfo = Object.keys(properties ?? {}).some((name) => name !== "RU");
  return children.length === 0 && !(comment ?? edits ?? black ?? white ?? ending ?? played) && !hasInfo;
}

export function recordOfLine({ tree, header }: Contents, line: readonly number[]): GameRecord {
  const { size, rule, black, white, ending } = header;
  const steps = line.map((id) => asStep(tree.node(id)));
  const end = ending ? line.indexOf(ending.node) : -1;
  const endsThere = end >= 0 && steps.slice(end + 1).every(({ move, edits }) => !move && !edits);
  const result = endsThere && { result: ending?.result, reason: ending?.reason };
  return { size, rule, black, white, ...result, ...lineAlong(size, steps) };
}

/** A move that is tried after the end of the game does not take its result away. */
export function mainRecord(study: Contents): GameRecord {
  const line = lineThrough(study, []);
  const { ending } = study.header;
  const result = ending && line.includes(ending.node) && { result: ending.result, reason: ending.reason };
  return { ...recordOfLine(study, line), ...result };
}

export function summaryOf(study: Contents): Omit<Summary, "kind"> {
  return { ...summaryOfRecord(mainRecord(study), study.header.rule), isBlank: isBlank(study), isStudied: true };
}
