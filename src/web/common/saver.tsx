import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "./controls.tsx";
import type { Stored } from "./stored.ts";
import { translated } from "./translated.ts";

const words = translated(
  {
    game: {
      newer: (version: number) => `The saved game is in format ${version}, from a newer Pentad.`,
      damaged: "The saved game is damaged.",
      untouched: " It has been left as it is, so this one is not being saved.",
      replace: "Replace it with this one",
      unsaved: "The browser's storage is full or turned off, so a reload will lose this game.",
    },
    settings: {
      newer: (version: number) => `The saved settings are in format ${version}, from a newer Pentad.`,
      damaged: "The saved settings are damaged.",
      untouched: " They have been left as they are, so these are not being saved.",
      replace: "Replace them with these",
      unsaved: "The browser's storage is full or turned off, so a reload will lose these settings.",
    },
  },
  {
    game: {
      newer: (version) => `已保存的对局为第 ${version} 版格式，来自更新的 Pentad。`,
      damaged: "已保存的对局已损坏。",
      untouched: "它保持原样，因此当前对局不会被保存。",
      replace: "用当前对局替换",
      unsaved: "浏览器存储已满或被禁用，刷新后将丢失当前对局。",
    },
    settings: {
      newer: (version) => `已保存的设置为第 ${version} 版格式，来自更新的 Pentad。`,
      damaged: "已保存的设置已损坏。",
      untouched: "它保持原样，因此当前设置不会被保存。",
      replace: "用当前设置替换",
      unsaved: "浏览器存储已满或被禁用，刷新后将丢失当前设置。",
    },
  },
);

interface Props<T extends object> {
  readonly what: "game" | "settings";
  readonly stored: Stored<T>;
  readonly value: T;
}

/** Saves `value` whenever it changes, and says so when that cannot be done. */
export function Saver<T extends object>({ what, stored, value }: Props<T>): VNode | null {
  const [isSaved, setSaved] = useState(true);
  useLayoutEffect(() => setSaved(stored.save(value)), [stored, value]);
  if (isSaved) return null;
  const { refusal } = stored;
  const say = words()[what];
  const cause = refusal?.kind === "newer" ? say.newer(refusal.version) : say.damaged;
  return (
    <div class="card">
      <p class="problem" role="alert">
        {refusal ? cause + say.untouched : say.unsaved}
      </p>
      {refusal && <Button onClick={() => setSaved(stored.replace(value))}>{say.replace}</Button>}
    </div>
  );
}
