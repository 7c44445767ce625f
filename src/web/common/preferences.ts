import * as z from "zod/mini";
import { Stored } from "./stored.ts";

const browserLanguage = (): "en" | "zh" => (globalThis.navigator?.language?.startsWith("zh") ? "zh" : "en");

const PREFERENCES = z.object({
  language: z.catch(z.enum(["en", "zh"]), browserLanguage),
  theme: z.catch(z.enum(["auto", "light", "dark"]), "auto"),
  numbers: z.catch(z.boolean(), false),
  forbidden: z.catch(z.boolean(), true),
  rowsFromBottom: z.catch(z.boolean(), false),
  confirmTaps: z.catch(z.boolean(), true),
});

export type Preferences = Readonly<z.infer<typeof PREFERENCES>>;

export const storedPreferences = new Stored<Preferences>("preferences", 1);
let current: Preferences = storedPreferences.load(PREFERENCES.parse.bind(PREFERENCES)) ?? PREFERENCES.parse({});
let onChange = (): void => {};

/** A change redraws the whole page, so a component may simply read these while it renders. */
export function preferences(): Preferences {
  return current;
}

export function prefer(change: Partial<Preferences>): void {
  current = { ...current, ...change };
  storedPreferences.save(current);
  onChange();
}

export function watchPreferences(listener: () => void): void {
  onChange = listener;
}
