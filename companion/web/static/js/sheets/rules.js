// The rules, short enough to read while the cards are shuffled, and where to turn for help.

import { button, offer, row } from "../controls.js";
import { h } from "../dom.js";
import { openHelp } from "../setup/help.js";
import { can, notify, openSheet, state } from "../store.js";
import { actAndClose } from "./confirm.js";

function saveReplay() {
  actAndClose("bug_report");
  notify("The last seconds are being saved on the computer, in the replays folder.");
}

function body() {
  const { lesson, rule_set } = state.view;
  return [
    h("ol.rules", ...lesson.map((rule) => h("li", rule))),
    rule_set.piece === "card" && h("p.aside", "The card game was devised by Mathew Arnold."),
    row(
      offer("Say them aloud", "rules", { icon: "speaker" }),
      button("The guide, and checks", openHelp, { icon: "book" }),
      can("bug_report") && button("Save a replay of a fault", saveReplay),
    ),
  ];
}

export const openRules = () => openSheet({ title: "Rules and help", body });
