// The numbers that cross the wasm boundary. This file is both AssemblyScript and TypeScript.

export const BLACK = 0;
export const WHITE = 1;

/** What a cell holds. A player's stone is its colour plus one. */
export const EMPTY = 0;
/** The edge of the board, or a dead stone. */
export const WALL = 3;

// In the order of `RULES`.
export const FREESTYLE = 0;
export const STANDARD = 1;
export const RENJU = 2;
export const CARO = 3;
export const STANDARD_CARO = 4;

/** A cell is `(y + TOP_MARGIN) * ROW + x`. The margins are wall, so no line needs a bounds check. */
export const ROW = 32;
export const TOP_MARGIN = 6;
/** Every playable cell fits in this many bits, and none is 0. */
export const CELL_BITS = 10;
export const CELL_LIMIT = 1 << CELL_BITS;
export const NO_CELL = 0;
/** On the largest board. */
export const MAX_STONES = 26 * 26;

// A threat is what a stone on an empty point would make, on all four lines together. Weakest first.
export const NO_THREAT = 0;
export const TWO = 1;
export const BLOCKED_THREE = 2;
export const THREE = 3;
/** For Black in renju, a foul if two of the threes are real. */
export const DOUBLE_THREE = 4;
/** Renju only: an overline or two fours. */
export const FOUL = 5;
export const FOUR = 6;
/** A four that also builds an open two or a blocked three. */
export const FOUR_PLUS = 7;
/** Renju only: a four with two threes, so a foul if both are real. */
export const FOUR_OR_FOUL = 8;
export const FOUR_THREE = 9;
/** An open four or two fours: no one stone stops the five. */
export const WINNING_FOUR = 10;
export const FIVE = 11;
export const THREAT_COUNT = 12;

// A status is how the side to move stands. From DRAWN on, the result is certain.
export const QUIET = 0;
export const FACES_FOUR_THREE = 1;
export const FACES_THREE = 2;
export const FACES_FOUR = 3;
export const DRAWN = 4;
export const LOSES_IN_2 = 5;
export const WINS_IN_1 = 6;
export const WINS_IN_3 = 7;
export const WINS_IN_5 = 8;

// What a move list covers. Any other value is the number of plies in which every move left out loses.
export const EVERY_MOVE = 0;
export const NEAR_MOVES = -1;

/** A short list has at most this many of the near moves. */
export const LIKELY_MOVES = 20;

/** There is one move list for each ply of a search. */
export const MAX_PLY = 128;
/** A listed move is `order << 20 | surprise << 10 | cell`; surprise is -ln(probability) in units of `1 / NAT`. */
export const NAT = 32;
export const MAX_SURPRISE = 1023;
/** A move's order is this, less its surprise, plus the search's bonus for it. */
export const SUREST_ORDER = MAX_SURPRISE + 512;
export const MAX_BONUS = 500;

/** The move history has `2 ** bits` weights, and the correction history a sixteenth as many. */
export const LEAST_HISTORY_BITS = 16;
export const MOST_HISTORY_BITS = 20;

/** An evaluation is the log-odds of winning, times this. */
export const EVAL_SCALE = 200;
export const MAX_EVAL = 3000;

/**
 * The network's output is `evaluation << UNCERTAINTY_BITS | grade`. The grade is its uncertainty: how far it expects a
 * search to move the log-odds, on a logarithmic scale. GRADE_OF_ONE starts at a change of 1.
 */
export const UNCERTAINTY_BITS = 5;
export const GRADES = 1 << UNCERTAINTY_BITS;
export const GRADES_PER_NAT = 8;
export const GRADE_OF_ONE = 24;

/** A VCF search reports `nodes << VCF_PLY_BITS | plies to win`. */
export const VCF_PLY_BITS = 8;
