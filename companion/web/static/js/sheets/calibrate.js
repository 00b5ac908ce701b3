// Checks the camera on a practice deal. Nothing is changed until the table is saved.

import { picture } from "../board/picture.js";
import { button, choice, icon, row } from "../controls.js";
import { h } from "../dom.js";
import { act, ask } from "../link.js";
import { can, change, closeSheet, notify, openSheet, state } from "../store.js";

/** @typedef {{problem: string | null, message: string, target: number, dealer_side: string}} Check */

/** @type {[string, string][]} */
const SIDES = [
  ["bottom", "Bottom"],
  ["top", "Top"],
  ["left", "Left"],
  ["right", "Right"],
];

export function calibrate() {
  /** @type {{check: Check | null, asked: {dealer_side?: string, reverse: boolean}}} */
  const table = { check: null, asked: { reverse: false } };
  const refresh = async () => {
    const { asked } = table;
    const query = new URLSearchParams(Object.entries(asked).map(([name, value]) => [name, String(value)]));
    const check = await ask(`/api/calibration?${query}`);
    if (asked === table.asked) change(table, { check });
  };
  const choose = (/** @type {typeof table.asked} */ asked) => {
    change(table, { asked });
    refresh();
  };
  const save = async () => {
    const saved = await ask("/api/calibration", table.asked);
    if (!saved) return;
    closeSheet();
    notify(saved.message);
  };
  const questions = (/** @type {Check} */ { target, dealer_side }) => [
    choice("Where the dealer sits in the picture", SIDES, table.asked.dealer_side ?? dealer_side, (side) =>
      choose({ dealer_side: side, reverse: false }),
    ),
    h(
      "p.goal",
      h("span", "The target reads ", h("b", target)),
      button("The other way round", () => choose({ ...table.asked, reverse: !table.asked.reverse }), { icon: "undo" }),
    ),
    row(button("Save this table", save, { look: "gold" })),
  ];
  const body = () => {
    const { check } = table;
    const good = check && !check.problem;
    const advice = h(
      "div.advice",
      h("p.aside", "Deal as you would in a game: the target’s cards in a row and, apart from them, the hand."),
      h(
        "p.finding",
        { role: "status", class: good && "good" },
        check && [icon(good ? "tick" : "hint"), h("span", check.message)],
      ),
      good && questions(check),
    );
    return h("div.calibration", state.picture && picture(state.view, { live: true }), advice);
  };
  const sheet = { title: "Calibrate", body, wide: true };
  // The referee takes a practice deal for a real one, so its clock is held.
  const look = async () => {
    if (state.sheet !== sheet) return;
    if (state.view.phase === "thinking" && can("pause")) act("pause");
    if (state.link === "open") await refresh();
    setTimeout(look, 700);
  };
  openSheet(sheet);
  look();
}
