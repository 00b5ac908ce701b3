// The keypad on which a player says how close they came. It has a sheet to itself, so that no news can move it.

import { button, digitKeys, field, form, row } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { change, may, onlyPlayer, openSheet, state } from "../store.js";
import { openWorking } from "../working/drafts.js";
import { actAndClose } from "./confirm.js";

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
      row(
        may(player, "pass") && button("I have nothing", () => actAndClose("pass", { player: player || null })),
        button("Work it out", () => openWorking(player), { icon: "pencil" }),
      ),
    );
  openSheet({
    title: onlyPlayer() === null ? `${player} declares` : "How close did you get?",
    body,
    stillWanted: (view) => view.round_id === round_id && may(player, "declare") && declared(view) === already,
  });
}
