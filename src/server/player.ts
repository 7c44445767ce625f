import { createHash } from "node:crypto";
import type { Refusal, ServerMessage } from "../wire/socket-messages.ts";

/** The way to one client. */
export interface Link {
  /** Text is a message that has been encoded once for many. */
  readonly send: (message: ServerMessage | string) => void;
  readonly refuse: (refusal: Refusal) => void;
}

/** Someone who is online. */
export interface Player {
  readonly name: string;
  /** What a game knows its players by. */
  readonly seat: string;
  readonly link: Link;
}

/** The same for names that differ only in case, width or invisible marks. */
export function foldName(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .toLowerCase();
}

export function seatOf(name: string, key: string): string {
  return createHash("sha256")
    .update(`${key} ${foldName(name)}`)
    .digest("base64url")
    .slice(0, 22);
}
