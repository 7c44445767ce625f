import type { VNode } from "preact";

export function NetworkScreen(): VNode | null {
  return null;
}
