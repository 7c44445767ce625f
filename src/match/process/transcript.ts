const MAX_ENTRIES = 2000;
const MAX_TEXT = 500;

/** To the engine, from it, from its stderr, and the referee's own remark. */
export type Direction = "<" | ">" | "!" | "#";

interface Entry {
  readonly at: number;
  readonly name: string;
  readonly direction: Direction;
  readonly text: string;
}

/** The end of an exchange, in bounded memory. It is formatted only if somebody needs to read it. */
export class Transcript {
  private readonly startedAt = performance.now();
  private entries: Entry[] = [];
  private dropped = 0;

  add(name: string, direction: Direction, text: string): void {
    // A slice would keep the whole of a long line alive.
    const kept = text.length > MAX_TEXT ? `${Buffer.from(text.slice(0, MAX_TEXT))}...` : text;
    this.entries.push({ at: performance.now(), name, direction, text: kept });
    if (this.entries.length < 2 * MAX_ENTRIES) return;
    this.entries = this.entries.slice(MAX_ENTRIES);
    this.dropped += MAX_ENTRIES;
  }

  toString(): string {
    const lines = this.entries.map(({ at, name, direction, text }) => {
      const seconds = ((at - this.startedAt) / 1000).toFixed(3).padStart(9);
      return `${seconds} ${name} ${direction} ${withoutControls(text)}\n`;
    });
    return (this.dropped > 0 ? `(${this.dropped} earlier lines are left out)\n` : "") + lines.join("");
  }
}

/** An engine's words must not steer the terminal that shows them, or turn the text around them. */
export function withoutControls(text: string): string {
  return text.replaceAll("\t", " ").replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, "?");
}
