// `playing.jsonl` gains a line at each change to a game, and a game's last line counts. `finished.jsonl` has one line a
// game. A line is with the system before anyone hears of the change, so killing the server loses nothing.
import { appendFileSync, mkdirSync, renameSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { square } from "../game/board.ts";
import { Game } from "../game/game.ts";
import { parseMoves } from "../game/notation.ts";
import { lockFolder } from "../host/folder-lock.ts";
import { LineFile } from "../host/line-file.ts";
import { type Ending, type GameSummary, Refusal } from "../wire/socket-messages.ts";
import { GAMES_A_PAGE } from "../wire/socket-rules.ts";
import { formatSavedGame, parseSavedGame, type SavedGame } from "./saved-game.ts";

/** What a power cut can cost. */
const FLUSH_MS = 1000;
/** Outdated lines are dropped once this much has been added. */
const COMPACTION_BYTES = 8 * 2 ** 20;

/** Where a finished game is. Only this stays in memory. */
interface Entry {
  readonly offset: number;
  readonly seats: SavedGame["seats"];
}

export class GameStore {
  private readonly playingFile: LineFile;
  private readonly finishedFile: LineFile;
  private readonly playing = new Map<number, SavedGame>();
  /** In the order in which they ended. */
  private readonly finished = new Map<number, Entry>();
  private readonly unflushed = new Set<string>();
  private readonly flusher: NodeJS.Timeout;
  private readonly unlock: () => void;
  private readonly warn: (text: string) => void;
  private lastId = 0;
  private addedBytes = 0;
  private isFailing = false;

  /** Throws, leaving the games as they are, if they are damaged, of a newer format, or held by another server. */
  constructor(folder: string, warn: (text: string) => void) {
    this.warn = warn;
    this.playingFile = new LineFile(join(folder, "playing.jsonl"));
    this.finishedFile = new LineFile(join(folder, "finished.jsonl"));
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw new Error(`cannot make the folder ${folder}: ${(error as Error).message}`, { cause: error });
    }
    this.unlock = lockFolder(folder, "a server");
    try {
      this.load();
    } catch (error) {
      this.unlock();
      throw error;
    }
    this.flusher = setInterval(() => this.flush(), FLUSH_MS).unref();
  }

  get gamesInProgress(): SavedGame[] {
    return [...this.playing.values()];
  }

  get nextId(): number {
    return this.lastId + 1;
  }

  /** Throws a `Refusal`, with nothing changed, if the game cannot be written. */
  save(game: SavedGame): void {
    const line = formatSavedGame(game);
    this.note(game, this.append(game.ending ? this.finishedFile : this.playingFile, line));
    this.addedBytes += line.length;
    if (this.addedBytes > COMPACTION_BYTES) this.compact();
  }

  finishedGame(id: number): SavedGame | undefined {
    const entry = this.finished.get(id);
    return entry && this.read(entry);
  }

  /** Newest first: everyone's, or those of one seat. */
  list(skip: number, seat?: string): { games: GameSummary[]; total: number } {
    const entries = [...this.finished.values()].reverse();
    const chosen = seat ? entries.filter(({ seats }) => seats.black === seat || seats.white === seat) : entries;
    const games = chosen.slice(skip, skip + GAMES_A_PAGE).map((entry) => {
      const { id, terms, black, white, started, moves, ending } = this.read(entry);
      return { id, terms, black, white, started, moveCount: parseMoves(moves).length, ending: ending as Ending };
    });
    return { games, total: chosen.length };
  }

  async close(): Promise<void> {
    clearInterval(this.flusher);
    this.compact();
    await this.flush();
    this.unlock();
  }

  private load(): void {
    this.playingFile.recover((text) => {
      const game = parseSavedGame(text);
      if (game.ending) throw new SyntaxError("a finished game belongs in finished.jsonl");
      this.note(game, 0);
    });
    this.finishedFile.recover((text, offset) => {
      const game = parseSavedGame(text);
      if (!game.ending) throw new SyntaxError("this game has no ending");
      this.note(game, offset);
    });
    for (const { id, terms, moves } of this.playing.values()) {
      try {
        if (new Game(square(terms.size), terms.rule, parseMoves(moves)).outcome) throw new Error("it is over");
      } catch (error) {
        throw new Error(`${this.playingFile.path}: game ${id} cannot go on: ${(error as Error).message}`);
      }
    }
    this.compact();
  }

  private note(game: SavedGame, offset: number): void {
    this.lastId = Math.max(this.lastId, game.id);
    if (game.ending) {
      this.playing.delete(game.id);
      this.finished.set(game.id, { offset, seats: game.seats });
    } else this.playing.set(game.id, game);
  }

  private read({ offset }: Entry): SavedGame {
    for (const { text } of this.finishedFile.lines(offset)) return parseSavedGame(text);
    throw new Error(`${this.finishedFile.path} has been cut short`);
  }

  /** Returns where the line starts. */
  private append({ path }: LineFile, line: string): number {
    try {
      const { size } = statSync(path);
      try {
        appendFileSync(path, line);
      } catch (error) {
        // On a full disk, half a line would spoil the next one too.
        truncateSync(path, size);
        throw error;
      }
      this.isFailing = false;
      this.unflushed.add(path);
      return size;
    } catch (error) {
      if (!this.isFailing) this.warn(`cannot save games, so play waits: ${(error as Error).message}`);
      this.isFailing = true;
      throw new Refusal("not-saved", "the server cannot save the game");
    }
  }

  private compact(): void {
    const { path } = this.playingFile;
    this.addedBytes = 0;
    try {
      // A game's ending must be on the disk before its moves leave it.
      appendFileSync(this.finishedFile.path, "", { flush: true });
      writeFileSync(`${path}.new`, this.gamesInProgress.map(formatSavedGame).join(""), { flush: true });
      renameSync(`${path}.new`, path);
    } catch (error) {
      this.warn(`cannot shorten ${path}: ${(error as Error).message}`);
    }
  }

  private async flush(): Promise<void> {
    const paths = [...this.unflushed];
    this.unflushed.clear();
    for (const path of paths) {
      try {
        const file = await open(path, "r+");
        await file.datasync().finally(() => file.close());
      } catch (error) {
        this.warn(`cannot flush ${path}: ${(error as Error).message}`);
      }
    }
  }
}
