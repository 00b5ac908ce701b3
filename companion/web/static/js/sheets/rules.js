// The rules, short enough to read while the cards are shuffled.

import { offer, row } from "../controls.js";
import { h } from "../dom.js";
import { openSheet, state } from "../store.js";
import { valuesOf } from "../words.js";

export function cardValues() {
  const value = (rank) => h("li.card", h("span.rank", rank), " ", h("span.worth", valuesOf(rank).join(" or ")));
  return h("ul.values", { "aria-label": "What the letters are worth" }, [..."AJQK"].map(value));
}

function body() {
  const { lesson, rule_set } = state.view;
  return [
    rule_set.piece === "card" && cardValues(),
    h(
      "ol.rules",
      lesson.map((rule) => h("li", rule)),
    ),
    rule_set.piece === "card" && h("p.aside", "The card game was devised by Mathew Arnold."),
    row(offer("Say them aloud", "rules", { icon: "speaker" })),
  ];
}

export const openRules = () => openSheet({ title: "Rules", body });
