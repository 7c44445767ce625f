import { MAX_LEVEL } from "../engine/levels.ts";
import type { Size } from "../game/board.ts";
import type { Engine } from "../host/engine.ts";
import { VERSION } from "../host/version.ts";
import type { Command } from "../wire/commands.ts";
import type { Reply } from "../wire/replies.ts";
import { quote } from "../wire/text.ts";
import { Layout } from "./layout.ts";
import { formatThought } from "./report.ts";
import { Settings } from "./settings.ts";

function about(level: number): Record<string, string> {
  const name = level === MAX_LEVEL ? "Pentad" : `Pentad level ${level}`;
  return { name, version: VERSION, author: "The Pentad authors", country: "International" };
}

export interface PlayerParts {
  readonly engine: Pick<Engine, "think" | "setResources">;
  readonly send: (reply: Reply) => void;
  /** The time in milliseconds. */
  readonly now: () => number;
  /** Milliseconds that the process took to start, which some managers charge to its first move. */
  readonly startUpTime: number;
  /** Until an INFO says otherwise. */
  readonly threads?: number;
  readonly level?: number;
}

/** A move being thought about. */
export interface PendingMove {
  /** Resolves once the move has been sent. */
  readonly sent: Promise<void>;
  hurry(): void;
}

/** Carries out a manager's commands, one at a time. */
export class Player {
  private readonly parts: PlayerParts;
  private readonly settings = new Settings();
  private layout: Layout | undefined;
  private unchargedTime: number;

  constructor(parts: PlayerParts) {
    this.parts = parts;
    this.unchargedTime = parts.startUpTime;
    this.settings.threads = parts.threads ?? 1;
    this.settings.level = parts.level ?? MAX_LEVEL;
  }

  /** If this returns a pending move, the next command has to wait for it. The manager's clock started at `askedAt`. */
  obey(command: Command, askedAt: number): PendingMove | undefined {
    try {
      const toPlay = this.apply(command);
      if (!toPlay) return undefined;
      if (toPlay.isFull) throw new RangeError("the board is full");
      const stop = new AbortController();
      const sent = this.move(toPlay, askedAt, stop.signal).catch((error: Error) => this.refuse(error));
      return { sent, hurry: () => stop.abort() };
    } catch (error) {
      this.refuse(error as Error);
      return undefined;
    }
  }

  /** Returns the stones to move on, if the command asks for a move. */
  private apply(command: Command): Layout | undefined {
    const { engine, send } = this.parts;
    switch (command.kind) {
      case "begin":
        if (this.started.stones.length > 0) throw new RangeError("BEGIN needs an empty board");
        return this.started;
      case "turn":
        return this.started.with(command.point, "opponent");
      case "board":
        return new Layout(this.started.size, command.stones);
      case "yxboard":
        this.layout = new Layout(this.started.size, command.stones);
        break;
      case "start":
        this.startGame(command.size);
        break;
      case "restart":
        this.startGame(this.started.size);
        break;
      case "play":
        this.layout = this.started.with(command.point, "own");
        send({ kind: "move", point: command.point });
        break;
      case "takeback":
        this.layout = this.started.without(command.point);
        send({ kind: "ok" });
        break;
      case "info":
        this.settings.set(command.key, command.value);
        engine.setResources(this.settings.memoryLimit, this.settings.threads);
        break;
      case "yxshowforbid":
        send({ kind: "forbid", points: this.started.forbiddenPoints(this.settings.rule) });
        break;
      case "about":
        send({ kind: "about", fields: about(this.settings.level) });
        break;
      case "malformed":
        throw new RangeError(command.cause);
      case "unknown":
        send({ kind: "unknown", text: `command ${quote(command.word)}` });
        break;
      case "yxstop":
      case "end":
        // These concern the conversation, not the game.
        break;
    }
    return undefined;
  }

  private get started(): Layout {
    if (!this.layout) throw new RangeError("there is no game yet: send START first");
    return this.layout;
  }

  private startGame(size: Size): void {
    try {
      this.layout = new Layout(size);
    } catch (error) {
      // Piskvork switches to 20x20 when the refusal holds that number.
      throw new RangeError(`${(error as Error).message}; try 20`);
    }
    this.settings.clock.startGame();
    this.parts.send({ kind: "ok" });
  }

  private async move(layout: Layout, askedAt: number, signal: AbortSignal): Promise<void> {
    const { engine, send, now } = this.parts;
    const { clock, rule, maxNodes, maxDepth, tunables, level } = this.settings;
    const chargedFrom = askedAt - this.unchargedTime;
    this.unchargedTime = 0;
    for (const text of this.settings.takeWarnings()) send({ kind: "message", text });

    const position = layout.positionToPlay(rule);
    const { limits, deadline } = clock.budget(now() - chargedFrom, (maxNodes ?? maxDepth) !== undefined);
    const thought = await engine.think(position, {
      limits: { ...limits, nodes: maxNodes, depth: maxDepth },
      deadline,
      signal,
      tunables,
      level,
      varietySeed: this.varietySeed(layout),
      onFailure: (error) => send({ kind: "message", text: `the search failed: ${error.message}` }),
    });
    send({ kind: "message", text: formatThought(thought) });
    send({ kind: "move", point: thought.move });
    this.layout = layout.with(thought.move, "own");
    clock.chargeMove(now() - chargedFrom);
  }

  private varietySeed({ stones }: Layout): number | undefined {
    const { facesHuman, seed } = this.settings;
    if (!facesHuman) return undefined;
    // Each move draws afresh, and a seed's draws do not depend on what was played before this game.
    return seed === undefined ? Math.floor(Math.random() * 2 ** 32) : (seed % 2 ** 32) + stones.length * 2 ** 32;
  }

  private refuse(error: Error): void {
    this.parts.send({ kind: "error", text: error.message });
  }
}
