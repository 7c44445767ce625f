import { useState } from "preact/hooks";
import { square } from "../../game/board.ts";
import { Stored } from "../common/stored.ts";
import { restoredStudy, type SavedStudy, STUDY_VERSION } from "./files.ts";
import { emptyStudy, type Study } from "./study.ts";

/** The games of the file that is open, and which of them is on the board. */
interface Papers {
  readonly games: readonly Study[];
  readonly index: number;
}

export interface Desk extends Papers {
  readonly study: Study;
  /** Moves about, or makes a change too small to be a step of Undo. */
  readonly show: (study: Study) => void;
  readonly edit: (study: Study) => void;
  readonly open: (games: readonly Study[]) => void;
  readonly turnTo: (index: number) => void;
  readonly undo: (() => void) | undefined;
}

const MOST_UNDONE = 200;

export const storedStudy = new Stored<SavedStudy>("study", STUDY_VERSION);

/** Oldest first, and the present last. It outlives the screen, so that a visit to another loses nothing. */
let history: readonly Papers[] | undefined;

export function useDesk(): Desk {
  history ??= [{ games: [storedStudy.load(restoredStudy) ?? emptyStudy(square(15), "freestyle")], index: 0 }];
  const [states, setStates] = useState(history);
  const present = states[states.length - 1];
  const { games, index } = present;
  const set = (next: readonly Papers[]): void => {
    history = next.slice(-MOST_UNDONE);
    setStates(history);
  };
  const holding = (study: Study): Papers => ({ games: games.with(index, study), index });
  const show = (study: Study): void => set(states.with(-1, holding(study)));
  return {
    ...present,
    study: games[index],
    show,
    edit(study) {
      const isOnlyAStep = study.root === games[index].root && study.rule === games[index].rule;
      if (isOnlyAStep) show(study);
      else set([...states, holding(study)]);
    },
    open: (opened) => set([...states, { games: opened, index: 0 }]),
    turnTo: (other) => set(states.with(-1, { games, index: other })),
    undo: states.length > 1 ? () => set(states.slice(0, -1)) : undefined,
  };
}
