import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of every npm package that has a file among `inputs`, as one text. */
export function licencesOf(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  return [...folders]
    .sort()
    .map(licenceIn)
    .join(`\n${"-".repeat(80)}\n\n`);
}

function licenceIn(folder: string): string {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} has no licence file to ship`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), "utf8")}`;
}
