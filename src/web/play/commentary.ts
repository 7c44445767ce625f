// How a game stands, in words.
import { preferences } from "../common/preferences.ts";
import { common, outcomeText } from "../common/words.ts";
import { colourAt, otherSeat, type Seat, type Sitting, type Standing, type Terms } from "./sitting.ts";
import { words } from "./words.ts";

export function nameAt(seat: Seat, { engine }: Terms): string {
  if (!engine) return words().seats[seat];
  return seat === engine.seat ? "Pentad" : words().you;
}

export function levelName(level: number): string {
  return `${level} · ${words().levels[level - 1]}`;
}

/** What a newcomer needs before the first move. */
export function welcomeText({ rule }: Terms): string {
  const tapsTwice = preferences().confirmTaps && matchMedia("(pointer: coarse)").matches;
  return common().ruleNotes[rule] + (tapsTwice ? words().tapTwice : "");
}

export function statusText({ terms, forfeit }: Sitting, { game, seat, due, blackSeat, isOver }: Standing): string {
  const say = words();
  if (forfeit) {
    const colour = colourAt(forfeit.seat, blackSeat);
    const loser = colour ? common().colours[colour] : say.seats[forfeit.seat];
    return forfeit.by === "time" ? common().losesOnTime(loser) : common().resigns(loser);
  }
  if (isOver) return outcomeText(game) ?? say.drawnAfter(game.moves.length);
  if (seat === terms.engine?.seat) return say.thinking;
  if (due.kind === "place") return say.place(nameAt(seat, terms), due.stones);
  if (due.kind === "choose") return say.choose(nameAt(seat, terms));
  return terms.engine ? say.yourMove : common().toMove(common().colours[game.toMove]);
}

export function winnerText({ terms, forfeit }: Sitting, { game, blackSeat }: Standing): string | undefined {
  const colour = game.outcome?.winner;
  const onTheBoard = colour && blackSeat && (colour === "black" ? blackSeat : otherSeat(blackSeat));
  const winner = forfeit ? otherSeat(forfeit.seat) : onTheBoard;
  if (!winner) return undefined;
  return terms.engine && winner !== terms.engine.seat ? words().youWin : words().wins(nameAt(winner, terms));
}
