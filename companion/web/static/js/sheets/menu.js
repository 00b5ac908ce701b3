// Every action of the referee, and the way to every other sheet.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { takePhoto } from "../photo.js";
import { can, closeSheet, notify, openSheet, state } from "../store.js";
import { calibrate } from "./calibrate.js";
import { confirm } from "./confirm.js";
import { pickCard, tapInDeal } from "./correct.js";
import { openHistory } from "./history.js";
import { openPhones, openPlayers, pickName } from "./people.js";
import { openRules } from "./rules.js";
import { openSettings } from "./settings.js";
import { buildWorking } from "./working.js";

function item(label, action, then = () => (act(action), closeSheet())) {
  return button(label, then, { off: !can(action) });
}

const group = (title, ...items) => h("div", { key: title }, h("h3.label", title), h("div.menu", items));

function saveReplay() {
  act("bug_report");
  closeSheet();
  notify("The last seconds are being saved on the computer, in the replays folder.");
}

function body() {
  const cards = state.view.rule_set.piece === "card";
  return [
    group(
      "The table",
      button("Players", openPlayers),
      button("Play on this device", pickName),
      button("Phones", openPhones),
      button("Rules", openRules),
      button("Settings", openSettings),
      button("History", openHistory),
      button("Calibrate", calibrate),
      document.fullscreenEnabled && button("Full screen", fullScreen),
    ),
    group(
      "This round",
      item("Hint", "hint"),
      can("resume") ? item("Resume", "resume") : item("Pause", "pause"),
      item("Time’s up", "time"),
      item("Say the time left", "time_left"),
      item("Say it again", "repeat"),
      item("Check a working", "working", buildWorking),
      item("Overrule", "overrule"),
      item("Undo", "undo"),
      item("Give the answer", "answer"),
      item("The answer before", "last_answer"),
    ),
    group(
      cards ? "The cards" : "The tiles",
      item(cards ? "Tap the cards in" : "Type a round", "deal", tapInDeal),
      cards && [
        item("Photo of the deal", "deal", takePhoto),
        item("Add to the target", "add_card", () => pickCard("target")),
        item("Add to the hand", "add_card", () => pickCard("hand")),
        item("Reverse the target", "reverse"),
        item("Draw from a spread", "draw"),
      ],
    ),
    group(
      "The game",
      item("Say the scores", "scores"),
      item("New game", "new_game", () =>
        confirm("New game", "The scores go back to nothing.", "Start a new game", "new_game"),
      ),
      item("End the game", "game_over", () =>
        confirm("End the game", "The companion names the winner.", "End the game", "game_over"),
      ),
      item("Save a replay", "bug_report", saveReplay),
    ),
  ];
}

function fullScreen() {
  closeSheet();
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}

export const openMenu = () => openSheet({ title: "Menu", body, wide: true });
