import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "./common/controls.tsx";
import { prefer, preferences, watchPreferences } from "./common/preferences.ts";
import { useRoute } from "./common/route.ts";
import { Identities } from "./network/identity.ts";
import { NetworkScreen } from "./network/network-screen.tsx";
import { PlayScreen } from "./play/play-screen.tsx";
import { SettingsDialog } from "./settings-dialog.tsx";
import { StudyScreen } from "./study/study-screen.tsx";
import { words } from "./words.ts";

/** The copy of the page inside `pentad serve` is marked so. */
const HAS_SERVER = document.body.hasAttribute("data-server");

const SCREENS = ["engine", "two-people", "study", ...(HAS_SERVER ? (["network"] as const) : [])] as const;

export function App(): VNode {
  const route = useRoute();
  const screen = SCREENS.find((name) => name === route.screen) ?? SCREENS[0];
  const [{ language, theme }, setPreferences] = useState(preferences());
  const [showsSettings, setShowsSettings] = useState(false);
  const [hasBeenOnline, setHasBeenOnline] = useState(() => HAS_SERVER && new Identities().resumed !== undefined);
  const say = words();
  useLayoutEffect(() => watchPreferences(() => setPreferences(preferences())), []);
  useLayoutEffect(() => {
    document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
    document.documentElement.dataset.theme = theme;
    document.title = `${say.screens[screen]} · Pentad`;
    if (screen === "network") setHasBeenOnline(true);
  }, [language, theme, screen]);
  useLayoutEffect(() => void scrollTo(0, 0), [screen]);

  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" />
          Pentad
        </h1>
        <nav aria-label={say.navigation}>
          {SCREENS.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === screen ? "page" : undefined}>
              <span class="if-wide">{say.screens[name]}</span>
              <span class="if-narrow">{say.shortScreens[name]}</span>
            </a>
          ))}
        </nav>
        <div class="buttons">
          <Button onClick={() => prefer({ language: language === "zh" ? "en" : "zh" })}>
            {language === "zh" ? <span lang="en">English</span> : <span lang="zh-Hans">中文</span>}
          </Button>
          <Button onClick={() => setShowsSettings(true)}>{say.settings}</Button>
        </div>
      </header>
      <main>
        {(screen === "engine" || screen === "two-people") && <PlayScreen key={screen} kind={screen} />}
        {screen === "study" && <StudyScreen />}
        {/* It stays alive behind the other screens, so that a look at one does not drop the connection. */}
        {hasBeenOnline && (
          <div hidden={screen !== "network"}>
            <NetworkScreen />
          </div>
        )}
      </main>
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
    </>
  );
}
