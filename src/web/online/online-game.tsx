import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Ghost } from "../../diagram/diagram.tsx";
import type { Colour } from "../../game/board.ts";
import type { Game } from "../../game/game.ts";
import { type Act, pointOf, type Seat } from "../../game/opening/opening.ts";
import { colourHeldBy, seatedGameOf } from "../../wire/socket-game.ts";
import { Button, Dialog } from "../common/controls.tsx";
import { GameLayout, MoveList, Player, Status } from "../common/game-panels.tsx";
import { useObserved } from "../common/observable.ts";
import { addressOf, studyLink } from "../common/route.ts";
import { common, outcomeText } from "../common/words.ts";
import { library } from "../library/library.ts";
import { OpeningBoard } from "../opening/opening-board.tsx";
import { OpeningPrompt } from "../opening/opening-prompt.tsx";
import { decisionText, openingNameText, stepText } from "../opening/step-text.ts";
import { rematchObstacle } from "./alerts.ts";
import { libraryIdOf } from "./keep-game.ts";
import { type LiveGame, opponentIn, timeLeftOf } from "./live-game.ts";
import type { OnlineModel } from "./online-model.ts";
import { rematchOf } from "./proposal.ts";
import { endingText, isolated, termsText, verdictOf, words } from "./words.ts";

interface Props {
  readonly model: OnlineModel;
  readonly view: LiveGame;
}

/** A game on the server: one's own or another's, under way or over. */
export function OnlineGame({ model, view }: Props): VNode {
  const { terms, you, ending, away, offer, turn } = view;
  const seated = useMemo(() => seatedGameOf(view), [view.moves, view.openingActs?.join()]);
  const { game } = seated;
  const [say, shared] = [words(), common()];
  const isPlaying = you !== undefined && !ending;
  const pendingMove = isPlaying ? model.pending.find((action) => action.type === "move") : undefined;
  const verdict = verdictOf(view);
  const noteOn = (colour: Colour): string | undefined =>
    colour === you ? say.you : away?.colour === colour ? say.away : undefined;
  const nameOf = (seat: Seat): string => isolated(view[colourHeldBy(seat, seated)]);
  const due =
    turn?.by === you
      ? (stepText(seated) ?? say.yourMove)
      : (stepText(seated, nameOf(seated.turn.seat)) ?? shared.toMove(shared.colours[game.toMove]));
  const decision = !ending && turn?.by === you && decisionText(seated, nameOf);
  const onAct = isPlaying && model.isOwnTurn ? (act: Act): void => model.play(act) : undefined;
  const openingName = terms.rule === "renju" ? openingNameText(game.moves, game.board) : undefined;
  const result = ending && (outcomeText(game) ?? endingText(ending));
  const ownOffer = offer && offer.by === you && (offer.declined ? say.refused : say.sent)[offer.kind];

  const board = (
    <OpeningBoard seated={seated} onAct={onAct}>
      {pendingMove && <Ghost point={pointOf(pendingMove.point)} colour={game.toMove} />}
    </OpeningBoard>
  );
  return (
    <GameLayout board={board}>
      <section class="card online-game">
        <Status over={ending !== undefined} verdict={verdict}>
          {verdict && verdict !== "drawn" ? `${say.verdicts[verdict]} · ${result}` : (result ?? due)}
          {ownOffer && <small> · {ownOffer}</small>}
          {decision && <small class="decision">{decision}</small>}
        </Status>
        <OpeningPrompt seated={seated} onAct={onAct} />
        <div class="players">
          {(["black", "white"] as const).map((colour) => (
            <Player
              key={colour}
              colour={colour}
              name={view[colour]}
              note={noteOn(colour)}
              active={colour === turn?.by}
              timeLeft={view.timeLeft && (() => timeLeftOf(view, colour))}
            />
          ))}
        </div>
        {isPlaying ? <PlayingButtons model={model} /> : <AfterGameButtons model={model} view={view} game={game} />}
        <small>
          {termsText(terms)}
          {openingName && ` · ${openingName}`}
        </small>
      </section>
      <MoveList moves={game.moves} size={game.board} />
    </GameLayout>
  );
}

function PlayingButtons({ model }: Pick<Props, "model">): VNode {
  const [isAsking, setIsAsking] = useState(false);
  const [say, shared] = [words(), common()];
  const resign = (): void => {
    model.resign();
    setIsAsking(false);
  };
  return (
    <>
      <div class="buttons">
        <Button disabled={!model.canOffer("undo")} onClick={() => model.offer("undo")}>
          {shared.undo}
        </Button>
        <Button disabled={!model.canOffer("draw")} onClick={() => model.offer("draw")}>
          {say.offerDraw}
        </Button>
        <Button disabled={!model.canResign} onClick={() => setIsAsking(true)}>
          {shared.resign}
        </Button>
      </div>
      {isAsking && (
        <Dialog
          title={say.resignQuestion}
          action={shared.resign}
          onAction={resign}
          onClose={() => setIsAsking(false)}
        />
      )}
    </>
  );
}

/** For a spectator too. */
function AfterGameButtons({ model, view, game }: Props & { readonly game: Game }): VNode {
  const { you, ending } = view;
  const kept = useObserved(library).entries.get(libraryIdOf(view));
  const obstacle = you && rematchObstacle(model, view);
  const say = words();
  return (
    <>
      <div class="buttons">
        {you && (
          <Button
            primary
            disabled={obstacle !== undefined}
            onClick={() => model.challenge(opponentIn(view), rematchOf(view, you))}
          >
            {say.rematch}
          </Button>
        )}
        {ending && (
          <a class="button" href={kept ? addressOf("study", kept.id) : studyLink(game.board, game.rule, game.moves)}>
            {say.study}
          </a>
        )}
        <a class="button" href={addressOf("online")}>
          {say.lobby}
        </a>
      </div>
      {obstacle && obstacle !== "asked" && <small>{say.noRematch[obstacle](isolated(opponentIn(view)))}</small>}
    </>
  );
}
