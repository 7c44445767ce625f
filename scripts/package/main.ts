import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import yargs from "yargs";
import { bundleProgram } from "../bundle.ts";
import { checksumsOf, writeArchive } from "./archive.ts";
import { makeExecutable } from "./executable.ts";
import { licencesOf } from "./licences.ts";
import { fetchRuntime } from "./runtime.ts";
import { NODE_VERSION, TARGETS, type Target } from "./targets.ts";

const HOST: Target = "linux-x64";
const CHECKSUMS = "dist/SHA256SUMS";
const TARGET_NAMES = Object.keys(TARGETS) as Target[];

const parser = yargs(process.argv.slice(2))
  .scriptName("npm run package --")
  .option("target", {
    array: true,
    requiresArg: true,
    choices: TARGET_NAMES,
    default: ["linux-x64", "win-x64"] as Target[],
    describe: "The systems to make a file for",
  })
  .version(false)
  .strict();
for (const target of TARGET_NAMES) {
  parser.option(`${target}-node`, { type: "string", describe: `Your own Node ${NODE_VERSION} for ${target}` });
}
const flags = parser.parseSync();

function ownNode(target: Target): string | undefined {
  const path = flags[`${target}-node`];
  return typeof path === "string" ? resolve(path) : undefined;
}

function checkAnswers(binary: string): void {
  const greeting = execFileSync(binary, { input: "START 15\nEND\n", encoding: "utf8" });
  if (greeting !== "OK\n") throw new Error(`${binary} answered START with ${JSON.stringify(greeting)}`);
}

if (`${process.platform}-${process.arch}` !== HOST) throw new Error("packaging runs on Linux x64 only");

const { code, inputs } = await bundleProgram("binary");
// It is fetched in any case: the Windows package lacks Node's licence.
const hostRuntime = fetchRuntime(HOST);
const hostNode = ownNode(HOST) ?? hostRuntime.executable;
const licences = {
  "LICENSE.txt": readFileSync("LICENSE"),
  "LICENSE-node.txt": readFileSync(join(hostRuntime.folder, "LICENSE")),
  "LICENSE-libraries.txt": Buffer.from(licencesOf(inputs)),
};
const targets = [...new Set(flags.target)];
mkdirSync("dist", { recursive: true });
rmSync(CHECKSUMS, { force: true });

for (const target of targets) {
  const { binary, archive } = TARGETS[target];
  const targetNode = target === HOST ? hostNode : (ownNode(target) ?? fetchRuntime(target).executable);
  await makeExecutable({ code, target, targetNode, hostNode });
  if (target === HOST) checkAnswers(binary);
  writeArchive(target, licences);
  for (const path of [binary, archive]) console.log(`${path}  ${(statSync(path).size / 1e6).toFixed(1)} MB`);
}
writeFileSync(CHECKSUMS, checksumsOf(targets.map((target) => TARGETS[target].archive)));
console.log(CHECKSUMS);
