import { createHash } from "node:crypto";
import { square } from "../game/board.ts";
import { formatMoves } from "../game/notation.ts";
import { readOpenings } from "../records/openings.ts";
import { BUILT_IN, MatchFolder, type Settings } from "./folder.ts";
import { LocalArena, tryOut } from "./local-arena.ts";
import { builtInOpenings, inEverySymmetry } from "./openings.ts";
import type { MatchOptions } from "./options.ts";
import { distinctNames, entrantOf, nameOf, type Plan, planMatch } from "./plan.ts";
import { type MatchHooks, playGames } from "./play-games.ts";
import { launchOf } from "./process/launch.ts";
import { writeReport } from "./report/write-report.ts";
import { pairingsOf, Schedule } from "./schedule.ts";
import { type MatchSummary, Tally } from "./tally.ts";
import type { Arena, Entrant } from "./task.ts";

/** Plays a match on this machine, or what is left of it in `options.out`. Rejects with the reason if it cannot. */
export function runMatch(options: MatchOptions, hooks: MatchHooks = {}): Promise<MatchSummary> {
  return runMatchIn(undefined, options, hooks);
}

/**
 * As `runMatch`, but `elsewhere` plays the games, and is closed at the end. No engine is started here then: each is
 * known only by its name, or by the text of its command if it has none.
 */
export async function runMatchIn(
  elsewhere: Arena | undefined,
  options: MatchOptions,
  hooks: MatchHooks = {},
): Promise<MatchSummary> {
  let arena = elsewhere;
  let folder: MatchFolder | undefined;
  try {
    const plan = planMatch(options);
    const givenOpenings = plan.conditions.swap2 ? [""] : checkedOpenings(plan);
    const field = arena ? { arena, names: namesAsGiven(plan) } : await gatherEngines(plan);
    arena = field.arena;
    const entrants = plan.engines.map((engine, index) => entrantOf(engine, field.names[index]));
    const settings = settingsOf(plan, entrants, givenOpenings);
    const schedule = new Schedule(pairingsOf(field.names.length, plan.gauntlet), plan.games);
    const tally = new Tally(field.names, schedule, plan.sprt);

    if (plan.out !== undefined) folder = new MatchFolder(plan.out, settings, plan.extend ?? false);
    const builtIn = givenOpenings ? undefined : (folder?.builtInOpenings ?? (await builtInOpenings(plan.conditions)));
    folder?.resume(settings, builtIn, (line) => tally.add(line));

    const openings = givenOpenings ?? inEverySymmetry(builtIn ?? [], settings.size);
    try {
      await playGames({ conditions: plan.conditions, entrants, openings, tally, folder }, field.arena, hooks);
    } finally {
      // First, since a long report must not keep the engines alive.
      arena = undefined;
      await field.arena.close();
      if (folder) writeReport(folder.reportPath, settings, tally, folder.journal);
    }
    return tally.summary;
  } finally {
    await arena?.close();
    folder?.close();
  }
}

function checkedOpenings({ openings, conditions: { size, rule } }: Plan): string[] | undefined {
  return openings?.map((opening, index) => {
    if (opening === "") return opening;
    return formatMoves(readOpenings(opening, { size: square(size), rule, fileName: `opening ${index + 1}` })[0]);
  });
}

function namesAsGiven({ engines }: Plan): string[] {
  const names = engines.map(({ name, command }) => name ?? [command].flat().join(" "));
  const twin = names.find((name, index) => names.indexOf(name) !== index);
  if (twin !== undefined) throw new Error(`two engines are called ${twin}; give each its own name`);
  return names;
}

/** Starts each engine once, so that one that cannot is an error and not a string of losses. */
async function gatherEngines({ engines, conditions, concurrency }: Plan): Promise<{ arena: Arena; names: string[] }> {
  const launches = engines.map(({ command, folder }) => launchOf(command, folder));
  const claims = new Map<string, string | undefined>();
  const wanted: string[] = [];
  for (const [index, { name, command }] of engines.entries()) {
    const key = JSON.stringify(launches[index]);
    if (!claims.has(key)) claims.set(key, await tryOut([command].flat().join(" "), launches[index], conditions));
    wanted.push(name ?? nameOf(claims.get(key), launches[index]));
  }
  const names = distinctNames(wanted);
  return { names, arena: new LocalArena(new Map(names.map((name, index) => [name, launches[index]])), concurrency) };
}

function settingsOf(plan: Plan, entrants: readonly Entrant[], openings: readonly string[] | undefined): Settings {
  return {
    ...plan.conditions,
    engines: entrants.map((entrant, index) => ({ ...entrant, command: plan.engines[index].command })),
    games: plan.games,
    gauntlet: plan.gauntlet,
    sprt: plan.sprt ?? null,
    openings: openings ? createHash("sha256").update(openings.join()).digest("hex") : BUILT_IN,
  };
}
