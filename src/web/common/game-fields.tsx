import type { VNode } from "preact";
import { MAX_SIDE, MIN_SIDE } from "../../game/board.ts";
import { RULES, type Rule } from "../../game/rule.ts";
import { Select } from "./controls.tsx";
import { common } from "./words.ts";

interface FieldProps<T> {
  readonly value: T;
  readonly onChange: (value: T) => void;
}

const USUAL_SIDES = [15, 19, 20];
const ALL_SIDES = Array.from({ length: MAX_SIDE - MIN_SIDE + 1 }, (_, index) => MIN_SIDE + index);
const SIDES = [...new Set([...USUAL_SIDES, ...ALL_SIDES])];

export function SideField(props: FieldProps<number>): VNode {
  return <Select label={common().size} options={SIDES} nameOf={(side) => `${side}×${side}`} {...props} />;
}

export function RuleField(props: FieldProps<Rule>): VNode {
  return <Select label={common().rule} options={RULES} nameOf={(rule) => common().rules[rule]} {...props} />;
}
