// The model of the two playing screens: a game in the library, its clock, and undo and redo.
import type { Act, Seat } from "../../game/opening/opening.ts";
import { Observable } from "../common/observable.ts";
import { type Summary, summaryOfRecord } from "../library/entry.ts";
import type { Library, NewEntry, OpenEntry } from "../library/library.ts";
import {
  checkedGame,
  type GameState,
  type LocalGame,
  newGame,
  recordOf,
  stateOf,
  type Terms,
  undone,
  withActs,
} from "./local-game.ts";

/** A page cannot be sure to save as it closes, so a running clock is stored this often, in milliseconds. */
const CLOCK_SAVE_INTERVAL = 1000;

/** `thinking` is the time spent so far on the act that is due. */
export function gameEntry(played: LocalGame, thinking = 0): NewEntry {
  return { summary: summaryOf(played), parts: { game: played, thinking } };
}

function summaryOf(played: LocalGame): Summary {
  const { engine, rule } = played.terms;
  return {
    kind: engine ? "engine" : "two-people",
    level: engine?.level,
    ...summaryOfRecord(recordOf(played), rule),
    isBlank: played.acts.length === 0,
  };
}

/**
 * The clock starts with the first act. It runs only while the game is on the screen, in the tab that last took it up,
 * and on the engine's turn only while the engine is at work.
 */
export class Play extends Observable {
  played: LocalGame;
  state: GameState;
  isEngineAtWork = false;
  private readonly library: Library;
  private readonly open: OpenEntry;
  /** What Undo took back, the latest last. */
  private redoable: { readonly played: LocalGame; readonly thinking: number }[] = [];
  private isShown = false;
  /** When the clock was last read into the entry, while it runs. */
  private since: number | undefined;

  /** Throws if the entry is damaged. */
  constructor(library: Library, open: OpenEntry) {
    super();
    this.library = library;
    this.open = open;
    this.played = checkedGame(open.parts.game);
    this.state = stateOf(this.played);
  }

  get isInThisTab(): boolean {
    return this.open.isClaimed;
  }

  get isEnginesTurn(): boolean {
    return !this.state.isOver && this.state.seat === this.played.terms.engine?.seat;
  }

  get isPersonsTurn(): boolean {
    return !this.state.isOver && !this.isEnginesTurn;
  }

  get canUndo(): boolean {
    return undone(this.played) !== undefined;
  }

  get canRedo(): boolean {
    return this.redoable.length > 0;
  }

  /** Whether a new game may take its place, and nothing be lost. */
  get isBlank(): boolean {
    return this.played.acts.length === 0 && !this.canRedo && !this.open.entry.isStudied && !this.open.entry.name;
  }

  /** In milliseconds. */
  timeLeft(seat: Seat): number {
    return this.state.clocks[seat] - (seat === this.state.seat ? this.thinking() : 0);
  }

  setShown(isShown: boolean): void {
    this.keepClock();
    this.isShown = isShown;
    this.isEngineAtWork = false;
    this.restartClock();
  }

  setEngineAtWork(isAtWork: boolean): void {
    if (isAtWork === this.isEngineAtWork) return;
    this.keepClock();
    this.isEngineAtWork = isAtWork;
    this.restartClock();
    this.notify();
  }

  /** Stops the game in any other tab, and runs it here. */
  takeUp(): void {
    this.keepClock();
    this.library.claim(this.open);
    this.restartClock();
    this.notify();
  }

  /** Call it several times a second. */
  tick(): void {
    if (!this.isInThisTab) this.since = undefined;
    if (this.since === undefined || this.flagFalls()) return;
    if (Date.now() - this.since >= CLOCK_SAVE_INTERVAL) this.keepClock();
  }

  /** Throws if one is not possible. */
  act(...acts: readonly Act[]): void {
    // A browser may hold a timer back.
    if (this.state.isOver || this.flagFalls()) return;
    this.redoable = [];
    this.set(withActs(this.played, acts, this.thinking()), 0);
  }

  resign(seat: Seat): void {
    if (this.state.isOver || this.flagFalls()) return;
    this.redoable = [];
    this.set({ ...this.played, forfeit: { seat, by: "resigning" } }, this.thinking());
  }

  undo(): void {
    const before = undone(this.played);
    if (!before) return;
    const thinking = this.thinking();
    this.redoable.push({ played: this.played, thinking });
    // To resign and take it back must gain no time.
    this.set(before, this.played.forfeit?.by === "resigning" ? thinking : 0);
  }

  redo(): void {
    const after = this.redoable.pop();
    if (after)
      this.set(after.played, after.played.forfeit ? Math.max(after.thinking, this.thinking()) : after.thinking);
  }

  /** Only for a game that `isBlank`. */
  restart(terms: Terms): void {
    this.set(newGame(terms), 0);
  }

  private thinking(): number {
    const running = this.since !== undefined && this.isInThisTab ? Math.max(0, Date.now() - this.since) : 0;
    return (Number(this.open.parts.thinking) || 0) + running;
  }

  private flagFalls(): boolean {
    const { seat } = this.state;
    if (this.timeLeft(seat) > 0) return false;
    this.redoable = [];
    this.set({ ...this.played, forfeit: { seat, by: "time" } }, this.thinking());
    return true;
  }

  private keepClock(): void {
    if (this.since === undefined || !this.isInThisTab) return;
    if (this.played.terms.clock) this.library.note(this.open, "thinking", this.thinking());
    else this.open.parts.thinking = this.thinking();
    this.since = Date.now();
  }

  private restartClock(): void {
    const isOnTheClock = this.isPersonsTurn || (this.isEnginesTurn && this.isEngineAtWork);
    const runs = this.isShown && this.isInThisTab && this.played.acts.length > 0 && isOnTheClock;
    this.since = runs ? Date.now() : undefined;
  }

  private set(played: LocalGame, thinking: number): void {
    this.state = stateOf(played);
    this.played = played;
    this.isEngineAtWork = false;
    const { summary, parts } = gameEntry(played, thinking);
    this.library.claim(this.open);
    this.library.save(this.open, { ...summary, isBlank: summary.isBlank && !this.open.entry.isStudied }, parts);
    this.restartClock();
    this.notify();
  }
}
