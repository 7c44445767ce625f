export const RULES = ["freestyle", "standard", "renju", "caro", "standard-caro"] as const;

/**
 * What wins:
 * - `freestyle`: five or more in a row.
 * - `standard`: exactly five.
 * - `renju`: exactly five for Black, who also loses by a foul; five or more for White.
 * - `caro`: six or more, or five that the opponent has not blocked at both ends.
 * - `standard-caro`: exactly five that the opponent has not blocked at both ends.
 */
export type Rule = (typeof RULES)[number];

/** Each rule's number in the Gomocup protocol. */
export const RULE_CODES: Readonly<Record<Rule, number>> = {
  freestyle: 0,
  standard: 1,
  renju: 4,
  caro: 8,
  "standard-caro": 9,
};

export function ruleOfCode(code: number): Rule | undefined {
  return RULES.find((rule) => RULE_CODES[rule] === code);
}

/** For callers that have no compiler to catch it: any other name would be judged as `standard`. */
export function checkRule(rule: Rule): void {
  if (!RULES.includes(rule)) {
    throw new RangeError(`the rule should be one of ${RULES.join(", ")}, not ${JSON.stringify(rule)}`);
  }
}
