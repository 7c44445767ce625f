import { opponentOf } from "../game/board.ts";
import { parseMoves } from "../game/notation.ts";
import { colourOfMove } from "../game/position.ts";
import type { MatchLine } from "../records/match-line.ts";
import type { Schedule } from "./schedule.ts";
import { type Hypotheses, type PairCounts, type Rating, ratingOf, type SprtState, sprtOf } from "./statistics.ts";

export interface Results {
  wins: number;
  losses: number;
  draws: number;
}

export type FaultCounts = Record<"time" | "memory" | "crash" | "illegal", number>;

/** One engine's match. Its Elo is its lead over the opponents that it met. */
export interface Standing extends Readonly<Results>, Rating {
  readonly name: string;
  /** Its share of the points, from 0 to 1. */
  readonly score: number;
  readonly pairs: PairCounts;
  /** The losses that were its own fault. */
  readonly faults: Readonly<FaultCounts>;
  /** Milliseconds for a move. */
  readonly meanTime: number;
  readonly longestTime: number;
}

export interface MatchSummary {
  readonly games: number;
  /** Best first. */
  readonly standings: readonly Standing[];
  /** Of the first engine against the second. */
  readonly sprt: SprtState | null;
}

class Account {
  readonly against: Results[];
  readonly pairs = [0, 0, 0, 0, 0];
  readonly faults: FaultCounts = { time: 0, memory: 0, crash: 0, illegal: 0 };
  moves = 0;
  time = 0;
  longestTime = 0;

  constructor(engineCount: number) {
    this.against = Array.from({ length: engineCount }, () => ({ wins: 0, losses: 0, draws: 0 }));
  }

  standing(name: string): Standing {
    const total = (key: keyof Results): number => this.against.reduce((sum, results) => sum + results[key], 0);
    const [wins, losses, draws] = [total("wins"), total("losses"), total("draws")];
    const games = wins + losses + draws;
    const score = games === 0 ? 0.5 : (wins + draws / 2) / games;
    const counts = { pairs: [...this.pairs], faults: { ...this.faults } };
    const times = { meanTime: this.time / Math.max(1, this.moves), longestTime: this.longestTime };
    return { name, wins, losses, draws, score, ...ratingOf(score, games, this.pairs), ...counts, ...times };
  }
}

/** The running totals of a match. It keeps no games, so it does not grow with them. */
export class Tally {
  readonly names: readonly string[];
  readonly schedule: Schedule;
  readonly hypotheses: Hypotheses | undefined;
  games = 0;
  private readonly accounts: readonly Account[];
  /** By game: 0 until it is counted, then 1 more than the half points of its pairing's first engine. */
  private readonly scores: Uint8Array;

  constructor(names: readonly string[], schedule: Schedule, hypotheses?: Hypotheses) {
    this.names = names;
    this.schedule = schedule;
    this.hypotheses = hypotheses;
    this.accounts = names.map(() => new Account(names.length));
    this.scores = new Uint8Array(schedule.lastGame + 1);
  }

  get sprt(): SprtState | null {
    return this.hypotheses ? sprtOf(this.accounts[0].pairs, this.hypotheses) : null;
  }

  get summary(): MatchSummary {
    const standings = this.accounts.map((account, index) => account.standing(this.names[index]));
    return { games: this.games, standings: standings.sort((a, b) => b.score - a.score), sprt: this.sprt };
  }

  has(game: number): boolean {
    return this.scores[game] > 0;
  }

  between(name: string, opponent: string): Readonly<Results> {
    return this.accounts[this.names.indexOf(name)].against[this.names.indexOf(opponent)];
  }

  /** False if the game is already counted. Throws a `RangeError` if it is not one of this match. */
  add(line: MatchLine): boolean {
    const seats = { black: this.names.indexOf(line.black), white: this.names.indexOf(line.white) };
    const due = this.schedule.fixture(line.game)?.seats;
    if (!due?.includes(seats.black) || !due.includes(seats.white) || seats.black === seats.white) {
      throw new RangeError(`this match has no game ${line.game} between these engines`);
    }
    if (this.has(line.game)) return false;
    this.games++;

    const [first, second] = due.toSorted((a, b) => a - b);
    const halves = line.result === "draw" ? 1 : seats[line.result] === first ? 2 : 0;
    const outcomes = ["losses", "draws", "wins"] as const;
    this.accounts[first].against[second][outcomes[halves]]++;
    this.accounts[second].against[first][outcomes[2 - halves]]++;
    this.scores[line.game] = 1 + halves;
    const otherLeg = this.scores[line.game + (line.game % 2 === 1 ? 1 : -1)];
    if (otherLeg > 0) {
      this.accounts[first].pairs[halves + otherLeg - 1]++;
      this.accounts[second].pairs[4 - (halves + otherLeg - 1)]++;
    }

    if (line.result !== "draw") {
      const { faults } = this.accounts[seats[opponentOf(line.result)]];
      if (line.reason in faults) faults[line.reason as keyof FaultCounts]++;
    }
    for (let index = parseMoves(line.opening).length; index < line.times.length; index++) {
      const account = this.accounts[seats[colourOfMove(index)]];
      account.moves++;
      account.time += line.times[index];
      account.longestTime = Math.max(account.longestTime, line.times[index]);
    }
    return true;
  }
}
