// The rules, short enough to read while the cards are shuffled.

import { cardValues } from "../board/reminder.js";
import { offer, row } from "../controls.js";
import { h } from "../dom.js";
import { openSheet, state } from "../store.js";

function body() {
  const { lesson, rule_set } = state.view;
  const cards = rule_set.piece === "card";
  return [
    cards && cardValues(),
    h("ol.rules", ...lesson.map((rule) => h("li", rule))),
    cards && h("p.aside", "The card game was devised by Mathew Arnold."),
    row(offer("Say them aloud", "rules", { icon: "speaker" })),
  ];
}

export const openRules = () => openSheet({ title: "Rules", body });
