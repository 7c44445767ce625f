import type { Engine } from "../host/engine.ts";
import { monotonicNow } from "../host/monotonic-now.ts";
import { VERSION } from "../host/version.ts";
import { formatReply, type Reply } from "../wire/replies.ts";
import { Conversation } from "./conversation.ts";
import { Player, type PlayerParts } from "./player.ts";
import { measureStartUp } from "./start-up.ts";
import { inputIsTerminal, readInput, writeLine } from "./stdio.ts";

const GREETING = `Pentad ${VERSION} is a gomoku engine, waiting for Gomocup commands. Type END, then try --help.`;

/** Speaks the protocol on standard input and output, and ends the process when the manager is done. */
export function serveProtocol(engine: Engine, chosen: Pick<PlayerParts, "threads" | "level">): void {
  const exit = (): never => process.exit(0);
  const send = (reply: Reply): void => {
    if (!writeLine(formatReply(reply))) exit();
  };

  // Piskvork reads stderr as protocol, so Node must never write to it.
  process.removeAllListeners("warning");
  process.on("uncaughtException", (error) => send({ kind: "message", text: `internal error: ${error}` }));

  if (inputIsTerminal()) send({ kind: "message", text: GREETING });
  const player = new Player({ engine, send, now: monotonicNow, startUpTime: measureStartUp(), ...chosen });
  readInput(new Conversation({ player, now: monotonicNow, exit }));
}
