// A game at this screen, as plain data: what was agreed, and what each player did. All else follows from that.
import * as z from "zod/mini";
import { MAX_LEVEL } from "../../engine/levels.ts";
import { type Colour, centreOf, MAX_SIDE, MIN_SIDE, square } from "../../game/board.ts";
import { Game } from "../../game/game.ts";
import { parseMoves } from "../../game/notation.ts";
import { RULES } from "../../game/rule.ts";

export const SITTING_VERSION = 1;
export const OPENINGS = ["free", "centre", "swap2"] as const;
/** Nobody can win any sooner. */
export const LEAST_DRAW_AFTER = 9;

const between = (least: number, most: number): z.ZodMiniInt => z.int().check(z.gte(least), z.lte(most));
const MILLISECONDS = between(0, Number.MAX_SAFE_INTEGER);
/** The first player opens the game, and is Black unless Swap2 decides otherwise. */
const SEAT = z.enum(["first", "second"]);

const TERMS = z.object({
  size: between(MIN_SIDE, MAX_SIDE),
  rule: z.enum(RULES),
  opening: z.enum(OPENINGS),
  engine: z.optional(z.object({ seat: SEAT, level: between(1, MAX_LEVEL) })),
  clock: z.optional(z.object({ time: MILLISECONDS, increment: MILLISECONDS })),
  drawAfter: z.optional(between(LEAST_DRAW_AFTER, MAX_SIDE * MAX_SIDE)),
});

const SITTING = z.object({
  terms: TERMS,
  /** `did` is a point such as `h8`, or one of `CHOICES`. */
  acts: z.array(z.object({ did: z.string(), time: MILLISECONDS })),
  /** Spent so far on the act that is due. */
  thinking: MILLISECONDS,
  forfeit: z.optional(z.object({ seat: SEAT, by: z.enum(["resigning", "time"]) })),
});

export type Seat = z.infer<typeof SEAT>;
export type Terms = z.infer<typeof TERMS>;
export type Sitting = z.infer<typeof SITTING>;

/** Swap2: to take a colour, or to add two stones and leave that to the opponent. */
const CHOICES = ["black", "white", "offer"] as const;
export type Choice = (typeof CHOICES)[number];

export type Due =
  | { readonly kind: "move" }
  | { readonly kind: "place"; readonly stones: number }
  | { readonly kind: "choose"; readonly choices: readonly Choice[] };

export interface Standing {
  readonly game: Game;
  /** Unknown until Swap2 has settled it. */
  readonly blackSeat: Seat | undefined;
  /** Who is to act, and how. */
  readonly seat: Seat;
  readonly due: Due;
  /** Who made each act. */
  readonly actors: readonly Seat[];
  /** Milliseconds, when the act that is due began. */
  readonly clocks: Readonly<Record<Seat, number>>;
  readonly isOver: boolean;
}

export function otherSeat(seat: Seat): Seat {
  return seat === "first" ? "second" : "first";
}

export function newSitting(terms: Terms): Sitting {
  return { terms, acts: [], thinking: 0 };
}

/** Throws unless `saved` is a game that could have been played. */
export function checkedSitting(saved: unknown): Sitting {
  const sitting = SITTING.parse(saved);
  standingOf(sitting);
  return sitting;
}

export function colourAt(seat: Seat, blackSeat: Seat | undefined): Colour | undefined {
  return blackSeat && (seat === blackSeat ? "black" : "white");
}

function turnIn(game: Game, blackSeat: Seat | undefined, isOffered: boolean): Pick<Standing, "seat" | "due"> {
  const { length } = game.moves;
  if (blackSeat) return { seat: game.toMove === "black" ? blackSeat : otherSeat(blackSeat), due: { kind: "move" } };
  if (length < 3) return { seat: "first", due: { kind: "place", stones: 3 - length } };
  if (!isOffered) return { seat: "second", due: { kind: "choose", choices: CHOICES } };
  if (length < 5) return { seat: "second", due: { kind: "place", stones: 5 - length } };
  return { seat: "first", due: { kind: "choose", choices: ["black", "white"] } };
}

/** Throws if an act was not possible. */
export function standingOf({ terms, acts, forfeit }: Sitting): Standing {
  const size = square(terms.size);
  const game = new Game(size, terms.rule, terms.opening === "centre" ? [centreOf(size)] : []);
  const { time: allowed = Infinity, increment = 0 } = terms.clock ?? {};
  const clocks = { first: allowed, second: allowed };
  const actors: Seat[] = [];
  const isDecided = (): boolean => game.outcome !== undefined || game.moves.length === terms.drawAfter;
  let blackSeat: Seat | undefined = terms.opening === "swap2" ? undefined : "first";
  let isOffered = false;

  for (const { did, time } of acts) {
    const { seat, due } = turnIn(game, blackSeat, isOffered);
    if (isDecided()) throw new RangeError("the game is over");
    if (due.kind !== "choose") {
      const points = parseMoves(did);
      if (points.length !== 1) throw new RangeError(`${did} is not one move`);
      game.play(points[0]);
    } else if (!due.choices.some((choice) => choice === did)) throw new RangeError(`${did} is not a choice here`);
    else if (did === "offer") isOffered = true;
    else blackSeat = did === "black" ? seat : otherSeat(seat);
    actors.push(seat);
    clocks[seat] += (turnIn(game, blackSeat, isOffered).seat === seat ? 0 : increment) - time;
  }
  const isOver = isDecided() || forfeit !== undefined;
  return { game, blackSeat, ...turnIn(game, blackSeat, isOffered), actors, clocks, isOver };
}

/** The time is charged to the first of the acts. */
export function withActs(sitting: Sitting, done: readonly string[], time: number): Sitting {
  const acts = done.map((did, index) => ({ did, time: index === 0 ? Math.round(time) : 0 }));
  return { ...sitting, acts: [...sitting.acts, ...acts], thinking: 0 };
}

/** Takes back a forfeit, or else a person's last act and the engine's reply; `undefined` if there is none. */
export function undone(sitting: Sitting): Sitting | undefined {
  const { terms, acts, forfeit } = sitting;
  if (forfeit) return { terms, acts, thinking: 0 };
  const last = standingOf(sitting).actors.findLastIndex((seat) => seat !== terms.engine?.seat);
  return last < 0 ? undefined : { terms, acts: acts.slice(0, last), thinking: 0 };
}
