import type { Position } from "../game/position.ts";
import { quickMove } from "./quick-move.ts";
import type { Limits, Thought } from "./thought.ts";

export interface BrainParts {
  /** The compiled `kernel.wasm`. */
  readonly kernel: WebAssembly.Module;
  /** The bytes of a weights file. */
  readonly weights: Uint8Array;
  /** Zeroed memory for the transposition table, at least 1 MiB. Only the part that a search needs is touched. */
  readonly table: ArrayBufferLike;
}

export interface ThinkOptions {
  readonly limits: Limits;
  /** Chooses among near-equal moves with this seed. Without it the best move is always played. */
  readonly varietySeed?: number;
  /** Overrides of the search's tunables, by name. */
  readonly tunables?: Readonly<Record<string, number>>;
  /** Polled a few times a millisecond; once it returns true, the best move so far is returned. */
  readonly shouldStop?: () => boolean;
  /** Called whenever a depth is completed. */
  readonly onProgress?: (thought: Thought) => void;
}

/** Chooses moves, synchronously, on the calling thread. */
export class Brain {
  /** Throws a `RangeError` if the position is impossible or the board is full. */
  think(position: Position, _options: ThinkOptions): Thought {
    const move = quickMove(position);
    const lines = [{ score: { kind: "estimate", value: 0 } as const, moves: [move] }];
    return { move, lines, depth: 1, selectiveDepth: 1, nodes: 1, time: 0 };
  }
}
