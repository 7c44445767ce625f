import type { Challenge } from "../../wire/socket-messages.ts";

/** The challenges to and from the user, as they stand between the server's replies. */
export class Challenges {
  /** Whom the user has challenged, until the server replies. */
  awaited: string | undefined;
  /** As the server last listed them, oldest first. */
  listed: readonly Challenge[] = [];
  /** Those that the user has answered or withdrawn, which the server may still list. */
  readonly settled = new Set<number>();

  to(name: string | undefined): Challenge[] {
    return this.listed.filter(({ id, to }) => to === name && !this.settled.has(id));
  }

  from(name: string | undefined): Challenge | undefined {
    return this.listed.find(({ id, from }) => from === name && !this.settled.has(id));
  }

  /** The other player, in the challenge that the user would miss most. */
  otherThan(name: string | undefined): string | undefined {
    return this.awaited ?? this.from(name)?.to ?? this.to(name)[0]?.from;
  }
}
