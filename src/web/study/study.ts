// The model of the Study screen: a tree of variations, a place in it, and the edits that can be undone. Once it is
// open, whatever is done takes time in proportion to the length of a line, never to the size of the tree.
import type { ReviewedMove } from "../../engine/review/review.ts";
import { type Colour, checkSize, opponentOf, type Size } from "../../game/board.ts";
import { formatMoves } from "../../game/notation.ts";
import { type Point, samePoint } from "../../game/point.ts";
import type { Rule } from "../../game/rule.ts";
import { treeOf } from "../../records/game-tree.ts";
import { isStart } from "../../records/markup.ts";
import type { GameRecord } from "../../records/record.ts";
import { infoIn } from "../../records/sgf/game-info.ts";
import { Observable } from "../common/observable.ts";
import type { Parts } from "../library/entry.ts";
import type { EntryWriter, NewEntry } from "../library/library.ts";
import { checkedGame, recordOf } from "../play/local-game.ts";
import { isBlank, lineThrough, mainRecord, recordOfLine, summaryOf } from "./study-lines.ts";
import { HEADER, type Header, PLACE, type Place } from "./study-parts.ts";
import { ROOT, Tree, type TreeNode } from "./tree.ts";

const MOST_UNDONE = 1000;
const ASSUMED_RULE = "freestyle";

/** What to set, in order, to go one step back or on in the history. */
interface Edit {
  readonly changes: readonly (readonly [id: number, fields: Partial<TreeNode>])[];
  readonly header: Header;
  /** Where the board then stands, and where it stands once this step is taken back in turn. */
  readonly place: Place;
  readonly otherPlace: Place;
}

/** A record as a new entry for the library. */
export function studyEntry(record: GameRecord): NewEntry {
  return Study.of(record).asEntry();
}

export function playedIn({ game }: Parts): GameRecord | undefined {
  return game === undefined ? undefined : recordOf(checkedGame(game));
}

export class Study extends Observable {
  header: Header;
  /** From the root to the end of the line that the board is on. A file's variation may break off at a move on a stone. */
  line: readonly number[] = [ROOT];
  /** How many steps along `line` the board stands. */
  depth = 0;
  readonly tree: Tree;
  private readonly writer: EntryWriter | undefined;
  private readonly undoable: Edit[] = [];
  private readonly redoable: Edit[] = [];
  /** What takes back the edit that is being made. */
  private reversal: [number, Partial<TreeNode>][] = [];
  /** The node whose comment is being typed. All of that is one edit. */
  private typingAt: number | undefined;

  private constructor(header: Header, tree: Tree, writer: EntryWriter | undefined) {
    super();
    checkSize(header.size);
    this.header = header;
    this.tree = tree;
    this.writer = writer;
  }

  /** At the end of the main line. A RenLib library opens at its start position, or else where it first branches. */
  static of(record: GameRecord, writer?: EntryWriter): Study {
    const { size, rule = ASSUMED_RULE, black, white, result, reason } = record;
    const study = new Study({ size, rule, black, white }, Tree.of(treeOf(record).root), writer);
    study.stand({ line: [], depth: Infinity });
    const node = study.line.findLast((id) => study.tree.node(id).move ?? study.tree.node(id).edits) ?? ROOT;
    study.header.ending = result && { result, reason, node };
    const { tree } = study;
    const line = record.codePage && (tree.lineTo(isStart) ?? tree.lineTo(({ children }) => children.length > 1));
    if (line) study.stand({ line, depth: line.length - 1 });
    return study;
  }

  /** An entry's study. For a game that was played here, its moves are the main line. Throws if it is damaged. */
  static stored(parts: Parts, writer?: EntryWriter): Study {
    const played = playedIn(parts);
    const study =
      played && !parts.study
        ? Study.of({ size: played.size, rule: played.rule, moves: [] }, writer)
        : new Study(HEADER.parse(parts.study), Tree.stored(parts), writer);
    if (played) study.followGame(played);
    const place = PLACE.safeParse(parts.place).data;
    study.stand(place && place.played === study.header.played ? place : { line: [], depth: Infinity });
    return study;
  }

  get here(): TreeNode {
    return this.tree.node(this.line[this.depth]);
  }

