// What both ends of the socket must agree on, apart from the schemas, which the page has no need to carry.
export const SOCKET_VERSION = 1;
export const SOCKET_PATH = "socket";
export const MAX_PLAYER_NAME = 24;
export const MAX_BASE_MS = 3 * 3_600_000;
export const MAX_INCREMENT_MS = 180_000;
/** Finished games in one reply. */
export const GAMES_A_PAGE = 10;
/** The server is never silent for longer than this. */
export const BEAT_MS = 5000;

/** After one of these the server closes the connection. */
export const FATAL_REFUSALS = ["version", "too-large", "too-fast", "full", "no-hello", "replaced"] as const;

/** Controls, and characters that hide, reorder or pile up on the text around them. Some scripts need the joiners. */
const MISLEADING = /[\p{Cc}\p{Cs}\p{Co}\u115f\u1160\u2800\u3164\uffa0]|(?!\u200c|\u200d)\p{Cf}|\p{M}{5}/u;

export function tidyName(typed: string): string {
  return typed.normalize().replace(/\s+/g, " ").trim();
}

export function isPlayerName(name: string): boolean {
  return /[\p{L}\p{N}\p{P}\p{S}]/u.test(name) && [...name].length <= MAX_PLAYER_NAME && !MISLEADING.test(name);
}
