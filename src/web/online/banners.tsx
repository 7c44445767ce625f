import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Challenge } from "../../wire/socket-messages.ts";
import { COUNTERPART } from "../../wire/socket-rules.ts";
import { Banner, useAttention } from "../common/banner.tsx";
import { Button } from "../common/controls.tsx";
import { useObserved } from "../common/observable.ts";
import { addressOf } from "../common/route.ts";
import { common } from "../common/words.ts";
import { type Alert, alertsOf } from "./alerts.ts";
import { graceLeftOf, type LiveGame, opponentIn } from "./live-game.ts";
import type { OnlineModel } from "./online-model.ts";
import { endingText, isolated, refusalText, termsText, verdictOf, words } from "./words.ts";

interface Props {
  readonly model: OnlineModel;
}

/** These lead the tab's title. */
const URGENT: readonly Alert["kind"][] = ["disconnected", "pending", "offer", "your-turn", "challenge", "game-over"];

/** The shell draws these on every screen. */
export function OnlineBanners({ model }: Props): VNode {
  const alerts = alertsOf(useObserved(model));
  const urgent = alerts.find(({ kind }) => URGENT.includes(kind) || model.status === "stopped");
  useAttention("online", urgent && titleOf(urgent));
  return (
    <>
      {alerts.map((alert) => (
        <AlertBanner key={alert.kind} model={model} alert={alert} />
      ))}
    </>
  );
}

function titleOf(alert: Alert): string {
  const say = words();
  switch (alert.kind) {
    case "disconnected":
      return say.disconnected;
    case "pending":
      return say.sending[alert.action.type];
    case "offer":
      return say.offered[alert.offer](isolated(opponentIn(alert.game)));
    case "your-turn":
      return say.yourMove;
    case "challenge":
      return (alert.isRematch ? say.wantsRematch : say.challengedBy)(isolated(alert.challenge.from));
    case "waiting":
      return say.waitingFor(isolated(alert.challenge.to));
    case "paused":
      return say.paused;
    case "opponent-away": {
      const name = isolated(alert.game[alert.game.away?.colour ?? "black"]);
      return say.forfeitsIn(name, Math.ceil(graceLeftOf(alert.game) / 1000));
    }
    case "refused":
      return refusalText(alert.cause);
    case "blocked":
      return say.blocked;
    case "challenge-closed":
      return say.challengeClosed[alert.reason](isolated(alert.by));
    case "challenge-lost":
      return say.challengeLost(isolated(alert.other));
    case "game-over":
      return say.verdicts[verdictOf(alert.game) ?? "drawn"];
  }
}

function AlertBanner({ model, alert }: Props & { readonly alert: Alert }): VNode | null {
  const say = words();
  const title = titleOf(alert);
  const dismiss = <Button label={common().close} icon="close" onClick={() => model.dismissNotice()} />;
  switch (alert.kind) {
    case "disconnected":
      return <Disconnected model={model} alert={alert} />;
    case "pending":
    case "paused":
      return <Banner look="trouble" title={title} />;
    case "opponent-away":
      return <Countdown alert={alert} />;
    case "your-turn":
      // On the game's own screen, the status says it.
      return model.viewing === alert.game.id ? null : (
        <Banner look="asking" title={title} note={say.playing(isolated(opponentIn(alert.game)))}>
          <GameLink game={alert.game}>{say.toGame}</GameLink>
        </Banner>
      );
    case "offer":
      return (
        <Banner look="asking" title={title}>
          <Answers onAnswer={(accept) => model.answerOffer(alert.offer, accept)} />
        </Banner>
      );
    case "challenge": {
      const { id, colour, terms } = alert.challenge;
      const note = challengeText(COUNTERPART[colour], terms);
      return (
        <Banner look="asking" title={title} note={alert.others > 0 ? `${note} · ${say.more(alert.others)}` : note}>
          <Answers onAnswer={(accept) => model.answerChallenge(id, accept)} />
        </Banner>
      );
    }
    case "waiting":
      return (
        <Banner title={title} note={challengeText(alert.challenge.colour, alert.challenge.terms)}>
          <Button onClick={() => model.withdraw()}>{say.withdraw}</Button>
        </Banner>
      );
    case "game-over":
      return (
        <Banner title={title} note={alert.game.ending && endingText(alert.game.ending)}>
          <GameLink game={alert.game}>{say.open}</GameLink>
          {dismiss}
        </Banner>
      );
    case "refused":
    case "blocked": {
      const reason = alert.kind === "refused" && alert.cause.reason;
      return (
        <Banner look="trouble" title={title}>
          {reason === "wrong-version" && <Button onClick={() => location.reload()}>{say.reload}</Button>}
          {reason === "replaced" && <Button onClick={() => model.connect()}>{say.playHere}</Button>}
          {model.status !== "stopped" && dismiss}
        </Banner>
      );
    }
    default:
      return <Banner title={title}>{dismiss}</Banner>;
  }
}

function challengeText(ownColour: Challenge["colour"], terms: Challenge["terms"]): string {
  const say = words();
  const byColour = ownColour === "random" ? say.randomColours : say.youPlay(common().colours[ownColour]);
  const side = terms.opening ? say.opens[ownColour] : byColour;
  return `${side} · ${termsText(terms)}`;
}

/** With no game at stake it can be put away, as by someone who opened the app offline to play the engine. */
function Disconnected({ model, alert }: Props & { readonly alert: Alert & { kind: "disconnected" } }): VNode | null {
  const [isDismissed, setIsDismissed] = useState(false);
  const say = words();
  const isPlaying = model.playing !== undefined;
  const note = [alert.pending ? say.willSend[alert.pending.type] : say.retrying, alert.cause && titleOf(alert.cause)];
  return isDismissed && !isPlaying ? null : (
    <Banner look="trouble" title={say.disconnected} note={note.join(" ")}>
      {!isPlaying && <Button label={common().close} icon="close" onClick={() => setIsDismissed(true)} />}
    </Banner>
  );
}

function Countdown({ alert }: { readonly alert: Alert }): VNode {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return <Banner look="trouble" role="timer" title={titleOf(alert)} />;
}

function GameLink({ game, children }: { readonly game: Pick<LiveGame, "id">; readonly children: string }): VNode {
  return (
    <a class="button primary" href={addressOf("online", game.id)}>
      {children}
    </a>
  );
}

function Answers({ onAnswer }: { readonly onAnswer: (accept: boolean) => void }): VNode {
  return (
    <>
      <Button primary onClick={() => onAnswer(true)}>
        {words().accept}
      </Button>
      <Button onClick={() => onAnswer(false)}>{words().decline}</Button>
    </>
  );
}
