import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, delimiter, dirname, resolve } from "node:path";
import { ASSET_FILES } from "../bundle.ts";
import { NODE_VERSION, TARGETS, type Target } from "./targets.ts";

// pkg's command line cannot be given a local Node, but this module can. It is internal, so pkg is pinned.
const sea: (entry: string, options: object) => Promise<void> = createRequire(import.meta.url)(
  "@yao-pkg/pkg/lib-es5/sea.js",
).default;

const WORK_FOLDER = resolve("build/package");

const SEA_CONFIG = {
  disableExperimentalSEAWarning: true,
  // No flag of V8's: any would void Node's code cache, and the search thread would start twice as slowly.
  execArgv: ["--no-warnings"],
  // The user's NODE_OPTIONS are meant for other programs. `--node-options` is for src/runtime/address-space.ts.
  execArgvExtension: "cli",
  assets: Object.fromEntries(Object.entries(ASSET_FILES).map(([name, path]) => [name, resolve(path)])),
};

/** Node flips this marker's last character when a program is injected. */
const INJECTED_MARKER = "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2:1";

export interface ExecutablePlan {
  readonly code: string;
  readonly target: Target;
  /** The Node that goes into the file. */
  readonly targetNode: string;
  /** The same version for this machine: only it can prepare the program. */
  readonly hostNode: string;
}

/** Makes one file of Node and a script. */
export async function makeExecutable({ code, target, targetNode, hostNode }: ExecutablePlan): Promise<void> {
  const { platform, arch, binary: output } = TARGETS[target];
  const entry = resolve(WORK_FOLDER, "pentad.cjs");
  const draft = resolve(WORK_FOLDER, basename(output));
  rmSync(WORK_FOLDER, { recursive: true, force: true });
  mkdirSync(WORK_FOLDER, { recursive: true });
  writeFileSync(entry, code);

  // pkg runs `node`, and then `npx postject` in the temporary folder, which must be in the project to find it.
  process.env.PATH = `${dirname(hostNode)}${delimiter}${process.env.PATH}`;
  process.env.TMPDIR = WORK_FOLDER;
  const targets = [{ nodeRange: `node${NODE_VERSION}`, platform, arch, output: draft }];
  await sea(entry, { nodePath: targetNode, targets, seaConfig: SEA_CONFIG });

  const bytes = readFileSync(draft);
  // pkg swallows a failed injection, and leaves plain Node under our name.
  if (!bytes.includes(INJECTED_MARKER)) throw new Error(`the program was not injected into ${output}`);
  if (platform === "win") writeFileSync(draft, withoutSignature(bytes));
  chmodSync(draft, 0o755);
  renameSync(draft, output);
}

/** Injection drops Node's signature but keeps the header's pointer to it, which makes the exe look tampered with. */
function withoutSignature(exe: Buffer): Buffer {
  const optionalHeader = exe.readUInt32LE(0x3c) + 24;
  const dataDirectories = optionalHeader + 112;
  const certificateEntry = dataDirectories + 4 * 8;
  return exe.fill(0, certificateEntry, certificateEntry + 8);
}
