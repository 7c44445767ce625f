import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ChallengeCards } from "./challenges.tsx";
import { FinishedGames } from "./finished-games.tsx";
import { NameForm } from "./name-form.tsx";
import { NetworkGame } from "./network-game.tsx";
import { Notices } from "./notices.tsx";
import { PlayerList } from "./player-list.tsx";
import { Session } from "./session.ts";

export function NetworkScreen(): VNode {
  const [, setChanges] = useState(0);
  const [session] = useState(() => new Session(() => setChanges((changes) => changes + 1)));
  const { identity, game } = session;
  const ownGame = game?.you && !game.ending ? game.id : undefined;
  // A challenge may be accepted while its sender is on another screen, and then the clock is running.
  useEffect(() => {
    if (ownGame === undefined) return;
    location.hash = "network";
    scrollTo(0, 0);
  }, [ownGame]);

  if (!identity || (session.players.size === 0 && !game)) return <NameForm session={session} />;
  if (game) return <NetworkGame key={game.id} session={session} view={game} />;
  return (
    <div class="lobby">
      <Notices session={session} />
      <ChallengeCards session={session} />
      <div class="lobby-lists">
        <PlayerList session={session} ownName={identity.name} />
        <FinishedGames session={session} />
      </div>
    </div>
  );
}
