// The panel during a round. Only the news at its top changes size; each control has a place of its own below.

import { button, offer, ruling } from "../controls.js";
import { h } from "../dom.js";
import { giveTheAnswer } from "../sheets/confirm.js";
import { can, state } from "../store.js";
import { listed, nearness } from "../words.js";
import { showWorking } from "../working/sheet.js";
import { buzzers } from "./buzzers.js";
import { practiceScore, reminder } from "./reminder.js";
import { verdict } from "./verdict.js";

/** @param {View} view @returns {[news: Child, controls: Child]} */
export function round(view) {
  const { hearing, phase } = view;
  const stale =
    phase === "declaring" ||
    (view.declarations.length > 0 && view.declarations.every(({ accepted }) => accepted === null));
  const refusal = view.verdict && !stale && verdict(view.verdict);
  const away = phase === "thinking" && view.closest_possible;
  const closest = away && h("p.warning", `There is no exact answer. The closest possible is ${away} away.`);
  const news = [claim(view), declarations(view), refusal, practiceScore(view), closest];
  const heard = hearing && (!state.me || hearing.player === state.me);
  const whose = !state.me && hearing?.player;
  const working = button(whose ? ["Show working: ", h("bdi", whose)] : "Show working", showWorking, {
    key: "working",
    icon: "pencil",
    look: heard ? "one-line gold" : "one-line",
    means: whose,
  });
  const racing = phase !== "thinking" || view.rule_set.calls_stop_the_clock; // otherwise the buzzers open the working
  const controls = [
    phase !== "thinking" && rulings(view),
    view.paused ? offer("Resume", "resume", { icon: "resume", look: "one-line gold" }) : racing && working,
    buzzers(view),
  ];
  return [[news.filter(Boolean), phase === "thinking" && !refusal && reminder(view)], controls];
}

/** @param {View} view */
function claim({ hearing, working, next_callers }) {
  if (!hearing) return null;
  return h(
    "div.claim",
    h("p", h("bdi", hearing.player || "Someone"), " says ", h("b", hearing.number)),
    working && h("p.aside", working.steps.join(", ")),
    next_callers.length > 0 && h("p.aside", "Next: ", h("bdi", next_callers.join(", "))),
  );
}

/** @param {View} view */
function declarations({ declarations, target }) {
  const line = (/** @type {Claim} */ { player, number, accepted }) => {
    const outcome = accepted === null ? nearness(number, target ?? 0) : accepted ? "accepted" : "failed";
    return h("li", h("bdi", player || "Someone"), " ", h("b", number), " ", h("span", outcome));
  };
  return declarations.length > 0 && h("ul.declarations", { "aria-label": "Declarations" }, declarations.map(line));
}

/** Three places, each left empty when its action is not on offer.
 * @param {View} view */
function rulings(view) {
  const { hearing, declarations } = view;
  const mine = !state.me || hearing?.player === state.me;
  const close = () =>
    declarations.length
      ? ruling("That’s everyone", "time")
      : can("time") && button("Give the answer", () => giveTheAnswer("time"));
  const places = [
    agree(view),
    mine && ruling("Give up", "concede"),
    hearing ? ruling("Nobody called", "nobody") : close(),
  ];
  return h("div.rulings", ...places.map((control) => h("div", !view.paused && control)));
}

/** It names what it accepts, and is never offered on a claimant's own device.
 * @param {View} view */
function agree({ agreeing }) {
  if (!agreeing.length || (state.me && agreeing.some(({ player }) => player === state.me))) return null;
  const numbers = listed([...new Set(agreeing.map(({ number }) => String(number)))]);
  const names = listed(agreeing.map(({ player }) => player).filter(Boolean));
  const label = ["We agree ", h("small", names && [h("bdi", names), h("span", "’s ")], h("b", numbers))];
  return ruling(label, "agree", {
    look: "agree",
    "aria-label": `We agree: ${names && `${names}’s `}${numbers}`,
    fields: { player: state.me || undefined },
  });
}
