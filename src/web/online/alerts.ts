// What the user must not miss, whichever screen is open.
import type { Challenge, GameAction, GameView } from "../../wire/socket-messages.ts";
import type { OfferKind } from "../../wire/socket-rules.ts";
import { type LiveGame, opponentIn } from "./live-game.ts";
import type { Notice, OnlineModel } from "./online-model.ts";
import { isRematch } from "./proposal.ts";

export type Alert =
  | Notice
  | { readonly kind: "disconnected"; readonly pending?: GameAction; readonly cause?: Notice }
  | { readonly kind: "pending"; readonly action: GameAction }
  | { readonly kind: "offer"; readonly offer: OfferKind; readonly game: LiveGame }
  | { readonly kind: "your-turn" | "paused" | "opponent-away"; readonly game: LiveGame }
  | { readonly kind: "challenge"; readonly challenge: Challenge; readonly isRematch: boolean; readonly others: number }
  | { readonly kind: "waiting"; readonly challenge: Challenge };

/** The most urgent first. Challenges come one at a time, since a phone has room for no more. */
export function alertsOf(model: OnlineModel): Alert[] {
  const { ownGame, viewedGame, notice, overdue, openOffer, ownChallenge, received } = model;
  if (model.status === "reconnecting") {
    const cause = notice?.kind === "refused" || notice?.kind === "blocked" ? notice : undefined;
    return [{ kind: "disconnected", pending: overdue, cause }];
  }
  const alerts: Alert[] = [];
  if (model.isOnline) {
    if (overdue) alerts.push({ kind: "pending", action: overdue });
    if (ownGame && openOffer) alerts.push({ kind: "offer", offer: openOffer, game: ownGame });
    if (ownGame && model.isOwnTurn) alerts.push({ kind: "your-turn", game: ownGame });
    const [challenge] = received;
    if (challenge) {
      const isAgain = [ownGame, viewedGame].some((game) => isRematch(challenge, game));
      alerts.push({ kind: "challenge", challenge, isRematch: isAgain, others: received.length - 1 });
    }
    if (ownChallenge) alerts.push({ kind: "waiting", challenge: ownChallenge });
    const game = ownGame && !ownGame.ending ? ownGame : viewedGame;
    if (game?.paused) alerts.push({ kind: "paused", game });
    else if (game?.away) alerts.push({ kind: "opponent-away", game });
  }
  return notice ? [...alerts, notice] : alerts;
}

export type RematchObstacle = "offline" | "asked" | "playing" | "opponent-left" | "opponent-playing";

/** Why the user cannot ask for a rematch of their finished game, if they cannot. */
export function rematchObstacle(model: OnlineModel, game: GameView): RematchObstacle | undefined {
  const opponent = model.players.get(opponentIn(game));
  if (!model.isOnline) return "offline";
  if (model.playing !== undefined) return "playing";
  if (!opponent) return "opponent-left";
  // The lobby hears of the game's end a moment after its players do.
  if (opponent.playing && opponent.playing.game !== game.id) return "opponent-playing";
  return model.ownChallenge?.to === opponent.name ? "asked" : undefined;
}
