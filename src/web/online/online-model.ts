import { type Act, OPENING_RULES } from "../../game/opening/opening.ts";
import type { RefusalCause } from "../../wire/socket-errors.ts";
import { isPoint } from "../../wire/socket-game.ts";
import type {
  Challenge,
  ClientMessage,
  ClosedChallenge,
  GameAction,
  GameView,
  LobbyPlayer,
  Refused,
  ServerMessage,
} from "../../wire/socket-messages.ts";
import { type OfferKind, SOCKET_VERSION } from "../../wire/socket-rules.ts";
import { Observable } from "../common/observable.ts";
import { Challenges } from "./challenges.ts";
import { type Identity, type IdentityStore, randomKey } from "./identity.ts";
import type { LiveGame } from "./live-game.ts";
import { PendingActions } from "./pending-actions.ts";
import type { Proposal } from "./proposal.ts";
import type { Socket, SocketListener } from "./socket.ts";

/** Something that has happened. It shows until the user dismisses it, or does something else. */
export type Notice =
  | { readonly kind: "refused"; readonly cause: RefusalCause }
  | { readonly kind: "blocked" }
  | { readonly kind: "challenge-closed"; readonly by: string; readonly reason: ClosedChallenge["reason"] }
  | { readonly kind: "challenge-lost"; readonly other: string }
  | { readonly kind: "game-over"; readonly game: GameView };

export interface OnlineHost {
  readonly identities: IdentityStore;
  readonly openSocket: (listener: SocketListener) => Socket;
  /** A game that was asked for or accepted in this tab has begun. */
  readonly onGameStart: (id: number) => void;
  /** One of the user's games has ended, perhaps while the page was closed. */
  readonly onGameEnd: (game: GameView) => void;
}

/** The tab's connection, and all that the server has told it. It outlives every screen, and draws nothing. */
export class OnlineModel extends Observable {
  /** A connection that has `stopped` is not tried again until the user asks. */
  status: "off" | "connecting" | "online" | "reconnecting" | "stopped" = "off";
  notice: Notice | undefined;
  players = new Map<string, LobbyPlayer>();
  finished: Extract<ServerMessage, { type: "games" }> | undefined;
  /** The user's game in progress, or the last one to have ended. */
  ownGame: LiveGame | undefined;
  /** The number of the game on the screen. */
  viewing: number | undefined;
  /** The server has no game of that number. */
  isMissing = false;
  readonly identities: IdentityStore;

  private readonly host: OnlineHost;
  /** Not stored, because a duplicated tab would have the same. */
  private readonly tab = randomKey();
  private socket: Socket | undefined;
  private identity: Identity | undefined;
  /** The name has been typed, and not yet accepted. */
  private isSigningIn = false;
  private watched: LiveGame | undefined;
  private challenges = new Challenges();
  private expectsGame = false;
  private readonly actions: PendingActions;

  constructor(host: OnlineHost) {
    super();
    this.host = host;
    this.identities = host.identities;
    this.identity = host.identities.resumed;
    this.actions = new PendingActions(this.identity?.pending ?? [], {
      send: (action) => this.send(action),
      onChange: (pending) => this.updateIdentity({ pending }),
      onSlow: () => this.notify(),
      onTimeout: () => this.socket?.reconnect(),
    });
    if (this.identity) this.connect();
  }

  get isOnline(): boolean {
    return this.status === "online";
  }

  /** Set once the server has accepted it. */
  get name(): string | undefined {
    return this.isSigningIn ? undefined : this.identity?.name;
  }

  /** The number of the user's game in progress. After a reload it is known before the game is. */
  get playing(): number | undefined {
    return this.identity?.game;
  }

  /** In a game, or about to be. */
  get isEngaged(): boolean {
    return this.playing !== undefined || this.challenges.listed.length > 0;
  }

  get viewedGame(): LiveGame | undefined {
    return [this.ownGame, this.watched].find((game) => game && game.id === this.viewing);
  }

  get pending(): readonly GameAction[] {
    return this.actions.list;
  }

  /** The last pending action, once the user would wonder what has become of it. */
  get overdue(): GameAction | undefined {
    return this.actions.isSlow || !this.isOnline ? this.pending.at(-1) : undefined;
  }

  /** Oldest first. */
  get received(): Challenge[] {
    return this.challenges.to(this.name);
  }

  get ownChallenge(): Challenge | undefined {
    return this.challenges.from(this.name);
  }

  get isOwnTurn(): boolean {
    return this.can(this.messageFor("a1"));
  }

  /** The opponent's, while it waits for the user's answer. */
  get openOffer(): OfferKind | undefined {
    const kind = this.ownGame?.offer?.kind;
    return kind && this.can({ type: "answer", ...this.position, kind, accept: true }) ? kind : undefined;
  }

