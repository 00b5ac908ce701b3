// The answer, built up a step at a time.

import { button, offer, row, stepLine } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { can } from "../store.js";

/** @param {Demonstration} shown */
export function answer(shown) {
  const lines = shown.steps.length ? shown.steps.map(stepLine) : [h("span.sum", h("b", shown.value))];
  const items = lines.map((content, n) => {
    const look = n > shown.step ? "to-come" : n === shown.step && "now";
    const attributes = { key: n, class: look, "aria-current": n === shown.step ? "step" : null };
    return h("li", attributes, h("span.badge", { "aria-hidden": true }, n + 1), n <= shown.step ? content : "…");
  });
  return h(
    "div.answer",
    shown.distance > 0 && h("p.aside", `The closest that can be made is ${shown.value}.`),
    h("p.idea", shown.idea),
    h("ol.steps", { "aria-label": "The answer", "--count": lines.length }, items),
  );
}

/** @param {Demonstration} shown */
export function stepper({ step, steps }) {
  /** @param {string} label @param {string} action @param {boolean} off */
  const arrow = (label, action, off) =>
    button(label, () => act(action), { icon: action, bare: true, repeats: true, off: off || !can(action) });
  return row(
    arrow("Back", "back", step <= 0),
    arrow("Forward", "forward", step >= Math.max(steps.length - 1, 0)),
    offer("Another way", "another"),
    offer("Shortest", "shortest"),
  );
}
