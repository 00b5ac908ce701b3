// What a new player forgets: what the letters are worth, and what scores.

import { h } from "../dom.js";
import { counted, freeOperations, largeTiles, nearness, valuesOf } from "../words.js";

export function cardValues() {
  const value = (/** @type {string} */ rank) =>
    h("li.card", h("span.rank", rank), " ", h("span.worth", valuesOf(rank).join(" or ")));
  return h("ul.values", { "aria-label": "What the letters are worth" }, [..."AJQK"].map(value));
}

/** @param {View} view */
export function practiceScore({ practice, target }) {
  if (practice?.possible === undefined) return null;
  const { value, points, possible } = practice;
  const best = value
    ? `Your best is ${value}, ${nearness(value, target ?? 0)}: ${counted(points ?? 0, "point")}. `
    : "";
  return h("p.aside", `${best}The most possible is ${counted(possible, "point")}.`);
}

/** @param {View} view */
export function reminder({ rule_set, round_id }) {
  if (rule_set.piece === "card") return h("div.reminder", cardValues(), h("p.aside", freeOperations(rule_set)));
  const bands = rule_set.bands.map(([limit, points]) =>
    h("li", h("b", points), " ", limit ? `within ${limit}` : "on target"),
  );
  return h(
    "div.reminder",
    h("ul.points", { "aria-label": "Points" }, bands),
    !round_id && h("p.aside", largeTiles(rule_set)),
  );
}
