const SLOTS = 4096;

/**
 * The positions that some thread is searching (ABDADA). Another thread puts such a move off, and so shares a node's
 * work where it would have repeated it. A race or a clash of slots only costs that saving.
 */
export class BusyTable {
  private readonly checks: Int32Array;

  static newMemory(): SharedArrayBuffer {
    return new SharedArrayBuffer(4 * SLOTS);
  }

  constructor(memory: ArrayBufferLike) {
    this.checks = new Int32Array(memory);
  }

  has(check: number): boolean {
    return this.checks[check & (SLOTS - 1)] === check;
  }

  add(check: number): void {
    this.checks[check & (SLOTS - 1)] = check;
  }

  delete(check: number): void {
    if (this.has(check)) this.checks[check & (SLOTS - 1)] = 0;
  }
}
