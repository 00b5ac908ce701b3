// Asks before something that Undo cannot take back, such as an answer that everyone has heard.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { closeSheet, openSheet, state } from "../store.js";

/** @param {string} action @param {object} [fields] */
export function actAndClose(action, fields) {
  act(action, fields);
  closeSheet();
}

/** @param {string} verb @param {string} outcome @param {() => void} go @param {Sheet["stillWanted"]} [stillWanted] */
export function confirm(verb, outcome, go, stillWanted) {
  const agree = () => {
    closeSheet();
    go();
  };
  const buttons = h("div.pair", button("Keep playing", closeSheet), button(verb, agree, { look: "gold" }));
  openSheet({ title: `${verb}?`, body: () => [h("p", outcome), buttons], stillWanted });
}

/** The question lapses if the round moves on, as when someone declares meanwhile.
 * @param {"answer" | "time"} action */
export function giveTheAnswer(action) {
  const { moment, over, declarations } = state.view;
  if (over) return actAndClose(action);
  const stillWanted = (/** @type {View} */ view) =>
    view.moment === moment && view.declarations.length === declarations.length;
  confirm("Give the answer", "That ends this round.", () => act(action, { moment }), stillWanted);
}
