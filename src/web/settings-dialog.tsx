import type { VNode } from "preact";
import { Dialog, Segments, Toggle } from "./common/controls.tsx";
import { prefer, preferences, storedPreferences } from "./common/preferences.ts";
import { Saver } from "./common/saver.tsx";
import { words } from "./words.ts";

const SWITCHES = ["numbers", "forbidden", "rowsFromBottom", "confirmTaps"] as const;

export function SettingsDialog({ onClose }: { readonly onClose: () => void }): VNode {
  const say = words();
  const chosen = preferences();
  return (
    <Dialog title={say.settings} onClose={onClose}>
      <Segments
        label={say.theme}
        value={chosen.theme}
        options={["auto", "light", "dark"] as const}
        nameOf={(theme) => say.themes[theme]}
        onChange={(theme) => prefer({ theme })}
      />
      {SWITCHES.map((name) => (
        <Toggle key={name} label={say[name]} checked={chosen[name]} onChange={(on) => prefer({ [name]: on })} />
      ))}
      <Saver what="settings" stored={storedPreferences} value={chosen} />
    </Dialog>
  );
}
