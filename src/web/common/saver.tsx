import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "./controls.tsx";
import type { Stored } from "./stored.ts";
import { translated } from "./translated.ts";

const words = translated(
  {
    newer: (version: number) => `The saved game is in format ${version}, from a newer Pentad.`,
    damaged: "The saved game is damaged.",
    untouched: " It has been left as it is, so this one is not being saved.",
    replace: "Replace it with this one",
    unsaved: "The browser's storage is full or turned off, so a reload will lose this game.",
  },
  {
    newer: (version) => `已保存的对局为第 ${version} 版格式，来自更新的 Pentad。`,
    damaged: "已保存的对局已损坏。",
    untouched: "它保持原样，因此当前对局不会被保存。",
    replace: "用当前对局替换",
    unsaved: "浏览器存储已满或被禁用，刷新后将丢失当前对局。",
  },
);

/** Saves `value` whenever it changes, and says so when that cannot be done. */
export function Saver<T extends object>({
  stored,
  value,
}: {
  readonly stored: Stored<T>;
  readonly value: T;
}): VNode | null {
  const [isSaved, setSaved] = useState(true);
  useLayoutEffect(() => setSaved(stored.save(value)), [stored, value]);
  if (isSaved) return null;
  const { refusal } = stored;
  const say = words();
  const cause = refusal?.kind === "newer" ? say.newer(refusal.version) : say.damaged;
  const replace = (): void => {
    stored.refusal = undefined;
    setSaved(stored.save(value));
  };
  return (
    <div class="card">
      <p class="problem" role="alert">
        {refusal ? cause + say.untouched : say.unsaved}
      </p>
      {refusal && <Button onClick={replace}>{say.replace}</Button>}
    </div>
  );
}
