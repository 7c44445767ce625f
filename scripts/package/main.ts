import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { zipSync } from "fflate";
import yargs from "yargs";
import { bundleProgram } from "../bundle.ts";
import { makeExecutable } from "./executable.ts";
import { licencesOf } from "./licences.ts";
import { fetchRuntime, NODE_VERSION } from "./runtime.ts";

const LINUX_BINARY = "dist/pbrain-pentad";
const WINDOWS_BINARY = "dist/pbrain-pentad.exe";
const TOURNAMENT_ENTRY = "dist/pbrain-pentad.zip";

const flags = yargs(process.argv.slice(2))
  .scriptName("npm run package --")
  .options({
    "linux-only": { type: "boolean", describe: "Make only the Linux binary" },
    "linux-node": { type: "string", describe: `Your own Node ${NODE_VERSION} for Linux x64` },
    "windows-node": { type: "string", describe: `Your own node.exe ${NODE_VERSION} for Windows x64` },
  })
  .version(false)
  .strict()
  .parseSync();

function announce(path: string): void {
  console.log(`${path}  ${(statSync(path).size / 1e6).toFixed(1)} MB`);
}

if (process.platform !== "linux" || process.arch !== "x64") throw new Error("packaging runs on Linux x64 only");

const { code, inputs } = await bundleProgram("binary");
// It is fetched in any case: the Windows archive lacks Node's licence.
const linux = fetchRuntime("linux");
const hostNode = resolve(flags.linuxNode ?? linux.executable);
mkdirSync("dist", { recursive: true });

await makeExecutable({ code, platform: "linux", targetNode: hostNode, hostNode, output: LINUX_BINARY });
const greeting = execFileSync(LINUX_BINARY, { input: "START 15\nEND\n", encoding: "utf8" });
if (greeting !== "OK\n") throw new Error(`${LINUX_BINARY} answered START with ${JSON.stringify(greeting)}`);
announce(LINUX_BINARY);

if (!flags.linuxOnly) {
  const targetNode = resolve(flags.windowsNode ?? fetchRuntime("win").executable);
  await makeExecutable({ code, platform: "win", targetNode, hostNode, output: WINDOWS_BINARY });
  announce(WINDOWS_BINARY);

  const entry = zipSync({
    [basename(WINDOWS_BINARY)]: readFileSync(WINDOWS_BINARY),
    "LICENSE.txt": readFileSync("LICENSE"),
    "LICENSE-node.txt": readFileSync(join(linux.folder, "LICENSE")),
    "LICENSE-libraries.txt": Buffer.from(licencesOf(inputs)),
  });
  writeFileSync(TOURNAMENT_ENTRY, entry);
  announce(TOURNAMENT_ENTRY);
}
