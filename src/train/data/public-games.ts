// Tournament games as training samples. The files' format is described beside the data.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { checkSize, isOnBoard } from "../../game/board.ts";
import { RULES } from "../../game/rule.ts";
import { cellOf } from "../../kernel/cells.ts";
import type { LabelledGame } from "./samples.ts";

const STRONG = /^(RAPFI2|KATAGOMO|ALPHAGOMOKU\.MK|EMBRYO|BARBAKAN|JAX|YIXIN|PENTAZEN2)/i;
const COMPETENT = /^(RENJUSOLVER|GORO|XOXO|PENTAZEN|SLOWRENJU|HEWER|TITO|SWINE|WINE|CARBON|ZETOR|WHOSE|\?)/i;
const PLAYED_OUT = ["five", "foul", "foul-omitted", "draw"];
const BLACK_SCORES: Readonly<Record<string, number>> = { B: 1, W: 0, D: 0.5 };
/** A result says less about a position the further off it is; its weight halves over this many plies. */
const RESULT_HALF_LIFE = 30;

/** How far to trust a player's moves. */
function skillOf(name: string): number {
  if (STRONG.test(name)) return 1;
  return COMPETENT.test(name) ? 0.4 : 0;
}

export function* readPublicGames(path: string): Generator<LabelledGame> {
  const lines = new TextDecoder().decode(gunzipSync(readFileSync(path))).split(/\r\n?|\n/);
  for (const [index, line] of lines.entries()) {
    if (line.trim() === "") continue;
    const game = readGame(line);
    if (!game) throw new Error(`${path}:${index + 1}: expected a game as eight tab-separated fields`);
    yield game;
  }
}

function readGame(line: string): LabelledGame | undefined {
  const [side, ruleName, result, black, white, openingField, moveField, end] = line.trim().split("\t");
  const rule = RULES.find((each) => each === ruleName);
  if (!rule || end === undefined) return undefined;
  const size = { width: Number(side), height: Number(side) };
  checkSize(size);
  const moves = Array.from(moveField.matchAll(/(\d+),(\d+)/g), ([, x, y]) => ({ x: Number(x), y: Number(y) }));
  if (!moves.every((move) => isOnBoard(size, move))) return undefined;

  const cells = moves.map(cellOf);
  const openingLength = Number(openingField);
  const skills = [skillOf(black), skillOf(white)];
  // Between unequal players the result tells who was stronger, not who stood better.
  const resultCounts = skills[0] === skills[1] && PLAYED_OUT.includes(end) && result in BLACK_SCORES;
  const blackScore = resultCounts ? BLACK_SCORES[result] : 0.5;
  const played = cells.slice(openingLength);
  const labels = played.map((bestCell, at) => {
    const colour = (openingLength + at) % 2;
    const isTrusted = resultCounts && skills[colour] > 0;
    return {
      winChance: colour === 0 ? blackScore : 1 - blackScore,
      valueWeight: isTrusted ? 0.5 ** ((played.length - at) / RESULT_HALF_LIFE) : 0,
      bestCell,
      policyWeight: skills[colour],
    };
  });
  const opening = cells.slice(0, openingLength);
  return { rule, size: size.width, opening, stem: opening, played, labels };
}
