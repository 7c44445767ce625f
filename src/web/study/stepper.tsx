import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "../common/controls.tsx";
import { words } from "./words.ts";

const STEPS = [
  { name: "first", key: "Home", by: -Infinity, icon: "M5 4v12M15 4l-6 6 6 6" },
  { name: "back", key: "ArrowLeft", by: -1, icon: "M13 4l-6 6 6 6" },
  { name: "on", key: "ArrowRight", by: 1, icon: "M7 4l6 6-6 6" },
  { name: "last", key: "End", by: Infinity, icon: "M15 4v12M5 4l6 6-6 6" },
] as const;

/** Buttons and keys to go back and on. */
export function Stepper({ onStep }: { readonly onStep: (by: number) => void }): VNode {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const step = STEPS.find(({ key }) => key === event.key);
      const isTaken = (event.target as Element).closest("dialog, textarea, select, input:not([type=checkbox])");
      if (!step || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      onStep(step.by);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  return (
    <div class="buttons">
      {STEPS.map(({ name, by, icon }) => (
        <Button key={name} label={words().steps[name]} onClick={() => onStep(by)}>
          <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
            <path d={icon} />
          </svg>
        </Button>
      ))}
    </div>
  );
}
