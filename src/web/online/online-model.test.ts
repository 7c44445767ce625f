import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { formatPoint, parseMoves } from "../../game/notation.ts";
import { alertsOf, rematchObstacle } from "./alerts.ts";
import { timeLeftOf } from "./live-game.ts";
import { ACK_TIMEOUT_MS, SLOW_MS } from "./pending-actions.ts";
import { LastProposal, rematchOf } from "./proposal.ts";
import { deliver, FakeServer, FakeStorage, FakeTab } from "./testing/fake-network.ts";

const TERMS = { size: 15, rule: "freestyle", clock: { base: 60_000, increment: 0 } };
const AS_BLACK = { colour: "black", terms: TERMS };

let server: FakeServer;
beforeEach(() => {
  vi.useFakeTimers();
  server = new FakeServer();
});
afterEach(() => void vi.useRealTimers());

function join(...names) {
  const tabs = names.map((name) => {
    const tab = new FakeTab(server);
    tab.model.signIn(name);
    return tab;
  });
  vi.advanceTimersByTime(300);
  return tabs;
}

function start(black, white, terms = TERMS) {
  black.model.challenge(white.model.name, { colour: "black", terms });
  deliver();
  white.model.answerChallenge(white.model.received.at(-1).id, true);
  vi.advanceTimersByTime(300);
  return [black, white];
}

const playing = () => start(...join("Ann", "Bob"));
const alerts = ({ model }) => alertsOf(model).map(({ kind }) => kind);
const sentOf = ({ sent }, type) => sent.filter((message) => message.type === type);

function does(tab, method, ...args) {
  tab.model[method](...args);
  deliver();
}

