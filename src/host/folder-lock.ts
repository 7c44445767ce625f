import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";

const HEARTBEAT_MS = 5000;
/** A lock this old is dead, even if its number has since been given to another process. */
const STALE_MS = 30_000;

/** Keeps a second process out of a folder that `holder`, such as "a match", writes to. Returns the way to let go. */
export function lockFolder(folder: string, holder: string): () => void {
  const path = join(folder, "running.lock");
  const take = (): void => writeFileSync(path, `${process.pid} ${hostname()}`, { flag: "wx" });
  try {
    take();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const [pid, host] = readFileSync(path, "utf8").split(" ");
    const isFresh = Date.now() - statSync(path).mtimeMs < STALE_MS;
    if (isFresh && host !== undefined && (host !== hostname() || isRunning(Number(pid)))) {
      throw new Error(`${holder} is already running in ${folder} (process ${pid} on ${host})`);
    }
    rmSync(path, { force: true });
    take();
  }
  const heartbeat = setInterval(() => {
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      // If the folder has gone, the next write will say so.
    }
  }, HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  };
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process keeps its number until somebody reaps it.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
