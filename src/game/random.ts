/** A small seeded generator (a Weyl sequence through MurmurHash3's finaliser), so that play can be repeated. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = scramble(seed ^ Math.floor(seed / 2 ** 32));
  }

  int32(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return scramble(this.state);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (this.int32() >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }
}

function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
