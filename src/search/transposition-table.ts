import { CELL_BITS, CELL_LIMIT, NO_CELL, UNCERTAINTY_BITS } from "../kernel/assembly/codes.ts";
import { evaluationOf } from "../kernel/packed.ts";
import { isLoss, isWin } from "./scores.ts";

export const NO_BOUND = 0;
export const LOWER = 1;
export const UPPER = 2;
export const EXACT = LOWER | UPPER;

/** A bucket is one cache line: an epoch, then five entries of a check, the details and the scores. */
const BUCKET_WORDS = 16;
const ENTRY_WORDS = 3;
export const BUCKET_BYTES = 4 * BUCKET_WORDS;

// The details are `uncertainty | depth | bound | move`, from the highest bits down.
const BOUND_SHIFT = CELL_BITS;
const DEPTH_SHIFT = BOUND_SHIFT + 2;
const UNCERTAINTY_SHIFT = 32 - UNCERTAINTY_BITS;
export const MAX_STORED_DEPTH = (1 << 12) - 1;
// The scores are `score | evaluation | generation`.
const SCORE_BITS = 13;
const SCORE_SHIFT = 32 - SCORE_BITS;
const EVALUATION_SHIFT = SCORE_SHIFT - SCORE_BITS;
const LAST_GENERATION = (1 << EVALUATION_SHIFT) - 1;
/** In choosing an entry to replace, each search since it was written counts as this much less depth. */
const AGE_PENALTY = 256;
/** A bound for the same position replaces one that is at most this much deeper. */
const REPLACEMENT_SLACK = 96;

/** What threads must agree on to share a table's memory. */
export interface TableState {
  readonly bucketCount: number;
  readonly epoch: number;
  readonly generation: number;
}

/**
 * The transposition table. Threads share it without locks: an entry's check is XORed with its data, so a torn
 * write reads as another position. A bucket from another epoch counts as empty, so forgetting costs nothing; the
 * epoch is in the check as well, against a thread that is late to leave its search.
 */
export class TranspositionTable {
  /** What the last successful `probe` found. */
  move = NO_CELL;
  bound = NO_BOUND;
  depth = 0;
  score = 0;
  netOutput = 0;

  private readonly words: Int32Array;
  private bucketCount = 1;
  private epoch = 1;
  private generation = 0;

  constructor(memory: ArrayBufferLike) {
    this.words = new Int32Array(memory, 0, Math.floor(memory.byteLength / 4));
  }

  /** The part in use. Memory costs nothing until it is touched, and touching it costs time. */
  get bytesInUse(): number {
    return this.bucketCount * BUCKET_BYTES;
  }

  get capacityBytes(): number {
    return Math.floor(this.words.length / BUCKET_WORDS) * BUCKET_BYTES;
  }

  get state(): TableState {
    const { bucketCount, epoch, generation } = this;
    return { bucketCount, epoch, generation };
  }

  set state({ bucketCount, epoch, generation }: TableState) {
    this.bucketCount = bucketCount;
    this.epoch = epoch;
    this.generation = generation;
  }

  /** Forgets everything, and from now on uses at most `bytes`. */
  reset(bytes: number): void {
    this.bucketCount = Math.max(1, Math.floor(Math.min(bytes, this.capacityBytes) / BUCKET_BYTES));
    this.epoch++;
    this.generation = 0;
  }

  /** Makes the entries of earlier searches the first to be replaced. */
  age(): void {
    this.generation = (this.generation + 1) & LAST_GENERATION;
  }

  probe(index: number, key: number, ply: number): boolean {
    const { words } = this;
    const check = key ^ this.epoch;
    const bucket = this.bucketOf(index);
    if (words[bucket] !== this.epoch) return false;
    for (let at = bucket + 1; at < bucket + BUCKET_WORDS; at += ENTRY_WORDS) {
      const details = words[at + 1];
      const scores = words[at + 2];
      if ((words[at] ^ details ^ scores) !== check) continue;
      this.move = details & (CELL_LIMIT - 1);
      this.bound = (details >> BOUND_SHIFT) & EXACT;
      this.depth = (details >> DEPTH_SHIFT) & MAX_STORED_DEPTH;
      this.score = shiftProven(scores >> SCORE_SHIFT, -ply | 0);
      this.netOutput = (((scores << SCORE_BITS) >> SCORE_SHIFT) << UNCERTAINTY_BITS) | (details >>> UNCERTAINTY_SHIFT);
      return true;
    }
    return false;
  }

  store(
    index: number,
    key: number,
    ply: number,
    move: number,
    bound: number,
    depth: number,
    score: number,
    netOutput: number,
  ): void {
    const { words, generation } = this;
    const check = key ^ this.epoch;
    const bucket = this.bucketOf(index);
    if (words[bucket] !== this.epoch) {
      for (let at = bucket + 1; at < bucket + BUCKET_WORDS; at++) words[at] = 0;
      words[bucket] = this.epoch;
    }
    // A proof holds at any depth, and is too dear to lose.
    const isProof = (isWin(score) && bound !== UPPER) || (isLoss(score) && bound !== LOWER);
    const keptDepth = isProof ? MAX_STORED_DEPTH : Math.min(depth, MAX_STORED_DEPTH - 1 - REPLACEMENT_SLACK);
    let keptMove = move;
    let victim = bucket + 1;
    let leastWorth = 1 << 30;
    for (let at = bucket + 1; at < bucket + BUCKET_WORDS; at += ENTRY_WORDS) {
      const details = words[at + 1];
      const oldDepth = (details >> DEPTH_SHIFT) & MAX_STORED_DEPTH;
      const age = (generation - words[at + 2]) & LAST_GENERATION;
      if ((words[at] ^ details ^ words[at + 2]) === check) {
        const isOutdated = oldDepth !== MAX_STORED_DEPTH && (bound === EXACT || age > 0);
        if (keptDepth + REPLACEMENT_SLACK < oldDepth && !isOutdated) return;
        if (move === NO_CELL) keptMove = details & (CELL_LIMIT - 1);
        victim = at;
        break;
      }
      const worth = details === 0 ? -(1 << 30) : Math.min(oldDepth, 2 * AGE_PENALTY) - AGE_PENALTY * age;
      if (worth < leastWorth) {
        leastWorth = worth;
        victim = at;
      }
    }
    const details = (netOutput << UNCERTAINTY_SHIFT) | (keptDepth << DEPTH_SHIFT) | (bound << BOUND_SHIFT) | keptMove;
    const evaluation = evaluationOf(netOutput) & ((1 << SCORE_BITS) - 1);
    const scores = (shiftProven(score, ply) << SCORE_SHIFT) | (evaluation << EVALUATION_SHIFT) | generation;
    words[victim] = check ^ details ^ scores;
    words[victim + 1] = details;
    words[victim + 2] = scores;
  }

  private bucketOf(index: number): number {
    return (((index >>> 0) * this.bucketCount * 2 ** -32) | 0) * BUCKET_WORDS;
  }
}

/** A proven score counts plies from the root, but is stored counting from its own node. */
function shiftProven(score: number, plies: number): number {
  if (isWin(score)) return score + plies;
  return isLoss(score) ? score - plies : score;
}