  get canUndo(): boolean {
    return this.undoable.length > 0;
  }

  get canRedo(): boolean {
    return this.redoable.length > 0;
  }

  get isOnMainLine(): boolean {
    return this.line.slice(1, this.depth + 1).every((id, index) => this.tree.node(this.line[index]).children[0] === id);
  }

  get isBlank(): boolean {
    return isBlank(this);
  }

  /** The line through the board's position, or only as far as `depth`. */
  recordAlong(depth = Infinity): GameRecord {
    return recordOfLine(this, this.line.slice(0, depth + 1));
  }

  /** The main line, with the whole tree. Only this takes time in proportion to the tree. */
  wholeRecord(): GameRecord {
    return { ...mainRecord(this), root: this.tree.toGameNode() };
  }

  asEntry(): NewEntry {
    const name = infoIn([this.tree.node(ROOT)], "GN");
    return { summary: { ...summaryOf(this), kind: "study", name }, parts: this.takeChanges() };
  }

  goTo(depth: number): void {
    this.show({ line: this.line, depth });
  }

  /** Steps to a child of the node on the board. */
  goInto(child: number): void {
    this.show(this.placeAt(child));
  }

  /** Follows the move if the tree has it, and otherwise starts a variation. */
  play(colour: Colour, point: Point): void {
    this.playLine(colour, [point]);
  }

  /** Adds the moves, and stands after the first. */
  playLine(colour: Colour, points: readonly Point[]): void {
    const { depth } = this;
    this.edit(() => {
      for (const [index, point] of points.entries()) {
        this.stepOrAdd({ move: { colour: index % 2 === 0 ? colour : opponentOf(colour), point }, children: [] });
      }
      this.stand({ line: this.line, depth: depth + 1 });
    });
  }

  setStone(point: Point, stone: Colour | "empty"): void {
    this.edit(() => {
      this.enterSetUp();
      const old = this.here.edits;
      const kept = (kind: Colour | "empty"): Point[] => (old?.[kind] ?? []).filter((each) => !samePoint(each, point));
      const edits = { black: kept("black"), white: kept("white"), empty: kept("empty") };
      if (stone !== "empty" || this.depth > 0) edits[stone].push(point);
      this.change(this.line[this.depth], { edits });
    });
  }

  setTurn(toMove: Colour): void {
    this.edit(() => {
      this.enterSetUp();
      this.change(this.line[this.depth], { toMove });
    });
  }

  setBoard(board: { readonly rule: Rule; readonly size?: Size }): void {
    this.edit(() => {
      this.header = { ...this.header, ...board };
    });
  }

  /** Calls in a row for one node are one edit, until `endComment` or anything else is done. */
  typeComment(text: string): void {
    const id = this.line[this.depth];
    const comment = text || undefined;
    if (this.typingAt === id) {
      this.tree.change(id, { comment });
      this.save();
    } else this.edit(() => this.change(id, { comment }));
    this.typingAt = id;
  }

  endComment(): void {
    this.typingAt = undefined;
  }

  /** Removes the node on the board, and all that follows it. */
  deleteBranch(): void {
    if (this.depth === 0) return;
    this.edit(() => {
      const [parent, id] = this.line.slice(this.depth - 1);
      this.change(parent, { children: this.tree.node(parent).children.filter((child) => child !== id) });
      this.stand({ line: this.line, depth: this.depth - 1 });
    });
  }

  makeMainLine(): void {
    this.edit(() => this.promoteLine());
  }

  /** Keeps a review of the moves at `ids`. It is no edit, so Undo leaves it alone. */
  keepReview(ids: readonly number[], rule: Rule, reviewed: readonly ReviewedMove[]): void {
    for (const [index, { played, best, marks }] of reviewed.entries()) {
      const better = marks.length > 0 ? { score: best.score, moves: best.moves } : undefined;
      this.tree.change(ids[index], { review: { rule, score: played.score, marks, better } });
    }
    this.save();
  }

  undo(): void {
    this.travel(this.undoable, this.redoable);
  }

  redo(): void {
    this.travel(this.redoable, this.undoable);
  }