  canOffer(kind: OfferKind): boolean {
    return this.can({ type: "offer", ...this.position, kind });
  }

  get canResign(): boolean {
    return this.can({ type: "resign", game: this.position.game });
  }

  signIn(name: string): void {
    if (this.isSigningIn && this.identity?.name === name) return;
    this.identity = { key: this.identities.latest.key, name };
    this.isSigningIn = true;
    this.connect();
  }

  signOut(): void {
    if (!this.identity) return;
    const left = { key: this.identity.key, name: this.identity.name, hasLeft: true };
    this.identities.saveForTab(left);
    if (this.identities.latest.name === left.name) this.identities.saveForBrowser(left);
    this.forgetName();
    this.notify();
  }

  /** Opens a new connection, as the player or else as a spectator. */
  connect(): void {
    this.disconnect("connecting");
    this.notice = undefined;
    const changing =
      <Args extends unknown[]>(change: (...args: Args) => void) =>
      (...args: Args): void => {
        change(...args);
        this.notify();
      };
    const receive = changing((message: ServerMessage) => this.receive(message));
    this.socket = this.host.openSocket({
      onOpen: () => {
        const { name, key } = this.identity ?? { key: this.tab };
        this.send({ type: "hello", version: SOCKET_VERSION, name, key, tab: this.tab, openings: [...OPENING_RULES] });
      },
      onMessage: (message) => message.type === "beat" || receive(message),
      onDrop: changing(() => this.resetConnection("reconnecting")),
      onBlocked: changing(() => {
        this.notice ??= { kind: "blocked" };
      }),
    });
    this.notify();
  }

  /** Follows a game, or with none stops following. */
  view(id: number | undefined): void {
    if (id === this.viewing) return;
    this.viewing = id;
    this.watched = undefined;
    this.isMissing = false;
    if (this.notice?.kind === "game-over" && this.notice.game.id === id) this.notice = undefined;
    if (id === undefined && !this.identity) this.disconnect("off");
    else if (this.status === "off") this.connect();
    else if (this.isOnline) this.send({ type: "watch", game: id ?? null });
    this.notify();
  }

  listFinished(mine: boolean, skip: number): void {
    if (this.isOnline) this.send({ type: "list", mine, skip });
  }

  dismissNotice(): void {
    this.notice = undefined;
    this.notify();
  }

  challenge(to: string, { colour, terms }: Proposal): void {
    if (!this.isOnline || this.challenges.awaited !== undefined) return;
    this.challenges.awaited = to;
    this.expectsGame = true;
    this.send({ type: "challenge", to, colour, terms });
    this.dismissNotice();
  }

  withdraw(): void {
    if (this.ownChallenge) this.settle(this.ownChallenge.id, { type: "withdraw" });
  }

  answerChallenge(id: number, accept: boolean): void {
    if (!this.received.some((challenge) => challenge.id === id)) return;
    this.expectsGame ||= accept;
    this.settle(id, { type: accept ? "accept" : "decline", challenge: id });
  }

  /** A move such as `h8`, or any other act of an opening. */
  play(act: Act): void {
    this.act(this.messageFor(act));
  }

  resign(): void {
    this.act({ type: "resign", game: this.position.game });
  }

  offer(kind: OfferKind): void {
    this.act({ type: "offer", ...this.position, kind });
  }

  answerOffer(kind: OfferKind, accept: boolean): void {
    this.act({ type: "answer", ...this.position, kind, accept });
  }

  private get position(): { game: number; after: number } {
    return this.ownGame ? { game: this.ownGame.id, after: this.ownGame.after } : { game: 0, after: 0 };
  }

  private messageFor(act: Act): GameAction {
    return isPoint(act) ? { type: "move", ...this.position, point: act } : { type: "decide", ...this.position, act };
  }

  private can(action: GameAction): boolean {
    return this.status !== "stopped" && this.ownGame !== undefined && this.actions.allows(action, this.ownGame);
  }

  private act(action: GameAction): void {
    if (!this.can(action)) return;
    this.actions.add(action);
    if (this.isOnline) this.actions.send();
    this.dismissNotice();
  }

  private settle(challenge: number, message: ClientMessage): void {
    this.challenges.settled.add(challenge);
    this.send(message);
    this.dismissNotice();
  }

  private send(message: ClientMessage): void {
    this.socket?.send(message);
  }

