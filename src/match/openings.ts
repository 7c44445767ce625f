// The openings of a match that was given none.
import type { OpeningsOrder } from "../engine/balanced-openings.ts";
import { square } from "../game/board.ts";
import { formatMoves, parseMoves } from "../game/notation.ts";
import type { Point } from "../game/point.ts";
import { countSymmetries, transform } from "../game/symmetry.ts";
import { loadAssets } from "../host/load-assets.ts";
import { MIB } from "../host/memory-budget.ts";
import { SearchThread } from "../host/search-thread.ts";
import OPENING_SETS from "./opening-sets.json" with { type: "json" };
import type { Conditions } from "./task.ts";

/** For a rule and size with no set: few and quickly judged, since the match is waiting. */
const MADE_ON_THE_SPOT = { count: 16, nodes: 10_000, seed: 1 };
const TABLE_BYTES = 64 * MIB;

/** Has our engine make openings, on a thread of its own. */
export async function makeOpenings(
  order: OpeningsOrder,
  weightsPath?: string,
  onOpening?: (moves: Point[]) => void,
): Promise<Point[][]> {
  return SearchThread.runAlone(await loadAssets(weightsPath), { kind: "openings", order }, TABLE_BYTES, onOpening);
}

export async function builtInOpenings({ size, rule }: Pick<Conditions, "size" | "rule">): Promise<string[]> {
  const sets: Readonly<Record<string, string | undefined>> = OPENING_SETS;
  const set = sets[`${rule}-${size}`]?.split(" ");
  return (
    set ?? (await makeOpenings({ size: square(size), rule, ...MADE_ON_THE_SPOT })).map((moves) => formatMoves(moves))
  );
}

/** The whole set, then all of it again in each mirror image and rotation. */
export function inEverySymmetry(openings: readonly string[], side: number): string[] {
  const size = square(side);
  return Array.from({ length: countSymmetries(size) }).flatMap((_, symmetry) =>
    openings.map((opening) => formatMoves(parseMoves(opening).map((point) => transform(point, size, symmetry)))),
  );
}
