// The answer, built up a step at a time.

import { button, offer, row, stepLine } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { can } from "../store.js";

export function answer({ demonstration: shown }) {
  if (!shown) return offer("Show the answer", "answer", { look: "gold wide" });
  const lines = shown.steps.length ? shown.steps.map(stepLine) : [h("span.sum", h("b", shown.value))];
  const line = (content, n) => {
    const look = n > shown.step ? "to-come" : n === shown.step && "now";
    const attributes = { key: n, class: look, "aria-current": n === shown.step ? "step" : null };
    return h("li", attributes, h("span.badge", { "aria-hidden": true }, n + 1), n <= shown.step ? content : "…");
  };
  const stepper = (label, action, off) =>
    button(label, () => act(action), { icon: action, bare: true, off: off || !can(action) });
  return h(
    "div.answer",
    shown.distance > 0 && h("p.aside", `The closest that can be made is ${shown.value}.`),
    h("ol.steps", { "aria-label": "The answer", "--count": lines.length }, lines.map(line)),
    row(
      stepper("Back", "back", shown.step <= 0),
      stepper("Forward", "forward", shown.step >= lines.length - 1),
      offer("Another way", "another"),
      offer("Shortest", "shortest"),
    ),
  );
}
