// The answer, or a player's working, built up a step at a time.

import { button, stepLine } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { can } from "../store.js";

/** @param {Demonstration} shown */
export function answer(shown) {
  const { steps, step, player } = shown;
  const lines = steps.length ? steps.map(stepLine) : [h("span.sum", h("b", shown.value))];
  const items = lines.map((content, n) => {
    const look = n > step ? "to-come" : n === step && "now";
    const attributes = { key: n, class: look, "aria-current": n === step ? "step" : null };
    return h("li", attributes, h("span.badge", { "aria-hidden": true }, n + 1), n <= step ? content : "…");
  });
  /** @param {string} label @param {string} action @param {boolean} off */
  const arrow = (label, action, off) =>
    button(label, () => act(action), { icon: action, bare: true, repeats: true, off: off || !can(action) });
  const closest = shown.distance > 0 && `The closest that can be made is ${shown.value}. `;
  return h(
    "div.answer",
    h(
      "div.heading",
      h("p.idea", player === null && closest, shown.idea),
      arrow("Step back", "back", step <= 0),
      arrow("Next step", "forward", step >= lines.length - 1),
    ),
    h("ol.steps", { "aria-label": "The steps", "--count": lines.length }, items),
  );
}
