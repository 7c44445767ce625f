// `npm run make:openings`: has the built engine make the sets that a match uses when it is given none.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { RULES } from "../src/game/rule.ts";
import { inEverySymmetry } from "../src/match/openings.ts";

const COUNT = 100;
const SPARES = 5;
const LEAGUES = [...RULES.map((rule) => ({ rule, size: 15 })), { rule: "freestyle", size: 20 }];

const sets = LEAGUES.map(({ rule, size }, seed) => {
  const flags = Object.entries({ rule, size, seed, count: COUNT + SPARES }).map(([key, value]) => `--${key}=${value}`);
  const lines = execFileSync(process.execPath, ["dist/pentad.js", "openings", ...flags], {
    stdio: ["ignore", "pipe", 2],
  });
  const openings = lines
    .toString()
    .trim()
    .split("\n")
    .filter((opening) => !isSymmetric(opening, size));
  return [`${rule}-${size}`, openings.slice(0, COUNT).join(" ")];
});
writeFileSync("src/match/opening-sets.json", `${JSON.stringify(Object.fromEntries(sets), null, 2)}\n`);

/** A match plays every image of an opening, so this one would repeat its games. */
function isSymmetric(opening: string, size: number): boolean {
  const images = inEverySymmetry([opening], size);
  return new Set(images).size < images.length;
}
