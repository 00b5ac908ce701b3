// Asks before something that cannot be undone.

import { button, row } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { closeSheet, openSheet } from "../store.js";

export function confirm(title, question, verb, action, fields) {
  const agree = button(verb, () => (act(action, fields), closeSheet()), { look: "gold" });
  openSheet({ title, body: () => [h("p", question), row(button("Keep playing", closeSheet), agree)] });
}
