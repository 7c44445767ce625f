// A browser has one secret key, and each of its tabs a name, so two tabs can be two players.
import * as z from "zod/mini";
import { type Refusal, Stored } from "../common/stored.ts";

const IDENTITY = z.object({ key: z.string().check(z.regex(/^\w{32}$/)), name: z.string(), game: z.optional(z.int()) });

export type Identity = z.infer<typeof IDENTITY>;

type Shelf = ConstructorParameters<typeof Stored>[2];

export class Identities {
  private readonly ofBrowser: Stored<Identity>;
  private readonly ofTab: Stored<Identity>;
  /** For a browser that stores nothing. */
  private readonly newKey = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

  constructor(browser: Shelf = () => localStorage, tab: Shelf = () => sessionStorage) {
    this.ofBrowser = new Stored("network", 1, browser);
    this.ofTab = new Stored("network", 1, tab);
  }

  /** Who this tab was before a reload, and the game it showed. */
  get resumed(): Identity | undefined {
    const identity = this.ofTab.load((saved) => IDENTITY.parse(saved));
    return identity?.name ? identity : undefined;
  }

  /** The browser's key, with the name that it last used. */
  get latest(): Identity {
    return this.ofBrowser.load((saved) => IDENTITY.parse(saved)) ?? { key: this.newKey, name: "" };
  }

  /** Why `latest` was not what the browser holds. */
  get refusal(): Refusal | undefined {
    return this.ofBrowser.refusal;
  }

  keep(identity: Identity): void {
    this.ofBrowser.save({ key: identity.key, name: identity.name });
    this.ofTab.save(identity);
  }

  leave(): void {
    this.ofTab.save({ key: this.latest.key, name: "" });
  }
}
