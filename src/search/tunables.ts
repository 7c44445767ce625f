/** A tunable's default, least and greatest value. */
type Range = readonly [initial: number, least: number, most: number];

// Depths and reductions are in 32nds of a ply, surprises in 32nds of a nat, and margins in units of evaluation.
export const TUNABLES = {
  /** The nodes that one search for a run of fours may take. */
  foursBudget: [60, 4, 400],
  /** Depth given back for blocking a four, beyond the block's own ply. */
  blockExtension: [6, -16, 24],
  threeExtension: [8, 0, 28],

  futilityBase: [20, -100, 300],
  futilityPerPly: [60, 10, 200],
  futilityImproving: [30, 0, 150],
  futilityThreatened: [40, -50, 400],
  razorBase: [150, 0, 800],
  razorPerPly: [120, 20, 400],
  /** A node with no move from the table is searched this much less deeply. */
  unknownReduction: [16, 0, 64],

  /** The moves tried at a node, in 16ths: a base, and more for each ply of depth. */
  quotaBase: [48, 16, 200],
  quotaPerPly: [24, 4, 100],
  /** While every move tried has lost, this many more are tried. */
  quotaWhenLost: [12, 0, 400],
  surpriseLimitBase: [100, 30, 300],
  surpriseLimitPerPly: [16, 2, 80],

  reductionBase: [0, -64, 64],
  /** Times the logarithms of the depth and of the move's number. */
  reductionForLateness: [10, 0, 40],
  reductionPerNat: [16, 0, 48],
  reductionAtCutNode: [16, 0, 64],
  reductionOffPv: [24, 0, 64],
  reductionNotImproving: [8, 0, 48],
  reductionAfterAlphaRises: [16, 0, 48],

  singularMinDepth: [192, 96, 4000],
  singularMarginPerPly: [8, 1, 40],
  singularExtension: [32, 0, 64],

  killerBonus: [32, 0, 200],

  aspirationWindow: [40, 10, 200],
} as const satisfies Record<string, Range>;

export type TunableName = keyof typeof TUNABLES;
export type Tunables = Record<TunableName, number>;

const NAMES = Object.keys(TUNABLES) as TunableName[];

function find(name: string): TunableName | undefined {
  return NAMES.find((each) => each.toLowerCase() === name.toLowerCase());
}

/** Names match in any letter case. */
export function isTunable(name: string): boolean {
  return find(name) !== undefined;
}

/** The defaults, with any overrides rounded and held to their ranges. Unknown names are ignored. */
export function tunablesWith(overrides: Readonly<Record<string, number>> = {}): Tunables {
  const values = Object.fromEntries(NAMES.map((name) => [name, TUNABLES[name][0]])) as Tunables;
  for (const [given, value] of Object.entries(overrides)) {
    const name = find(given);
    if (name) values[name] = Math.max(TUNABLES[name][1], Math.min(TUNABLES[name][2], Math.round(value))) | 0;
  }
  return values;
}
