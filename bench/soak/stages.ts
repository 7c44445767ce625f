// What the soak plays.
import { randomOpening } from "../../src/engine/openings/random-opening.ts";
import { square } from "../../src/game/board.ts";
import { formatMoves, parseMoves } from "../../src/game/notation.ts";
import { Random } from "../../src/game/random.ts";
import { RULES, type Rule } from "../../src/game/rule.ts";
import { countSymmetries, transform } from "../../src/game/symmetry.ts";
import type { MatchOptions } from "../../src/match/options.ts";
import type { GameTask } from "../../src/match/referee/task.ts";
import { builtInSet } from "../../src/match/schedule/openings.ts";

interface Board {
  readonly rule: Rule;
  readonly size: number;
}

export interface Stage {
  readonly name: string;
  readonly games: number;
  /** Each pair of games takes the next. */
  readonly boards: readonly Board[];
  readonly options: MatchOptions;
  /** The folder of GomocupJudge, if that is the referee. */
  readonly judge?: string;
  /** Its games count only if the same two processes play them all. */
  readonly isUnbroken?: boolean;
}

export interface Order {
  readonly clockGames: number;
  readonly enduranceGames: number;
  readonly judgeGames: number;
  readonly finalsGames: number;
  readonly judge?: string;
  /** Seconds, under our own referee. */
  readonly tolerance: number;
}

/** In MiB, and seconds. */
const GOMOCUP = { memory: 350, tolerance: 1, relaunch: true } as const;
/** The least that Pentad keeps to. Its table is soon full there, so that any growth is a leak. */
const LEAST_MEMORY = 144;

const LEAGUE_SIZE = 15;
const SIZES = [LEAGUE_SIZE, 20, 9, 26, 5, 12];
/** The counts of rules and sizes have no common factor, so this is every pair, and any six in a row have them all. */
const EVERY_BOARD = Array.from({ length: RULES.length * SIZES.length }, (_, index) => ({
  rule: RULES[index % RULES.length],
  size: SIZES[index % SIZES.length],
}));
const LEAGUES = [{ rule: "freestyle", size: 20 } as const, ...RULES.map((rule) => ({ rule, size: LEAGUE_SIZE }))];

const CLOCKS: Readonly<Record<string, MatchOptions>> = {
  move: { turnTime: 0.05 },
  match: { matchTime: 1 },
  relaunch: { turnTime: 0.1, matchTime: 1, relaunch: true },
  swap2: { turnTime: 0.05, matchTime: 2, swap2: true },
};

export function stagesOf({ clockGames, enduranceGames, judgeGames, finalsGames, judge, tolerance }: Order): Stage[] {
  const clocks = Object.entries(CLOCKS);
  const stages: Stage[] = [
    ...clocks.map(([name, clock]) => ({
      name,
      games: Math.ceil(clockGames / clocks.length),
      boards: EVERY_BOARD,
      options: { memory: GOMOCUP.memory, tolerance, ...clock },
    })),
    {
      name: "endurance",
      games: enduranceGames,
      boards: EVERY_BOARD,
      options: { memory: LEAST_MEMORY, tolerance, turnTime: 0.05, info: ["timeout_turn 0"] },
      isUnbroken: true,
    },
    {
      name: "judge",
      games: judge ? judgeGames : 0,
      boards: LEAGUES,
      options: { ...GOMOCUP, turnTime: 0.2, matchTime: 3 },
      judge,
    },
    {
      name: judge ? "judge-finals" : "finals",
      games: finalsGames,
      boards: LEAGUES,
      options: { ...GOMOCUP, turnTime: 300, matchTime: 1000 },
      judge,
    },
  ];
  return stages.filter(({ games }) => games > 0);
}

/** A match has one board, so the soak puts its own into each game. */
export function onOwnBoard(task: GameTask, { boards }: Stage): GameTask {
  const pair = Math.floor((task.game - 1) / 2);
  const board = boards[pair % boards.length];
  return { ...task, ...board, opening: task.swap2 ? "" : openingFor(board, new Random(pair)) };
}

function openingFor({ rule, size }: Board, random: Random): string {
  const board = square(size);
  if (size < LEAGUE_SIZE) return formatMoves(randomOpening(board, 3, random));
  const symmetry = random.below(countSymmetries(board));
  const moves = parseMoves(random.pick(builtInSet({ rule, size: LEAGUE_SIZE })));
  return formatMoves(moves.map((move) => transform(move, board, symmetry)));
}
