import { CELL_BITS, CELL_LIMIT, NO_CELL } from "../../kernel/assembly/codes.ts";
import { UNDECIDED } from "./results.ts";

/** Both halves of the hash, `result << CELL_BITS | move`, and the effort. */
const ENTRY_WORDS = 4;
const BUCKET_WORDS = 4 * ENTRY_WORDS;
/** A win is replaced last, since the line is read from the wins. */
const WIN_WORTH = 1 << 30;

/** What the solver has found out. It keeps all 64 bits of a hash: a mix-up here would be a false proof. */
export class ProofTable {
  /** What the last `probe` found. */
  result = UNDECIDED;
  move = NO_CELL;
  /** How far the search went; -1 for a position that is not here. */
  effort = -1;

  private readonly words: Int32Array;
  private readonly mask: number;

  constructor(bytes: number) {
    const buckets = 2 ** Math.floor(Math.log2(bytes / 4 / BUCKET_WORDS));
    this.words = new Int32Array(buckets * BUCKET_WORDS);
    this.mask = buckets - 1;
  }

  probe(index: number, check: number): void {
    const { words } = this;
    const first = (index & this.mask) * BUCKET_WORDS;
    for (let at = first; at < first + BUCKET_WORDS; at += ENTRY_WORDS) {
      if (words[at] !== index || words[at + 1] !== check) continue;
      this.result = words[at + 2] >> CELL_BITS;
      this.move = words[at + 2] & (CELL_LIMIT - 1);
      this.effort = words[at + 3] - 1;
      return;
    }
    this.result = UNDECIDED;
    this.move = NO_CELL;
    this.effort = -1;
  }

  store(index: number, check: number, result: number, move: number, effort: number): void {
    const { words } = this;
    const first = (index & this.mask) * BUCKET_WORDS;
    let place = first;
    for (let at = first; at < first + BUCKET_WORDS; at += ENTRY_WORDS) {
      if (words[at] === index && words[at + 1] === check) {
        place = at;
        break;
      }
      if (this.worthOf(at) < this.worthOf(place)) place = at;
    }
    words[place] = index;
    words[place + 1] = check;
    words[place + 2] = (result << CELL_BITS) | move;
    words[place + 3] = effort + 1;
  }

  private worthOf(at: number): number {
    return this.words[at + 3] + (this.words[at + 2] >= CELL_LIMIT ? WIN_WORTH : 0);
  }
}
