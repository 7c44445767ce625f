import { setTimeout as delay } from "node:timers/promises";
import { CRAMPED_SPACE } from "../runtime/address-space.ts";
import { VERSION } from "../runtime/embedded.ts";
import { monotonicNow } from "../runtime/timers.ts";
import type { ThreadPool } from "../threads/thread-pool.ts";
import { formatReply, type Reply } from "../wire/replies.ts";
import type { BookKeeper } from "./book-keeper.ts";
import { CommandQueue } from "./command-queue.ts";
import { startUpTime } from "./game-clock.ts";
import { Session } from "./session.ts";
import type { Settings } from "./settings.ts";
import { inputIsTerminal, readInput, writeLine } from "./stdio.ts";

const GREETING = `Pentad ${VERSION} is a gomoku engine, waiting for Gomocup commands. Type END, then try --help.`;

/** A manager may kill the process 500 ms after END. */
const LAST_WRITE_MS = 400;

/** Speaks the protocol on standard input and output, and ends the process when the manager is done. */
export function serveProtocol(pool: ThreadPool, settings: Settings, books: BookKeeper): void {
  let isLeaving = false;
  const exit = (): void => {
    const { saving } = session;
    if (!saving) process.exit(0);
    isLeaving = true;
    void Promise.race([saving, delay(LAST_WRITE_MS)]).then(() => process.exit(0));
  };
  const send = (reply: Reply): void => {
    if (!isLeaving && !writeLine(formatReply(reply))) exit();
  };

  // Piskvork reads stderr as protocol, so Node must never write to it.
  process.removeAllListeners("warning");
  process.on("uncaughtException", (error) => send({ kind: "message", text: `internal error: ${error}` }));

  settings.clock.setStartUpTime(measureStartUp());
  const session = new Session({ pool, send, now: monotonicNow, settings, books });
  if (inputIsTerminal()) send({ kind: "message", text: GREETING });
  readInput(new CommandQueue({ session, now: monotonicNow, exit }));
}

function measureStartUp(): number {
  const { user, system } = process.cpuUsage();
  // In a cramped address space the program was started twice, and Node's clock knows only of the second time.
  const launches = CRAMPED_SPACE === undefined ? 1 : 2;
  return launches * startUpTime(1000 * process.uptime(), (user + system) / 1000);
}
