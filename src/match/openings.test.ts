import { expect, it } from "vitest";
import { square } from "../game/board.ts";
import { RULES } from "../game/rule.ts";
import { readOpenings } from "../records/openings.ts";
import { builtInOpenings, inEverySymmetry } from "./openings.ts";

it.each([...RULES.map((rule) => [rule, 15]), ["freestyle", 20]])(
  "has 800 openings for %s on %i",
  async (rule, size) => {
    const openings = inEverySymmetry(await builtInOpenings({ rule, size }), size);
    expect(new Set(openings).size).toBe(800);
    expect(readOpenings(openings.join("\n"), { size: square(size), rule })).toHaveLength(800);
  },
);
