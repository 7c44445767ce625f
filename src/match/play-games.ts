import { parseMoves } from "../game/notation.ts";
import { withoutRepeats } from "../host/without-repeats.ts";
import type { MatchLine } from "../records/match-line.ts";
import type { MatchFolder } from "./folder.ts";
import type { Fixture } from "./schedule.ts";
import type { MatchSummary, Tally } from "./tally.ts";
import type { Arena, Conditions, Entrant, GameTask, PlayedGame } from "./task.ts";

export interface MatchProgress {
  readonly summary: MatchSummary;
  /** In the order in which they were given. */
  readonly names: readonly string[];
  /** The games that the match has, unless an SPRT ends it early. */
  readonly totalGames: number;
}

export interface MatchHooks {
  /** Stops the match. The games in progress are given up, and the summary is of those that ended. */
  readonly signal?: AbortSignal;
  /** Before the first game, with those of an earlier run already counted. */
  readonly onStart?: (progress: MatchProgress) => void;
  readonly onGame?: (line: MatchLine, progress: MatchProgress, logPath?: string) => void;
  /** Each message comes once. */
  readonly onWarning?: (message: string) => void;
}

export interface Programme {
  readonly conditions: Conditions;
  readonly entrants: readonly Entrant[];
  /** One a round, from the top again when they run out. */
  readonly openings: readonly string[];
  readonly tally: Tally;
  readonly folder: MatchFolder | undefined;
}

/** Keeps the arena busy with the games that the tally lacks. When it returns, the arena may still hold unwanted ones. */
export async function playGames(programme: Programme, arena: Arena, hooks: MatchHooks): Promise<void> {
  const { conditions, entrants, openings, tally, folder } = programme;
  const progress = (): MatchProgress => ({
    summary: tally.summary,
    names: tally.names,
    totalGames: tally.schedule.gameCount,
  });
  const isDecided = (): boolean => (tally.sprt?.verdict ?? "undecided") !== "undecided";
  const warn = withoutRepeats((message) => hooks.onWarning?.(message));

  const taskOf = ({ game, round, seats: [first, second] }: Fixture): GameTask => {
    if (round >= openings.length && entrants[first].nodes > 0 && entrants[second].nodes > 0) {
      warn(`all ${openings.length} openings are used up; under a node limit games now repeat, and prove nothing more`);
    }
    const opening = openings[round % openings.length];
    const [black, white] = parseMoves(opening).length % 2 === 0 ? [first, second] : [second, first];
    return { ...conditions, game, opening, entrants: [entrants[black], entrants[white]] };
  };

  const record = (played: PlayedGame): void => {
    if (played.warning) warn(played.warning);
    if (!tally.add(played.line)) return;
    const logPath = folder?.record(played);
    hooks.onGame?.(played.line, progress(), logPath);
  };

  hooks.onStart?.(progress());
  if (isDecided() || hooks.signal?.aborted) return;

  let isOver = false;
  let stop = (): void => {};
  const stopped = new Promise<void>((resolve) => {
    stop = () => {
      isOver = true;
      resolve();
    };
  });
  const fixtures = tally.schedule.fixtures();
  const keepPlaying = async (): Promise<void> => {
    for (let next = fixtures.next(); !next.done && !isOver; next = fixtures.next()) {
      if (tally.has(next.value.game)) continue;
      const played = await arena.play(taskOf(next.value));
      if (isOver) return;
      record(played);
      if (isDecided()) stop();
    }
  };
  hooks.signal?.addEventListener("abort", stop);
  try {
    await Promise.race([stopped, Promise.all(Array.from({ length: arena.concurrency }, keepPlaying))]);
  } finally {
    stop();
    hooks.signal?.removeEventListener("abort", stop);
  }
}
