const MAX_QUOTED = 24;

/** One line of printable ASCII, which is all that every manager can read. */
export function printable(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[^ -~]/g, "?");
}

/** Outside text, made short enough to repeat in a reply. */
export function quote(text: string): string {
  return `"${printable(text.slice(0, MAX_QUOTED))}${text.length > MAX_QUOTED ? "..." : ""}"`;
}
