import { MAX_TIMER_MS } from "../runtime/timers.ts";

/** How long a search that was told to stop is waited for. */
const STOP_GRACE_MS = 40;
const WARNING_SHARE = 0.25;

/** Says when to stop waiting for a search: at its deadline, or shortly after it was told to stop. */
export class Watchdog {
  readonly expired: Promise<void>;
  hasExpired = false;
  private readonly timers: NodeJS.Timeout[] = [];
  private expire: () => void = () => {};

  constructor() {
    this.expired = new Promise((resolve) => {
      this.expire = () => {
        this.hasExpired = true;
        resolve();
      };
    });
  }

  /** `warn` is called well before that. */
  expireIn(delay: number, warn?: () => void): void {
    if (delay > MAX_TIMER_MS) return;
    if (warn) this.timers.push(setTimeout(warn, Math.max(0, WARNING_SHARE * delay)));
    // Timers run before messages, so an answer that is already waiting gets one more turn of the loop.
    this.timers.push(setTimeout(() => setImmediate(this.expire), Math.max(0, delay)));
  }

  expectStop(): void {
    this.expireIn(STOP_GRACE_MS);
  }

  cancel(): void {
    for (const timer of this.timers) clearTimeout(timer);
  }
}