  /** Makes a game that has been played on since the main line again. What was studied stays, as variations. */
  followGame(game: GameRecord): void {
    const { size, rule = ASSUMED_RULE, black, white, result, reason } = game;
    const played = [size.width, rule, formatMoves(game.moves), result].join(" ");
    if (played === this.header.played) return;
    this.header = { size, rule, black, white, played };
    this.stand({ line: [], depth: 0 });
    const moves = Tree.of(treeOf(game).root);
    for (let [id] = moves.node(ROOT).children; id !== undefined; [id] = moves.node(id).children) {
      this.stepOrAdd({ ...moves.node(id), children: [] });
    }
    this.stand(this.place);
    this.promoteLine();
    this.header.ending = result && { result, reason, node: this.line[this.depth] };
    this.undoable.length = 0;
    this.redoable.length = 0;
  }

  private get place(): Place {
    return { line: this.line, depth: this.depth, played: this.header.played };
  }

  private placeAt(child: number): Place {
    const line = this.line[this.depth + 1] === child ? this.line : [...this.line.slice(0, this.depth + 1), child];
    return { line, depth: this.depth + 1 };
  }

  private stand({ line, depth }: Place): void {
    this.line = lineThrough(this, line);
    this.depth = Math.max(0, Math.min(depth, this.line.length - 1));
  }

  private show(place: Place): void {
    this.typingAt = undefined;
    this.stand(place);
    this.writer?.note("place", this.place);
    this.notify();
  }

  private stepOrAdd(node: TreeNode): void {
    const { children } = this.here;
    const isSameMove = (id: number): boolean => {
      const [known, move] = [this.tree.node(id).move, node.move];
      return !!known?.point && !!move?.point && known.colour === move.colour && samePoint(known.point, move.point);
    };
    const known = children.find(isSameMove);
    const child = known ?? this.tree.add(node);
    if (known === undefined) this.change(this.line[this.depth], { children: [...children, child] });
    ({ line: this.line, depth: this.depth } = this.placeAt(child));
  }

  /** Set-up gets a node of its own, so that it cannot spoil the moves that follow from here. */
  private enterSetUp(): void {
    if (this.here.move || this.here.children.length > 0) this.stepOrAdd({ children: [] });
  }

  private promoteLine(): void {
    for (const [index, id] of this.line.slice(1).entries()) {
      const { children } = this.tree.node(this.line[index]);
      if (children[0] !== id)
        this.change(this.line[index], { children: [id, ...children.filter((each) => each !== id)] });
    }
  }

  private change(id: number, fields: Partial<TreeNode>): void {
    const node = this.tree.node(id);
    this.reversal.push([id, Object.fromEntries(Object.keys(fields).map((name) => [name, Reflect.get(node, name)]))]);
    this.tree.change(id, fields);
  }

  /** Does `work`, and returns the edit that takes it back. */
  private reversalOf(work: () => void): Edit {
    const { header, place } = this;
    this.reversal = [];
    this.typingAt = undefined;
    work();
    this.stand(this.place);
    return { changes: this.reversal.toReversed(), header, place, otherPlace: this.place };
  }

  private edit(work: () => void): void {
    const reversal = this.reversalOf(work);
    if (reversal.changes.length === 0 && reversal.header === this.header) {
      this.show(this.place);
      return;
    }
    if (this.undoable.push(reversal) > MOST_UNDONE) this.undoable.shift();
    this.redoable.length = 0;
    this.save();
  }

  private travel(from: Edit[], to: Edit[]): void {
    const edit = from.pop();
    if (!edit) return;
    const reversal = this.reversalOf(() => {
      for (const [id, fields] of edit.changes) this.change(id, fields);
      this.header = edit.header;
      this.stand(edit.place);
    });
    // The board goes to where the edit was made, wherever it has been since.
    to.push({ ...reversal, place: edit.otherPlace, otherPlace: edit.place });
    this.save();
  }

  private takeChanges(): Parts {
    return { ...this.tree.takeChanges(), study: this.header, place: this.place };
  }

  private save(): void {
    // A game is listed as it was played, whatever is tried here.
    const summary = this.header.played ? { isBlank: false, isStudied: true } : summaryOf(this);
    this.writer?.save(summary, this.takeChanges());
    this.notify();
  }
}