describe("an action that is not acknowledged", () => {
  it("shows as pending, and is sent again on a new connection", () => {
    const [ann, bob] = playing();
    ann.losing = "requests";
    ann.model.play("h8");
    expect([ann.model.pending, alerts(ann)]).toEqual([[{ type: "move", game: 1, after: 0, point: "h8" }], []]);
    vi.advanceTimersByTime(SLOW_MS);
    expect(alerts(ann)).toEqual(["pending"]);
    vi.advanceTimersByTime(ACK_TIMEOUT_MS);
    expect([bob.model.ownGame.moves, ann.model.pending, alerts(ann)]).toEqual(["h8", [], []]);
    expect(sentOf(ann, "move")).toHaveLength(2);
  });

  it.each([
    ["move", "play"],
    ["resign", "resign"],
  ])("is not sent again if only the reply to the %s was lost", (type, method) => {
    const [ann] = playing();
    ann.model.view(1);
    ann.losing = "replies";
    ann.model[method]("h8");
    vi.advanceTimersByTime(2 * ACK_TIMEOUT_MS);
    expect([sentOf(ann, type).length, server.saved.length, ann.model.pending, alerts(ann)]).toEqual([1, 2, [], []]);
  });

  it("can be made with the connection down, and a resignation after it", () => {
    const [ann] = playing();
    ann.drop();
    ann.model.play("h8");
    ann.model.resign();
    expect(alertsOf(ann.model)).toMatchObject([{ kind: "disconnected", pending: { type: "resign" } }]);
    deliver();
    expect(server.saved.at(-1)).toMatchObject({ moves: "h8", ending: { result: "white", reason: "resignation" } });
  });

  it("outlives a reload", () => {
    const [ann, bob] = playing();
    ann.losing = "requests";
    ann.model.play("h8");
    ann.close();
    const reloaded = new FakeTab(server, ann.browser, ann.storage);
    expect([bob.model.ownGame.moves, reloaded.model.pending]).toEqual(["h8", []]);
  });

  it("takes effect once, however the connections fail", () => {
    const steps = fc.array(fc.constantFrom("move", "move", "requests", "replies", "drop", "wait"), { minLength: 30 });
    const property = fc.property(steps, fc.infiniteStream(fc.nat(1)), (script, sides) => {
      vi.clearAllTimers();
      server = new FakeServer({ grace: 1e9 });
      const tabs = playing();
      const made = [];
      for (const step of script) {
        const tab = tabs[sides.next().value];
        if (step === "drop") tab.drop();
        else if (step === "wait") vi.advanceTimersByTime(1000);
        else if (step !== "move") tab.losing = step;
        else if (tab.model.isOwnTurn) {
          made.push({ x: (made.length * 2) % 15, y: made.length % 13 });
          does(tab, "play", formatPoint(made.at(-1)));
        }
      }
      for (const tab of tabs) tab.drop();
      deliver();
      for (const { model } of tabs) expect([parseMoves(model.ownGame.moves), model.notice]).toEqual([made, undefined]);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("leaves the clock running, as the server does", () => {
    const [ann] = playing();
    ann.drop();
    ann.losing = "replies";
    vi.advanceTimersByTime(10_000);
    expect(timeLeftOf(ann.model.ownGame, "black")).toBeLessThan(50_000);
  });
});

describe("a second press before the server answers", () => {
  it("declines one challenge, and leaves the next", () => {
    const [ann, ...others] = join("Ann", "Bob", "Cat");
    for (const other of others) does(other, "challenge", "Ann", AS_BLACK);
    expect(alertsOf(ann.model)).toMatchObject([{ kind: "challenge", challenge: { from: "Bob" }, others: 1 }]);
    ann.model.answerChallenge(1, false);
    does(ann, "answerChallenge", 1, false);
    expect(alertsOf(ann.model)).toMatchObject([{ kind: "challenge", challenge: { from: "Cat" }, others: 0 }]);
    expect(sentOf(ann, "decline")).toHaveLength(1);
  });

  it("sends nothing, and causes no complaint", () => {
    const [ann, bob] = join("Ann", "Bob");
    const twice = (tab, method, ...args) => {
      const before = tab.sent.length;
      tab.model[method](...args);
      does(tab, method, ...args);
      expect([tab.sent.length - before, tab.model.notice?.kind === "refused"], method).toEqual([1, false]);
    };
    twice(ann, "challenge", "Bob", AS_BLACK);
    twice(ann, "withdraw");
    twice(ann, "challenge", "Bob", AS_BLACK);
    twice(bob, "answerChallenge", 2, true);
    twice(ann, "play", "h8");
    twice(ann, "offer", "undo");
    twice(bob, "answerOffer", "undo", true);
    twice(bob, "resign");
  });
});

describe("the user is told", () => {
  it("of a challenge, their turn and an offer in every tab, and only the tab that acted goes to the game", () => {
    const [ann, bob] = join("Ann", "Bob");
    const writes = ann.browser.writes;
    const second = new FakeTab(server, ann.browser);
    expect(ann.browser.writes).toBe(writes);
    does(bob, "challenge", "Ann", { colour: "white", terms: TERMS });
    expect([ann, second].map(alerts)).toEqual([["challenge"], ["challenge"]]);
    does(second, "answerChallenge", 1, true);
    expect([ann.started, second.started, bob.started]).toEqual([[], [1], [1]]);
    does(bob, "offer", "draw");
    for (const tab of [ann, second]) expect(alerts(tab)).toEqual(["offer", "your-turn"]);
  });

  it("of their turn after reopening the page", () => {
    const [ann, bob] = playing();
    bob.close();
    does(ann, "play", "h8");
    expect(alerts(ann)).toEqual(["opponent-away"]);
    expect(alerts(new FakeTab(server, bob.browser))).toEqual(["your-turn"]);
  });

  it("once, of a game that ended while the page was closed", () => {
    const [ann] = playing();
    ann.close();
    vi.advanceTimersByTime(60_000);
    const reopened = new FakeTab(server, ann.browser);
    expect([alerts(reopened), reopened.ended]).toMatchObject([["game-over"], [{ id: 1, ending: { reason: "time" } }]]);
    const later = new FakeTab(server, ann.browser);
    does(later, "view", 1);
    expect([alerts(later), later.ended, later.model.viewedGame.you]).toEqual([[], [], "black"]);
  });

  it.each([
    ["declined", (bob) => does(bob, "answerChallenge", 1, false)],
    ["left", (bob) => bob.close()],
    ["playing", (bob, cat) => start(cat, bob)],
  ])("why a challenge has gone: %s", (reason, act) => {
    const [ann, bob, cat] = join("Ann", "Bob", "Cat");
    does(ann, "challenge", "Bob", AS_BLACK);
    act(bob, cat);
    expect(alertsOf(ann.model)).toEqual([{ kind: "challenge-closed", by: "Bob", reason }]);
  });

  it("that a challenge was withdrawn or lost with the connection, but not that it was replaced", () => {
    const [ann, bob] = join("Ann", "Bob");
    does(ann, "challenge", "Bob", AS_BLACK);
    does(ann, "challenge", "Bob", { colour: "white", terms: TERMS });
    expect(alerts(bob)).toEqual(["challenge"]);
    does(ann, "withdraw");
    expect([alerts(ann), bob.model.notice.reason]).toEqual([[], "withdrawn"]);
    does(ann, "challenge", "Bob", AS_BLACK);
    ann.drop();
    deliver();
    expect(alertsOf(ann.model)).toEqual([{ kind: "challenge-lost", other: "Bob" }]);
  });

  it("why the server refused, by a reason and its parameters", () => {
    const [, other] = join("Ann", "ann");
    expect([other.model.name, other.model.status]).toEqual([undefined, "off"]);
    expect(other.model.notice.cause).toMatchObject({ reason: "name-taken", params: { name: "ann" } });
    expect(other.browser.writes).toBe(0);
  });
});

describe("an opening", () => {
  function beforeTheSwap() {
    const [ann, bob] = start(...join("Ann", "Bob"), { ...TERMS, opening: "swap2" });
    for (const act of ["h8", "h9", "a1"]) does(ann, "play", act);
    return [ann, bob];
  }

  it.each(["requests", "replies"])("swaps once when %s are lost, and tells whose turn it is", (lost) => {
    const [ann, bob] = beforeTheSwap();
    expect([alerts(ann), alerts(bob)]).toEqual([[], ["your-turn"]]);
    bob.losing = lost;
    for (const act of ["black", "white", "i9"]) bob.model.play(act);
    vi.advanceTimersByTime(2 * ACK_TIMEOUT_MS);
    expect(bob.model.ownGame).toMatchObject({ you: "black", openingActs: ["h8", "h9", "a1", "black"] });
    expect([alerts(ann), alerts(bob)]).toEqual([["your-turn"], []]);
  });

  it("is the other player's to make in the rematch, whatever the colours came to be", () => {
    const [ann, bob] = beforeTheSwap();
    does(bob, "play", "black");
    does(ann, "resign");
    does(ann, "challenge", "Bob", rematchOf(ann.model.ownGame, "white"));
    expect(alertsOf(bob.model)[0]).toMatchObject({ isRematch: true, challenge: { colour: "white" } });
  });
});

describe("a rematch", () => {
  it.each([
    [{ colour: "white", terms: TERMS }, true],
    [AS_BLACK, false],
    [{ colour: "random", terms: TERMS }, false],
    [{ colour: "white", terms: { ...TERMS, rule: "renju" } }, false],
    [{ colour: "white", terms: { ...TERMS, size: 19 } }, false],
    [{ colour: "white", terms: { ...TERMS, opening: "swap2" } }, false],
    [{ colour: "white", terms: { ...TERMS, clock: null } }, false],
  ])("is what %j is: %s", (proposal, isRematch) => {
    const [ann, bob] = playing();
    does(bob, "resign");
    does(ann, "challenge", "Bob", proposal);
    expect(alertsOf(bob.model)[0]).toMatchObject({ kind: "challenge", isRematch });
  });

  it("has a reason when it cannot be asked for", () => {
    const [ann, bob] = playing();
    const obstacleAfter = (act) => {
      act();
      vi.advanceTimersByTime(300);
      return rematchObstacle(ann.model, ann.model.ownGame);
    };
    expect(obstacleAfter(() => bob.model.resign())).toBeUndefined();
    expect(obstacleAfter(() => ann.model.challenge("Bob", AS_BLACK))).toBe("asked");
    expect(obstacleAfter(() => start(...join("Cat"), bob))).toBe("opponent-playing");
    expect(obstacleAfter(() => bob.close())).toBe("opponent-left");
  });
});

it("offers nothing that was declined, until a move is made", () => {
  const [ann, bob] = playing();
  expect(ann.model.canOffer("undo")).toBe(false);
  does(ann, "play", "h8");
  for (const kind of ["draw", "undo"]) {
    does(ann, "offer", kind);
    does(bob, "answerOffer", kind, false);
  }
  const allowed = () => ["draw", "undo"].filter((kind) => ann.model.canOffer(kind));
  expect(allowed()).toEqual([]);
  does(bob, "play", "h9");
  expect(allowed()).toEqual(["draw", "undo"]);
});

it("follows a game for a visitor with no name, through a dropped connection", () => {
  const [ann] = playing();
  const visitor = new FakeTab(server);
  does(visitor, "view", 1);
  visitor.drop();
  does(ann, "play", "h8");
  expect([visitor.model.viewedGame.moves, visitor.model.canResign, visitor.browser.writes]).toEqual(["h8", false, 0]);
  does(visitor, "view", 9);
  expect([visitor.model.viewedGame, visitor.model.isMissing, alerts(visitor)]).toEqual([undefined, true, []]);
  does(visitor, "view", undefined);
  expect(visitor.model.status).toBe("off");
});

it("stays away after the user has left, in this tab and in new ones", () => {
  const [ann] = join("Ann");
  does(ann, "signOut");
  for (const storage of [ann.storage, undefined]) expect(new FakeTab(server, ann.browser, storage).sent).toEqual([]);
});

it("remembers the last challenge, random colours too, in version 1", () => {
  const storage = new FakeStorage();
  const text = '{"version":1,"colour":"random","terms":{"size":19,"rule":"renju","clock":null}}';
  const { version: _, ...proposal } = JSON.parse(text);
  new LastProposal(() => storage).save(proposal);
  expect([storage.getItem(), new LastProposal(() => storage).load()]).toEqual([text, proposal]);
});
