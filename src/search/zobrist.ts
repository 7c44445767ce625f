import type { Position } from "../game/position.ts";
import { Random } from "../game/random.ts";
import { BLACK, CELL_LIMIT, WHITE } from "../kernel/assembly/codes.ts";
import { cellOf } from "../kernel/cells.ts";

const DEAD = 2;
const random = new Random(1);

/** One half of a 64-bit hash. */
class HalfHash {
  /** By `stone * CELL_LIMIT + cell`. */
  readonly moves = Int32Array.from({ length: 3 * CELL_LIMIT }, () => random.int32());
  /** The stones imply whose turn it is, unless a position was set up out of turn. */
  private readonly outOfTurn = random.int32();

  of({ black, white, dead = [], toMove }: Position): number {
    let hash = (black.length + white.length) % 2 === (toMove === "black" ? 0 : 1) ? 0 : this.outOfTurn;
    for (const point of black) hash ^= this.moves[BLACK * CELL_LIMIT + cellOf(point)];
    for (const point of white) hash ^= this.moves[WHITE * CELL_LIMIT + cellOf(point)];
    for (const point of dead) hash ^= this.moves[DEAD * CELL_LIMIT + cellOf(point)];
    return hash;
  }
}

/** Chooses a position's bucket in the table. */
export const INDEX_HASH = new HalfHash();
/** Tells the positions in a bucket apart. */
export const CHECK_HASH = new HalfHash();
