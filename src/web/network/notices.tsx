import type { ComponentChildren, VNode } from "preact";
import { Button } from "../common/controls.tsx";
import type { Session } from "./session.ts";
import { isolated, words } from "./words.ts";

interface PromptProps {
  readonly title: string;
  readonly note?: string;
  readonly look?: "asking" | "trouble";
  /** Its buttons. */
  readonly children?: ComponentChildren;
}

/** News that comes unbidden, with the answers to it. */
export function Prompt({ title, note, look, children }: PromptProps): VNode {
  return (
    <div class={`prompt ${look ?? ""}`}>
      <p role="alert">
        {title}
        {note && <small>{note}</small>}
      </p>
      {children && <div class="buttons">{children}</div>}
    </div>
  );
}

/** The state of the connection, and the server's last refusal. */
export function Notices({ session }: { readonly session: Session }): VNode | null {
  const { status, notice, identity } = session;
  const say = words();
  if (typeof notice === "object" && status === "online")
    return <Prompt title={say.declinedBy(isolated(notice.declinedBy))} />;
  const refusal = typeof notice === "string" ? say.notices[notice] : undefined;
  if (status === "dropped") return <Prompt look="trouble" title={say.dropped} note={refusal} />;
  if (!refusal) return null;
  return (
    <Prompt look="trouble" title={refusal}>
      {notice === "version" && <Button onClick={() => location.reload()}>{say.reload}</Button>}
      {notice === "replaced" && identity && <Button onClick={() => session.join(identity.name)}>{say.playHere}</Button>}
    </Prompt>
  );
}
