// What the solver knows of a position, from the attacker's side. A positive result is a win in that many plies.

/** No attack of the kind that was asked for wins. */
export const REFUTED = 0;
/** The search was cut short. */
export const UNDECIDED = -1;
