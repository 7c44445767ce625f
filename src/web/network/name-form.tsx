import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { isPlayerName, tidyName } from "../../wire/socket-rules.ts";
import { Button } from "../common/controls.tsx";
import { StoneIcon } from "../common/game-panels.tsx";
import { Notices, Prompt } from "./notices.tsx";
import type { Session } from "./session.ts";
import { words } from "./words.ts";

export function NameForm({ session }: { readonly session: Session }): VNode {
  const [typed, setTyped] = useState(() => (session.identity ?? session.identities.latest).name);
  const [isWrong, setIsWrong] = useState(false);
  const id = useId();
  const say = words();
  const { refusal } = session.identities;
  const submit = (event: Event): void => {
    event.preventDefault();
    const name = tidyName(typed);
    setIsWrong(!isPlayerName(name));
    if (isPlayerName(name)) session.join(name);
  };
  return (
    <form class="card name-form" onSubmit={submit}>
      <div class="pair">
        <StoneIcon colour="black" />
        <StoneIcon colour="white" />
      </div>
      <h2>{say.title}</h2>
      <p class="invitation">{say.invitation}</p>
      <div class="field">
        <label for={id}>{say.yourName}</label>
        <input
          id={id}
          value={typed}
          autocomplete="nickname"
          spellcheck={false}
          aria-invalid={isWrong}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </div>
      {refusal && (
        <Prompt
          title={refusal.kind === "newer" ? say.newerName(refusal.version) : say.damagedName}
          note={say.nameUntouched}
        />
      )}
      {isWrong ? <Prompt look="trouble" title={say.badName} /> : <Notices session={session} />}
      <Button primary submit>
        {session.identity && session.status === "joining" ? say.joining : say.join}
      </Button>
    </form>
  );
}
