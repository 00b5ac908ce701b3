// What the players can do just now: one main control, and at most three others above it.

import { button, offer, ruling } from "../controls.js";
import { h } from "../dom.js";
import { endRound } from "../sheets/confirm.js";
import { otherWays, tapInDeal, usualWay } from "../sheets/dealing.js";
import { can, may, state } from "../store.js";
import { listed } from "../words.js";
import { worker } from "../working/drafts.js";
import { buzzerGrid, buzzers } from "./buzzers.js";

const IN_A_ROUND = ["thinking", "hearing", "declaring"];

/** @param {View} view */
export function mainControl(view) {
  if (view.proposal?.player === null) return offer("Go on with that game", "approve", { look: "buzzer" });
  if (view.paused) return offer("Resume", "resume", { icon: "resume", look: "buzzer" });
  if (state.me && !view.players.includes(state.me))
    return offer(`Join as ${state.me}`, "join", { fields: { player: state.me }, look: "buzzer" });
  if (IN_A_ROUND.includes(view.phase)) return buzzers(view);
  if (worker() !== null) return null;
  if (view.practice?.asks_who) return whoPractises(view);
  if (view.phase === "asleep") return offer("Play again", "wake", { look: "buzzer" });
  if (view.phase === "mending") return button("Tap all the cards in", tapInDeal, { icon: "cards", look: "buzzer" });
  if (can("confirm")) return offer("Yes, that’s right", "confirm", { icon: "tick", look: "buzzer" });
  if (can("draw")) return offer("Draw a round from these", "draw", { look: "buzzer" });
  return can("large") ? largeTiles() : usualWay(view);
}

/** @param {View} view */
function whoPractises({ players }) {
  const one = (/** @type {string} */ player) =>
    offer(h("bdi", player), "practise", { key: player, fields: { player }, look: "buzzer" });
  return buzzerGrid(players.map(one));
}

function largeTiles() {
  const large = (/** @type {number} */ count) =>
    offer([h("b", String(count)), " ", h("small", "large")], "large", {
      key: count,
      fields: { count },
      look: "buzzer",
    });
  return h("div.buzzers", { "--columns": 5 }, [0, 1, 2, 3, 4].map(large));
}

/** Each keeps its place, so that a second tap never lands on another.
 * @param {View} view */
export function tools(view) {
  const { undo, moment } = view;
  const undoing = undo && offer(["Undo ", h("small", undo.label)], "undo", { key: "undo", means: moment });
  const places = state.link === "open" ? [...toolsOfThePhase(view), undoing] : [];
  return h("div.tools", ...places.map((control) => h("div", control)));
}

/** @param {View} view @returns {[Child, Child]} */
function toolsOfThePhase(view) {
  const { phase, hearing, declarations, demonstration } = view;
  const ending = can("time") && button("End the round", endRound);
  if (view.proposal?.player === null) return [null, offer("Start a new game", "reject")];
  if (view.paused) return [offer("Add 30 seconds", "more_time", { fields: { seconds: 30 } }), null];
  if (phase === "thinking") return [offer("Hint", "hint", { means: view.moment }), ending];
  if (phase === "declaring") return [null, declarations.length ? ruling("That’s everyone", "time") : ending];
  if (hearing) {
    const giving = may(state.me || hearing.player, "concede");
    return [agree(view), giving ? ruling("Give up", "concede") : !hearing.player && ruling("Nobody called", "nobody")];
  }
  if (!view.over) return [null, otherWays(view)];
  const answer = demonstration?.player === null;
  return [answer ? offer("Another way", "another") : offer("Show the answer", "answer"), otherWays(view)];
}

/** It names what it accepts. A claimant's own device offers it only in a tie, where the other must then say yes.
 * @param {View} view */
function agree({ agreeing }) {
  if (!agreeing.length || (state.me && !may(state.me, "agree") && agreeing.length < 2)) return null;
  const numbers = listed([...new Set(agreeing.map(({ number }) => String(number)))]);
  const names = listed(agreeing.map(({ player }) => player).filter(Boolean));
  const label = ["We agree ", h("small", names && [h("bdi", names), h("span", "’s ")], h("b", numbers))];
  return ruling(label, "agree", {
    look: "agree",
    "aria-label": `We agree: ${names && `${names}’s `}${numbers}`,
  });
}
