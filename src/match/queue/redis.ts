import { once } from "node:events";
import { Redis } from "ioredis";
import { waitAtMost } from "../../host/timers.ts";

const CONNECT_MS = 5000;
const RECONNECT_MS = 500;
/** How long a farewell to a server that may be down is waited for. */
const FAREWELL_MS = 1500;

/** The address without its password, for messages. Throws unless it is a Redis URL. */
export function publicAddress(url: string): string {
  const { protocol = "", host = "", pathname = "" } = URL.canParse(url) ? new URL(url) : {};
  if (!/^rediss?:$/.test(protocol) || host === "" || !/^(\/\d*)?$/.test(pathname)) {
    throw new Error("--queue should be an address such as redis://host:6379 or rediss://user:password@host:6380/2");
  }
  return `${protocol}//${host}${pathname}`;
}

/** A wrong address is an error at once. After that the connection is mended for as long as it takes. */
export async function connect(url: string, onNote: (message: string) => void): Promise<Redis> {
  const address = publicAddress(url);
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_MS });
  redis.on("error", () => {});
  try {
    await once(redis, "ready", { signal: AbortSignal.timeout(CONNECT_MS) });
    // A server that wants a password may say so only now.
    await redis.ping();
  } catch (error) {
    redis.disconnect();
    const { name, message, code } = error as NodeJS.ErrnoException;
    const cause = name === "AbortError" ? `no answer in ${CONNECT_MS / 1000} s` : message || code;
    throw new Error(`cannot use the queue at ${address}: ${cause}`, { cause: error });
  }

  let isDown = false;
  redis.on("reconnecting", () => {
    if (!isDown) onNote(`Lost the queue at ${address}; waiting for it to come back.`);
    isDown = true;
  });
  redis.on("ready", () => {
    isDown = false;
    onNote("The queue is back.");
  });
  return redis;
}

/** Waits for some tidying up, but not for a server that is down. Nothing depends on its success. */
export function briefly(tidying: Promise<unknown>): Promise<void> {
  return waitAtMost(FAREWELL_MS, tidying);
}
