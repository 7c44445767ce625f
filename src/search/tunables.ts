/** A tunable's default, its least and greatest value, and how far the tuner tries it either way; 0 leaves it alone. */
type Range = readonly [initial: number, least: number, most: number, step: number];

// Depths and reductions are in 32nds of a ply, surprises in 32nds of a nat, and margins in units of evaluation.
export const TUNABLES = {
  /** The nodes that one search for a VCF may take. They are cheaper than others, so nodes cannot tune it. */
  vcfNodes: [48, 4, 400, 0],
  /** Depth given back for blocking a four, beyond the block's own ply. */
  blockExtension: [-1, -32, 24, 8],
  threeExtension: [10, -16, 28, 8],
  fourThreeExtension: [-10, -16, 28, 8],
  /** For every 8 grades by which the network's uncertainty is above the usual. */
  extensionForUncertainty: [14, -32, 64, 7],
  extensionOnPv: [-10, -32, 16, 8],
  /** A stored score may be this much shallower than a node and still settle it. */
  ttDepthSlack: [24, 0, 31, 8],

  /** What corrects the network's value, in 256ths: the parent's value and its correction, and the correction history. */
  trustInParent: [65, 0, 200, 28],
  trustInParentCorrection: [-3, -64, 200, 36],
  trustInHistory: [208, 0, 600, 70],
  trustInTable: [93, 0, 256, 50],
  /** Per 256 of the last move's surprise. */
  gainFromSurprise: [26, -64, 256, 45],
  gainFromThreat: [0, -50, 100, 14],
  /** How fast the correction history learns: from a bound beyond the value, and from an unexpected cutoff or none. */
  correctionForMiss: [178, 0, 400, 60],
  correctionForUpset: [26, 0, 100, 20],
  /** In 256ths, so that it follows the part of the tree being searched. */
  correctionDecay: [18, 4, 64, 7],

  /** The same for the move history, whose moves are judged against these log-odds of beating alpha. */
  historyRate: [176, 0, 512, 80],
  chancesBase: [-14, -128, 128, 24],
  chancesForLead: [269, 0, 600, 70],
  chancesAtCutNode: [30, -64, 64, 24],
  chancesOfTtMove: [-29, -128, 64, 36],
  chancesOfLaterMove: [-55, -128, 64, 24],

  futilityBase: [1, -100, 300, 28],
  futilityPerPly: [63, 10, 200, 16],
  futilityPerDeepPly: [22, 5, 200, 18],
  futilityImproving: [-4, -50, 150, 25],
  futilityAtCutNode: [65, -50, 150, 25],
  futilityThreatened: [99, -100, 400, 36],
  /** How far a cutoff's score is drawn back towards beta: in 256ths without a search, and in depth with one. */
  futilityDoubt: [110, 0, 256, 60],
  failHighDoubt: [32, 0, 64, 20],
  razorBase: [213, 0, 800, 60],
  razorPerPly: [26, 0, 400, 25],
  razorPerDeepPly: [32, 10, 400, 20],
  /** How closely each amount follows the network's uncertainty, in 256ths. */
  futilityByUncertainty: [197, 0, 256, 50],
  razorByUncertainty: [226, 0, 256, 50],
  leadByUncertainty: [219, 0, 256, 50],
  /** Internal iterative reduction: a node with no move from the table is searched this much less deeply. */
  iirReduction: [31, 0, 64, 12],
  /** Per 256 by which the evaluation exceeds beta. */
  failHighReduction: [28, 0, 256, 24],
  failHighMostReduction: [83, 0, 160, 20],

  /** Move count pruning: the moves tried at a node, in 16ths: a base, and more for each ply of depth. */
  moveCountBase: [49, 16, 200, 16],
  moveCountPerPly: [42, 4, 100, 8],
  moveCountImproving: [-9, -16, 100, 16],
  /** While every move tried has lost, this many more are tried. */
  moveCountWhenLost: [15, 0, 400, 6],
  /** The 256ths of the likeliest move's surprise that the others are let off, since they compete only with it. */
  surpriseDiscount: [150, 0, 256, 70],
  surpriseLimitBase: [80, 20, 300, 18],
  surpriseLimitPerPly: [15, 2, 80, 5],
  surpriseLimitOnPv: [37, -32, 200, 24],
  surpriseLimitThreatened: [-11, -100, 200, 24],
  /** Per 256 by which the evaluation falls short of alpha. */
  surpriseLimitForDeficit: [-98, -160, 64, 24],

  reductionBase: [-11, -64, 64, 14],
  /** Times the logarithms of the depth and of the move's number. */
  reductionForLateness: [19, 0, 40, 5],
  reductionPerNat: [11, 0, 48, 5],
  /** Per 256 by which the evaluation falls short of alpha. */
  reductionForDeficit: [25, -32, 96, 16],
  reductionAtRoot: [-23, -64, 64, 16],
  reductionAtCutNode: [69, -16, 128, 18],
  reductionOffPv: [25, -16, 64, 14],
  reductionNotImproving: [-3, -16, 48, 12],
  reductionAfterAlphaRises: [11, -16, 64, 16],
  reductionForFour: [-21, -64, 64, 20],
  reductionForCounterFour: [-6, -64, 64, 20],
  reductionForThree: [-67, -128, 64, 20],
  reductionForDefence: [-23, -64, 64, 16],

  singularMinDepth: [257, 96, 4000, 32],
  singularMarginPerPly: [19, 1, 40, 4],
  singularExtension: [23, 0, 64, 10],
  singularExtensionOnPv: [-4, -32, 32, 10],
  /** The table's move loses this much depth when it cuts but is not the only good move. */
  negativeExtension: [7, 0, 64, 14],

  aspirationWindow: [19, 4, 200, 8],

  /** A move is planned this many 256ths of the match clock. Games are decided early, so early moves get the most. */
  timeShare: [18, 8, 24, 4],
  /** The 256ths of the plan that a recent change of best move adds. */
  timeForInstability: [198, 0, 600, 100],
  /** In 256ths of a doubling: for a falling score, for nodes that go to the best move, and for a one-sided game. */
  timeForFall: [393, 0, 600, 120],
  timeForFocus: [-554, -900, 0, 200],
  timeForImbalance: [-19, -600, 300, 160],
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
