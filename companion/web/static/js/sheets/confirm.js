// Whatever ends or restarts a round or a game says so first.

import { button, entry } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { can, closeSheet, goBack, openSheet, state } from "../store.js";

export const roundIsOpen = () => Boolean(state.view?.round_id) && !state.view.over;

/** @param {string} action @param {object} [fields] */
export function actAndClose(action, fields) {
  act(action, fields);
  closeSheet();
}

/** @param {unknown} needed @param {string} verb @param {string} outcome @param {() => void} go */
export function confirmIf(needed, verb, outcome, go) {
  if (!needed) return go();
  const agree = () => {
    goBack();
    go();
  };
  const buttons = h("div.pair", button("Keep playing", closeSheet), button(verb, agree, { look: "gold" }));
  openSheet({ title: `${verb}?`, body: () => [h("p", outcome), buttons] });
}

/** The question lapses if the round moves on, as when someone calls or declares meanwhile. */
export function endRound() {
  const { moment, phase, declarations, practice, options } = state.view;
  const declaring = phase === "thinking" && !practice;
  const answer = options.hold_answer ? "The round ends as it stands" : "The round ends, and the answer is shown";
  const body = () => [
    h(
      "div.menu",
      declaring
        ? entry("Time’s up", "Say how close you came. The closest wins", () => actAndClose("time"), { icon: "time" })
        : entry("End it now", answer, () => actAndClose("time"), { icon: "time" }),
      can("skip") && entry("Skip this round", "Nobody scores", () => actAndClose("skip"), { icon: "forward" }),
    ),
    button("Keep playing", closeSheet),
  ];
  const stillWanted = (/** @type {View} */ view) =>
    view.moment === moment && view.declarations.length === declarations.length;
  openSheet({ title: "End the round?", body, stillWanted });
}
