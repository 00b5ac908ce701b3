// The keypad on which a player says how close they came. It has a sheet to itself, so that no news can move it.

import { button, digitKeys, field, form } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { change, openSheet, state } from "../store.js";

/** @param {View} view @param {string} player "" at a table with no names */
export const mayDeclare = (view, player) =>
  view.phase === "declaring" && (player ? view.yet_to_declare.includes(player) : !view.players.length);

/** @param {string} player */
export function declareFor(player) {
  const entry = { digits: "" };
  const declared = (/** @type {View} */ view) => view.declarations.filter((claim) => claim.player === player).length;
  const { target, round_id } = state.view;
  const already = declared(state.view);
  const enter = (/** @type {string} */ typed) =>
    change(entry, { digits: typed.replace(/\D/g, "").replace(/^0+/, "").slice(0, 5) });
  const body = () =>
    form(
      () => entry.digits && act("declare", { number: Number(entry.digits), player: player || null }),
      h("p.goal", h("span", "The target is ", h("b", target))),
      field("The number that you made", {
        class: "display",
        inputmode: "none",
        autofocus: true,
        value: entry.digits,
        oninput: ({ target: input }) => {
          enter(input.value);
          input.value = entry.digits;
        },
      }),
      digitKeys(
        entry.digits,
        enter,
        button(`= ${target}`, () => enter(String(target)), { "aria-label": `The target, ${target}` }),
      ),
      button("Declare", null, { type: "submit", look: "gold wide", off: !entry.digits }),
    );
  openSheet({
    title: player && !state.me ? `${player} declares` : "Declare",
    body,
    stillWanted: (view) => view.round_id === round_id && mayDeclare(view, player) && declared(view) === already,
  });
}
