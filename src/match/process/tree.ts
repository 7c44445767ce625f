// A process with all that it has started: finding, weighing and killing them, on each system.
import { execFile, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const KIB = 1024;
const TOOL_OPTIONS = { windowsHide: true, timeout: 10_000, maxBuffer: 16 * KIB * KIB } as const;

export interface ProcessTree {
  readonly pids: readonly number[];
  /** Resident memory; `undefined` if the system does not say. */
  readonly bytes: number | undefined;
}

const hasProcChildren = existsSync(`/proc/${process.pid}/task/${process.pid}/children`);
/** Wine's prints nothing, and is not worth starting after each move. */
let isTasklistMute = false;

/** Never rejects. On Windows the tree is only its root, which is also all that Piskvork weighs. */
export async function inspectTree(root: number): Promise<ProcessTree> {
  if (hasProcChildren) return treeFromProc(root);
  try {
    return await (process.platform === "win32" ? treeFromTasklist(root) : treeFromPs(root));
  } catch {
    return { pids: [root], bytes: undefined };
  }
}

/** Counts private pages, as Gomocup's judge does, and starts no program. */
function treeFromProc(root: number): ProcessTree {
  const pids = [root];
  let bytes = 0;
  for (const pid of pids) {
    try {
      const status = readFileSync(`/proc/${pid}/status`, "utf8");
      for (const [, size] of status.matchAll(/^Rss(?:Anon|Shmem):\s*(\d+)/gm)) bytes += Number(size) * KIB;
      for (const thread of readdirSync(`/proc/${pid}/task`)) {
        pids.push(...numbersIn(readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8")));
      }
    } catch {
      // It has just ended.
    }
  }
  return { pids, bytes };
}

/** For macOS, and any other Unix. */
export async function treeFromPs(root: number): Promise<ProcessTree> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "rss="], TOOL_OPTIONS);
  const rows = stdout.split("\n").map(numbersIn);
  const tree = rows.filter(([pid]) => pid === root);
  for (const [pid] of tree) tree.push(...rows.filter(([, parent]) => parent === pid));
  return { pids: tree.map(([pid]) => pid), bytes: tree.reduce((sum, [, , size]) => sum + size * KIB, 0) };
}

async function treeFromTasklist(root: number): Promise<ProcessTree> {
  if (isTasklistMute) return { pids: [root], bytes: undefined };
  const args = ["/FI", `PID eq ${root}`, "/FO", "CSV", "/NH"];
  const { stdout } = await promisify(execFile)(windowsTool("tasklist"), args, TOOL_OPTIONS);
  isTasklistMute = stdout === "";
  return { pids: [root], bytes: bytesInTasklist(stdout, root) };
}

/** Reads `"bot.exe","412","Console","1","12,340 K"`, whose last field is spelled differently in each language. */
export function bytesInTasklist(output: string, pid: number): number | undefined {
  const rows = output.split("\n").map((row) => row.split('","'));
  const digits = rows.find((fields) => fields[1] === String(pid))?.[4]?.replace(/\D/g, "");
  return digits ? Number(digits) * KIB : undefined;
}

/** Kills a process and its descendants. On Unix that is the group that it leads, and `known`, which may have left it. */
export function killTree(root: number, known: readonly number[] = []): void {
  if (process.platform === "win32")
    spawnSync(windowsTool("taskkill"), ["/F", "/T", "/PID", String(root)], TOOL_OPTIONS);
  const targets = process.platform === "win32" ? [root] : [-root, ...known];
  for (const target of targets) {
    try {
      process.kill(target, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  }
}

/** By its full path, since Windows would look in the working folder first. */
function windowsTool(name: string): string {
  return join(process.env.SystemRoot ?? "C:\\Windows", "System32", `${name}.exe`);
}

function numbersIn(text: string): number[] {
  return text.match(/\d+/g)?.map(Number) ?? [];
}
