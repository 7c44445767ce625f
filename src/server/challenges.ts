import { isDeepStrictEqual } from "node:util";
import { type Challenge, Refusal } from "../wire/socket-messages.ts";
import type { Player } from "./player.ts";

export interface OpenChallenge extends Omit<Challenge, "from" | "to"> {
  readonly from: Player;
  readonly to: Player;
}

const COUNTERPART = { black: "white", white: "black", random: "random" } as const;

/** The challenges that await an answer, one from each player at most. Both sides are told of every change. */
export class Challenges {
  private readonly bySender = new Map<Player, OpenChallenge>();
  private readonly mostReceived: number;
  private lastId = 0;

  constructor(mostReceived: number) {
    this.mostReceived = mostReceived;
  }

  /** Whether the other player is already asking for this very game, as when both want a rematch. */
  isMutual({ from, to, colour, terms }: Omit<OpenChallenge, "id">): boolean {
    const theirs = this.bySender.get(to);
    return theirs?.to === from && theirs.colour === COUNTERPART[colour] && isDeepStrictEqual(theirs.terms, terms);
  }

  /** Replaces the sender's earlier challenge. */
  add(challenge: Omit<OpenChallenge, "id">): void {
    const { from, to } = challenge;
    if (this.involving(to).filter((each) => each.to === to && each.from !== from).length >= this.mostReceived) {
      throw new Refusal("too-many", `${to.name} already has ${this.mostReceived} challenges to answer`);
    }
    this.withdraw(from);
    this.bySender.set(from, { ...challenge, id: ++this.lastId });
    this.tell(challenge);
  }

  received(player: Player, id: number): OpenChallenge {
    const challenge = this.involving(player).find((each) => each.id === id && each.to === player);
    if (!challenge) throw new Refusal("out-of-date", "that challenge is not open to you");
    return challenge;
  }

  withdraw(sender: Player): void {
    const challenge = this.bySender.get(sender);
    this.bySender.delete(sender);
    if (challenge) this.tell(challenge);
  }

  /** For a player who has left, or has begun a game. */
  clear(player: Player): void {
    for (const { from } of this.involving(player)) this.withdraw(from);
  }

  private involving(player: Player): OpenChallenge[] {
    return [...this.bySender.values()].filter(({ from, to }) => from === player || to === player);
  }

  private tell({ from, to }: Pick<OpenChallenge, "from" | "to">): void {
    for (const player of [from, to]) {
      const challenges = this.involving(player).map((each) => ({ ...each, from: each.from.name, to: each.to.name }));
      player.link.send({ type: "challenges", challenges });
    }
  }
}
