import { useEffect, useState } from "preact/hooks";
import type { Size } from "../../game/board.ts";
import { formatMoves } from "../../game/notation.ts";
import type { Point } from "../../game/point.ts";
import type { Rule } from "../../game/rule.ts";

/** `#screen?name=value`. A fragment needs nothing of the host. */
export interface Route {
  readonly screen: string;
  readonly query: URLSearchParams;
}

export function useRoute(): Route {
  const [, setVisits] = useState(0);
  useEffect(() => {
    const follow = (): void => setVisits((visits) => visits + 1);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [screen, query] = location.hash.slice(1).split("?");
  return { screen, query: new URLSearchParams(query) };
}

/** The fragment that opens a game in Study. */
export function studyLink({ width, height }: Size, rule: Rule, moves: readonly Point[]): string {
  const size = width === height ? width : `${width}x${height}`;
  return `#study?size=${size}&rule=${rule}&moves=${formatMoves(moves)}`;
}
