/** A tunable's default, its least and greatest value, and how far the tuner tries it either way; 0 leaves it alone. */
type Range = readonly [initial: number, least: number, most: number, step: number];

// Depths and reductions are in 32nds of a ply, surprises in 32nds of a nat, and margins in units of evaluation.
export const TUNABLES = {
  /** The nodes that one search for a run of fours may take. They are cheaper than others, so nodes cannot tune it. */
  foursBudget: [60, 4, 400, 0],
  /** Depth given back for blocking a four, beyond the block's own ply. */
  blockExtension: [-1, -32, 24, 8],
  threeExtension: [23, -16, 28, 8],
  fourThreeExtension: [2, -16, 28, 8],
  /** A stored score may be this much shallower than a node and still settle it. */
  storedDepthSlack: [3, 0, 31, 8],

  futilityBase: [-4, -100, 300, 30],
  futilityPerPly: [75, 10, 200, 15],
  /** Per 256 of beta's distance from even. */
  futilityForImbalance: [-10, -64, 128, 24],
  futilityImproving: [40, -50, 150, 25],
  futilityThreatened: [52, -100, 400, 40],
  razorBase: [187, 0, 800, 60],
  razorPerPly: [88, 20, 400, 35],
  /** A node with no move from the table is searched this much less deeply. */
  unknownReduction: [20, 0, 64, 12],
  /** Per 256 by which the evaluation exceeds beta. */
  failHighReduction: [18, 0, 256, 24],
  failHighMostReduction: [56, 0, 160, 20],

  /** The moves tried at a node, in 16ths: a base, and more for each ply of depth. */
  quotaBase: [52, 16, 200, 16],
  quotaPerPly: [20, 4, 100, 8],
  quotaImproving: [11, -16, 100, 16],
  /** While every move tried has lost, this many more are tried. */
  quotaWhenLost: [9, 0, 400, 6],
  surpriseLimitBase: [96, 20, 300, 18],
  surpriseLimitPerPly: [12, 2, 80, 5],
  surpriseLimitOnPv: [-22, -32, 200, 24],
  surpriseLimitThreatened: [6, -100, 200, 24],

  reductionBase: [11, -64, 64, 14],
  /** Times the logarithms of the depth and of the move's number. */
  reductionForLateness: [20, 0, 40, 5],
  reductionPerNat: [19, 0, 48, 5],
  /** Per 256 by which the evaluation falls short of alpha. */
  reductionForDeficit: [42, -32, 96, 16],
  reductionAtRoot: [-21, -64, 64, 16],
  reductionAtCutNode: [32, -16, 64, 14],
  reductionOffPv: [28, -16, 64, 14],
  reductionNotImproving: [2, -16, 48, 12],
  reductionAfterAlphaRises: [-3, -16, 64, 16],
  reductionForFour: [-2, -64, 64, 20],
  reductionForCounterFour: [-18, -64, 64, 20],
  reductionForThree: [-19, -64, 64, 16],
  reductionForDefence: [-2, -64, 64, 16],

  singularMinDepth: [236, 96, 4000, 32],
  singularMarginPerPly: [18, 1, 40, 4],
  singularExtension: [32, 0, 64, 10],
  singularExtensionOnPv: [-14, -32, 32, 10],
  /** The stored move loses this much depth when it cuts but is not the only good move. */
  sharedCutReduction: [7, 0, 64, 14],

  killerBonus: [60, 0, 150, 16],
  counterBonus: [26, 0, 150, 16],
  counterBonusThreatened: [38, 0, 150, 16],
  /** How far a move's bonus goes towards its limit at one cutoff, in 256ths. */
  historyStep: [20, 0, 128, 10],
  historyStepPerPly: [6, 0, 64, 5],
  historyMostBonus: [68, 0, 200, 20],
  historyMostPenalty: [44, 0, 200, 16],

  aspirationWindow: [24, 10, 200, 14],
} as const satisfies Record<string, Range>;

export type TunableName = keyof typeof TUNABLES;
export type Tunables = Record<TunableName, number>;

export const TUNABLE_NAMES = Object.keys(TUNABLES) as TunableName[];

function find(name: string): TunableName | undefined {
  return TUNABLE_NAMES.find((each) => each.toLowerCase() === name.toLowerCase());
}

/** Names match in any letter case. */
export function isTunable(name: string): boolean {
  return find(name) !== undefined;
}

/** The defaults, with any overrides rounded and held to their ranges. Unknown names are ignored. */
export function tunablesWith(overrides: Readonly<Record<string, number>> = {}): Tunables {
  const values = Object.fromEntries(TUNABLE_NAMES.map((name) => [name, TUNABLES[name][0]])) as Tunables;
  for (const [given, value] of Object.entries(overrides)) {
    const name = find(given);
    if (name) values[name] = Math.max(TUNABLES[name][1], Math.min(TUNABLES[name][2], Math.round(value))) | 0;
  }
  return values;
}
