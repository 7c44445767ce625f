// Files of games become packed samples once. The packed copies are a cache, which anyone may delete.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Kernel } from "../../kernel/kernel.ts";
import { makeFolder, replaceFile, withFile } from "../../storage/files.ts";
import { JsonLinesFile } from "../../storage/json-lines-file.ts";
import { readPublicGames } from "./public-games.ts";
import { type Dataset, datasetOf, type LabelledGame, packGame, RECORD_LENGTH } from "./samples.ts";
import { parseScoredGame } from "./scored-game.ts";
import { readSelfPlay } from "./self-play-samples.ts";

export interface Sources {
  /** Folders of self-play. */
  readonly selfPlay: readonly string[];
  readonly foresight: number;
  /** A folder of tournament games, and the share of them to use. */
  readonly games?: string;
  readonly gamesShare?: number;
}

/** Part of each packed file's name, so that a change to the records or the labels makes them all anew. */
const PACKING_VERSION = 2;
const MOST_READ_BYTES = 2 ** 30;

function filesIn(folder: string, pattern: RegExp): string[] {
  const names = readdirSync(folder).filter((name) => pattern.test(name));
  return names.sort().map((name) => join(folder, name));
}

function selfPlayFilesIn(folder: string): string[] {
  return filesIn(folder, /\.jsonl$/i);
}

export function countGames(folder: string): number {
  let count = 0;
  for (const path of selfPlayFilesIn(folder)) for (const _ of new JsonLinesFile(path).read(parseScoredGame)) count++;
  return count;
}

export function loadDataset(
  { selfPlay, foresight, games, gamesShare = 1 }: Sources,
  kernel: Kernel,
  cache: string,
): Dataset {
  const pack = (path: string, labelled: Iterable<LabelledGame>): string => {
    const { size, mtimeMs } = statSync(path);
    const identity = JSON.stringify([PACKING_VERSION, resolve(path), size, mtimeMs, foresight]);
    const packed = join(cache, `${createHash("sha256").update(identity).digest("hex").slice(0, 32)}.samples`);
    if (!existsSync(packed)) replaceFile(packed, packAll(kernel, labelled));
    return packed;
  };
  makeFolder(cache);
  const publicFiles = games === undefined ? [] : filesIn(games, /\.txt\.gz$/i);
  if (games !== undefined && publicFiles.length === 0) throw new Error(`${games} holds no .txt.gz files of games`);
  const fromPublic = publicFiles.map((path) => pack(path, readPublicGames(path)));
  const fromSelfPlay = selfPlay.flatMap(selfPlayFilesIn).map((path) => pack(path, readSelfPlay(path, foresight)));
  const publicRecords = bytesIn(fromPublic) / (2 * RECORD_LENGTH);
  return datasetOf(readAll([...fromPublic, ...fromSelfPlay]), (record) => (record < publicRecords ? gamesShare : 1));
}

function* packAll(kernel: Kernel, games: Iterable<LabelledGame>): Generator<Uint8Array> {
  for (const game of games) yield new Uint8Array(packGame(kernel, game).buffer);
}

function bytesIn(paths: readonly string[]): number {
  return paths.reduce((sum, path) => sum + statSync(path).size, 0);
}

function readAll(paths: readonly string[]): Int16Array {
  const memory = new SharedArrayBuffer(bytesIn(paths));
  let at = 0;
  for (const path of paths) {
    withFile(path, "r", (descriptor) => {
      for (let length = 1; length > 0; at += length) {
        length = readSync(descriptor, new Uint8Array(memory, at, Math.min(MOST_READ_BYTES, memory.byteLength - at)));
      }
    });
  }
  return new Int16Array(memory);
}
