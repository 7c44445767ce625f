import { expect, it } from "vitest";
import { Identities } from "./identity.ts";

const KEY = "0123456789abcdef0123456789abcdef";

function shelf(text = null) {
  const held = { text, getItem: () => held.text, setItem: (_, value) => Object.assign(held, { text: value }) };
  return () => held;
}

it("opens version 1, and resumes only in the tab that was playing", () => {
  const browser = shelf(`{"version":1,"key":"${KEY}","name":"Ann"}`);
  const tab = shelf(`{"version":1,"key":"${KEY}","name":"Bob","game":7}`);
  expect(new Identities(browser, tab).resumed).toEqual({ key: KEY, name: "Bob", game: 7 });
  const newTab = new Identities(browser, shelf());
  expect([newTab.resumed, newTab.latest]).toEqual([undefined, { key: KEY, name: "Ann" }]);
});

it("leaves a newer version as it is, and plays under a key of its own", () => {
  const browser = shelf('{"version":2}');
  const identities = new Identities(browser, shelf());
  identities.keep({ ...identities.latest, name: "Ann" });
  expect(identities.resumed).toEqual({ key: expect.stringMatching(/^[0-9a-f]{32}$/), name: "Ann" });
  expect(identities.refusal).toEqual({ kind: "newer", version: 2 });
  expect(browser().text).toBe('{"version":2}');
});
