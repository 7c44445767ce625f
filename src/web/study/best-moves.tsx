import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Line } from "../../engine/thought.ts";
import { winPercent } from "../../engine/win-chance.ts";
import { opponentOf } from "../../game/board.ts";
import { formatPoint } from "../../game/notation.ts";
import { type Point, samePoint } from "../../game/point.ts";
import { At, Ghost, STONE_RADIUS } from "../board/board-view.tsx";
import { Button } from "../common/controls.tsx";
import { common, pointName } from "../common/words.ts";
import type { Analysis } from "../engine/jobs.ts";
import { useEngine } from "../engine/use-engine.tsx";
import type { Scene } from "./scene.ts";
import { movesIn, scoreText } from "./score-text.ts";
import { words } from "./words.ts";

/** Further on, a line that is not forced is mostly guesswork. */
const MOST_ESTIMATED_MOVES = 8;

export interface BestMoves {
  /** For the board. */
  readonly marks?: VNode;
  readonly panel?: VNode;
}

/** The solver sees long wins that the search does not, and its line goes on to the five. */
function linesIn({ thought, solution }: Analysis): Line[] {
  const lines = thought.lines
    .filter(({ score }, index) => index === 0 || score.kind !== "loss")
    .map(({ score, moves }) => ({
      score,
      moves: score.kind === "estimate" ? moves.slice(0, MOST_ESTIMATED_MOVES) : moves,
    }));
  if (solution?.verdict !== "win") return lines;
  // A line that ends in a foul is one ply short of the five that it stands for.
  const proven: Line = { score: { kind: "win", plies: solution.line.length | 1 }, moves: solution.line };
  return [proven, ...lines.filter(({ moves }) => !samePoint(moves[0], proven.moves[0]))].slice(0, lines.length);
}

/** Analyses the scene for as long as `isWanted`. */
export function useBestMoves(scene: Scene, isWanted: boolean, onPlayOut: (line: readonly Point[]) => void): BestMoves {
  const { position, board, toMove } = scene;
  const key = JSON.stringify(position);
  const isOn = isWanted && !scene.outcome;
  const [found, setFound] = useState<{ key: string; analysis: Analysis }>();
  const [chosen, setChosen] = useState<{ key: string; first: Point }>();
  const failure = useEngine(
    (ask) => isOn && ask("analyse", { position }, (answer) => setFound({ key, analysis: answer })),
    [key, isOn],
  );
  const say = words();
  if (!isOn || failure) return { panel: failure };
  if (found?.key !== key) return { panel: <small class="best-moves">{say.searching}</small> };

  const { thought, solution } = found.analysis;
  const lines = linesIn(found.analysis);
  const [best] = lines;
  const shown = chosen?.key === key ? lines.find(({ moves }) => samePoint(moves[0], chosen.first)) : undefined;
  const marks = shown
    ? shown.moves.map((point, index) => (
        <Ghost key={index} point={point} colour={index % 2 === 0 ? toMove : opponentOf(toMove)} number={index + 1} />
      ))
    : lines.map(({ score, moves: [point] }, index) => (
        <At key={formatPoint(point)} point={point} look={index === 0 ? "advice best" : "advice"}>
          <circle r={STONE_RADIUS - 1} />
          <text>{winPercent(score)}</text>
        </At>
      ));
  const panel = (
    <div class="best-moves">
      {best.score.kind === "win" ? (
        <div class="row forced">
          <strong>
            {say.forcedWin(common().colours[toMove], movesIn(best.score.plies))}
            {solution?.by && say.by[solution.by]}
          </strong>
          <Button onClick={() => onPlayOut(best.moves)}>{say.playOut}</Button>
        </div>
      ) : (
        <small>{say.depth(thought.depth)}</small>
      )}
      {lines.map((line, index) => (
        <button
          key={index}
          type="button"
          class="line"
          aria-pressed={line === shown}
          onClick={() => setChosen(line === shown ? undefined : { key, first: line.moves[0] })}
        >
          <b>{scoreText(line.score)}</b>
          <span>{line.moves.map((point) => pointName(point, board)).join(" ")}</span>
        </button>
      ))}
    </div>
  );
  return { marks: <g>{marks}</g>, panel };
}
