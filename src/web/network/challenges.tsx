import type { VNode } from "preact";
import { opponentOf } from "../../game/board.ts";
import type { Challenge, Terms } from "../../wire/socket-messages.ts";
import { Button, Dialog, Segments, Select } from "../common/controls.tsx";
import { RuleField, SideField } from "../common/game-fields.tsx";
import { common } from "../common/words.ts";
import { Prompt } from "./notices.tsx";
import type { Session } from "./session.ts";
import { clockName, isolated, termsText, words } from "./words.ts";

export type Proposal = Pick<Challenge, "colour" | "terms">;

const timed = (minutes: number, seconds: number): Terms["clock"] => ({
  base: minutes * 60_000,
  increment: seconds * 1000,
});
const USUAL_CLOCK = timed(10, 5);
const CLOCKS = [null, timed(1, 1), timed(3, 2), timed(5, 0), timed(5, 3), USUAL_CLOCK, timed(20, 10), timed(60, 30)];

export const USUAL_PROPOSAL: Proposal = {
  colour: "random",
  terms: { size: 15, rule: "freestyle", clock: USUAL_CLOCK },
};

interface DialogProps {
  readonly to: string;
  readonly proposal: Proposal;
  readonly onChange: (proposal: Proposal) => void;
  readonly onSend: () => void;
  readonly onClose: () => void;
}

export function ChallengeDialog({ to, proposal, onChange, onSend, onClose }: DialogProps): VNode {
  const [say, shared] = [words(), common()];
  const { colour, terms } = proposal;
  const amend = (change: Partial<Terms>): void => onChange({ colour, terms: { ...terms, ...change } });
  return (
    <Dialog title={say.challengeTo(isolated(to))} action={say.send} onAction={onSend} onClose={onClose}>
      <Segments
        label={say.yourColour}
        value={colour}
        options={["black", "random", "white"] as const}
        nameOf={(option) => (option === "random" ? say.random : shared.colours[option])}
        onChange={(chosen) => onChange({ colour: chosen, terms })}
      />
      <div class="field">
        <div class="fields">
          <RuleField value={terms.rule} onChange={(rule) => amend({ rule })} />
          <SideField value={terms.size} onChange={(size) => amend({ size })} />
        </div>
        <small>{shared.ruleNotes[terms.rule]}</small>
      </div>
      <Select
        label={shared.clock}
        value={terms.clock}
        options={CLOCKS}
        nameOf={clockName}
        note={say.clockNote}
        onChange={(clock) => amend({ clock })}
      />
    </Dialog>
  );
}

/** Those that the user has received, and the one they have sent. */
export function ChallengeCards({ session }: { readonly session: Session }): VNode {
  const say = words();
  const { game } = session;
  const lastOpponent = game?.you && game[opponentOf(game.you)];
  const cardOf = ({ id, from, to, colour, terms }: Challenge): VNode => {
    const isOwn = from === session.identity?.name;
    const side =
      colour === "random" ? say.randomColours : say.youPlay(common().colours[isOwn ? colour : opponentOf(colour)]);
    const note = `${side} · ${termsText(terms)}`;
    return isOwn ? (
      <Prompt key={id} title={say.waitingFor(isolated(to))} note={note}>
        <Button onClick={() => session.act({ type: "withdraw" })}>{say.withdraw}</Button>
      </Prompt>
    ) : (
      <Prompt
        key={id}
        look="asking"
        title={(from === lastOpponent ? say.wantsRematch : say.challengedBy)(isolated(from))}
        note={note}
      >
        <Answers onAnswer={(accept) => session.act({ type: accept ? "accept" : "decline", challenge: id })} />
      </Prompt>
    );
  };
  return <>{session.challenges.map(cardOf)}</>;
}

export function Answers({ onAnswer }: { readonly onAnswer: (accept: boolean) => void }): VNode {
  return (
    <>
      <Button primary onClick={() => onAnswer(true)}>
        {words().accept}
      </Button>
      <Button onClick={() => onAnswer(false)}>{words().decline}</Button>
    </>
  );
}
