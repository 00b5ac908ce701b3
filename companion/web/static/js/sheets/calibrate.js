// Checks the camera on a practice deal, and saves the table.

import { button, choice, icon, offer, row } from "../controls.js";
import { h } from "../dom.js";
import { act, ask } from "../link.js";
import { picture } from "../board/picture.js";
import { can, closeSheet, notify, openSheet, state, update } from "../store.js";

const SIDES = [
  ["bottom", "Bottom"],
  ["top", "Top"],
  ["left", "Left"],
  ["right", "Right"],
];

export function calibrate() {
  let check = null;
  let side = null;
  const save = async () => {
    const saved = await ask("/api/calibration", { dealer_side: side });
    if (saved) (closeSheet(), notify(saved.message));
  };
  const questions = () => [
    h(
      "p.goal",
      h("span", "The target reads ", h("b", check.target)),
      offer("The other way round", "reverse", { icon: "undo" }),
    ),
    choice("Where the dealer sits in the picture", SIDES, side ?? check.dealer_side, (chosen) =>
      update(void (side = chosen)),
    ),
    row(button("Save this table", save, { look: "gold" })),
  ];
  const body = () =>
    h(
      "div.calibration",
      state.picture && picture(state.view, { live: true }),
      h(
        "div.advice",
        h("p.aside", "Deal as you would in a game: three cards in a row and, apart from them, seven more."),
        h(
          "p.finding",
          { role: "status", class: check && !check.problem && "good" },
          check && [icon(check.problem ? "hint" : "tick"), h("span", check.message)],
        ),
        check && !check.problem && questions(),
      ),
    );
  const sheet = { title: "Calibrate", body, wide: true };
  // The referee takes a practice deal for a real one, so its clock is held.
  const look = async () => {
    if (state.sheet !== sheet) return;
    if (state.view.phase === "thinking" && can("pause")) act("pause");
    if (state.link === "open") update(void (check = await ask("/api/calibration")));
    setTimeout(look, 700);
  };
  openSheet(sheet);
  look();
}
