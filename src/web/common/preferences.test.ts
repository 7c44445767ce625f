import { expect, it, vi } from "vitest";
import SAVED from "./testing/version-1.preferences.json";

it("opens preferences in format 1", async () => {
  vi.stubGlobal("localStorage", { getItem: () => JSON.stringify(SAVED) });
  const { preferences } = await import("./preferences.ts");
  expect({ version: 1, ...preferences() }).toEqual(SAVED);
});