  private updateIdentity(changes: Partial<Identity>): void {
    if (!this.identity) return;
    const hasNewGame = "game" in changes && changes.game !== this.identity.game;
    this.identity = { ...this.identity, ...changes };
    this.identities.saveForTab(this.identity);
    // A page that is reopened should be whoever has a game to go back to.
    const isLatest = (): boolean => changes.game !== undefined || this.identities.latest.name === this.identity?.name;
    if (this.isSigningIn || (hasNewGame && isLatest())) this.identities.saveForBrowser(this.identity);
  }

  private forgetName(): void {
    this.identity = this.ownGame = this.finished = this.notice = undefined;
    this.actions.remove(() => true);
    this.isSigningIn = false;
    this.challenges.listed = [];
    this.disconnect("off");
    if (this.viewing !== undefined) this.connect();
  }

  private disconnect(status: OnlineModel["status"]): void {
    this.socket?.close();
    this.socket = undefined;
    this.resetConnection(status);
  }

  private resetConnection(status: OnlineModel["status"]): void {
    const other = this.challenges.otherThan(this.name);
    if (other !== undefined) this.notice = { kind: "challenge-lost", other };
    this.status = status;
    this.challenges = new Challenges();
    this.actions.stopWaiting();
  }

  private receive(message: ServerMessage): void {
    switch (message.type) {
      case "welcome":
        this.status = "online";
        if (this.notice?.kind === "refused" || this.notice?.kind === "blocked") this.notice = undefined;
        this.players = new Map(message.players.map((player) => [player.name, player]));
        this.updateIdentity({ name: message.name });
        this.isSigningIn = false;
        // The user's own game may have ended in the meantime.
        for (const game of new Set([this.playing, this.viewing])) if (game) this.send({ type: "watch", game });
        break;
      case "players":
        for (const name of message.gone) this.players.delete(name);
        for (const player of message.changed) this.players.set(player.name, player);
        break;
      case "challenges":
        this.receiveChallenges(message.challenges, message.closed);
        break;
      case "games":
        this.finished = message;
        break;
      case "game":
        this.receiveGame({ ...message.game, receivedAt: performance.now() });
        break;
      case "refused":
        this.receiveRefusal(message);
    }
  }

  private receiveChallenges(challenges: readonly Challenge[], closed: ClosedChallenge | undefined): void {
    this.challenges.listed = challenges;
    this.challenges.awaited = undefined;
    if (closed && closed.by !== this.name && !this.challenges.settled.delete(closed.id)) {
      this.notice = { kind: "challenge-closed", by: closed.by, reason: closed.reason };
      if (closed.reason === "declined") this.expectsGame = false;
    }
    // A challenge that has been replaced, or has outlived the connection, has not gone.
    const { notice } = this;
    const other = notice?.kind === "challenge-lost" ? notice.other : notice?.kind === "challenge-closed" && notice.by;
    if (!closed && challenges.some(({ from, to }) => other === from || other === to)) this.notice = undefined;
  }

  private receiveGame(game: LiveGame): void {
    const { id, you, ending } = game;
    if (id === this.viewing) this.watched = game;
    if (id === this.playing && !you) this.forgetGame();
    if (!you || (ending && id !== this.playing)) return;

    const isNew = id !== this.playing;
    this.ownGame = game;
    this.actions.reconcile(game);
    if (ending) {
      this.updateIdentity({ game: undefined });
      if (id !== this.viewing) this.notice = { kind: "game-over", game };
      this.host.onGameEnd(game);
    } else if (isNew) {
      this.updateIdentity({ game: id });
      this.notice = undefined;
      if (this.expectsGame) this.host.onGameStart(id);
      this.challenges.awaited = undefined;
      this.expectsGame = false;
    }
  }

  private receiveRefusal(refusal: Refused): void {
    const { code, request } = refusal;
    if (refusal.reason === "no-such-game") {
      if (refusal.params.game === this.playing) this.forgetGame();
      if (refusal.params.game === this.viewing) this.isMissing = true;
      return;
    }
    const wasPending = this.actions.remove(({ type }) => type === request);
    if (request === "challenge") this.challenges.awaited = undefined;
    if (request === "accept") this.challenges.settled.clear();
    if (request === "hello" && (code === "name-taken" || code === "malformed")) this.forgetName();
    else if (code === "replaced" || code === "version") this.disconnect("stopped");

    // The game, or the lack of a challenge, already says what came of these.
    const isOvertaken = code === "out-of-date" && !wasPending && request !== "accept";
    if (!isOvertaken && !(code === "not-saved" && this.ownGame?.paused)) {
      this.notice = { kind: "refused", cause: refusal };
    }
  }

  private forgetGame(): void {
    this.ownGame = undefined;
    this.actions.remove(() => true);
    this.updateIdentity({ game: undefined });
  }
}
