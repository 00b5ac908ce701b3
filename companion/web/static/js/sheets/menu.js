// The actions that have no place on the board, and the way to every other sheet.

import { button } from "../controls.js";
import { openCameras } from "../devices/cameras.js";
import { openPhones } from "../devices/phones.js";
import { pickName } from "../devices/seat.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { choosePhoto, takePhoto } from "../photo.js";
import { can, closeSheet, notify, openSheet, state } from "../store.js";
import { showWorking } from "../working/sheet.js";
import { calibrate } from "./calibrate.js";
import { actAndClose, confirm, giveTheAnswer } from "./confirm.js";
import { pickCard, REOPENS, tapInDeal } from "./correct.js";
import { openHistory } from "./history.js";
import { openPlayers } from "./players.js";
import { openPractice } from "./practice.js";
import { openResults } from "./results.js";
import { openRules } from "./rules.js";
import { openSettings } from "./settings.js";

/** @param {string} label @param {string} action @param {() => unknown} [then] */
function item(label, action, then = () => actAndClose(action)) {
  return button(label, then, { off: !can(action) });
}

/** @param {string} title @param {...Child} items */
const section = (title, ...items) => h("div", { key: title }, h("h3.label", title), h("div.menu", items));

function saveReplay() {
  actAndClose("bug_report");
  notify("The last seconds are being saved on the computer, in the replays folder.");
}

function reverse() {
  if (state.view.over) confirm("Reverse the target", REOPENS, () => act("reverse"));
  else actAndClose("reverse");
}

function body() {
  const { rule_set, results } = state.view;
  const cards = rule_set.piece === "card";
  return [
    section(
      "The table",
      button("Players", openPlayers),
      button("Play on this device", pickName),
      button("Phones", openPhones),
      button("Rules", openRules),
      button("Settings", openSettings),
      button("Practice", openPractice),
      button("History", openHistory),
      button("Camera", openCameras),
      button("Calibrate", calibrate),
      document.fullscreenEnabled && button("Full screen", fullScreen),
    ),
    section(
      "This round",
      item("Say the time left", "time_left"),
      item("Say it again", "repeat"),
      item("Check a working", "working", showWorking),
      button("Overrule", () => actAndClose("overrule"), { off: !can("overrule"), means: state.view.moment }),
      item("Give the answer", "answer", () => giveTheAnswer("answer")),
      item("The answer before", "last_answer"),
    ),
    section(
      cards ? "The cards" : "The tiles",
      item(cards ? "Tap the cards in" : "Type a round", "deal", tapInDeal),
      cards && [
        item("Deal for me", "deal_for_me"),
        item("Photo of the deal", "deal", takePhoto),
        item("A saved photo", "deal", choosePhoto),
        item("Add to the target", "add_card", () => pickCard("target")),
        item("Add to the hand", "add_card", () => pickCard("hand")),
        item("Reverse the target", "reverse", reverse),
        item("Draw from a spread", "draw"),
        item("Forget taught letters", "forget_letters"),
      ],
    ),
    section(
      "The game",
      item("Say the scores", "scores"),
      button("Change a result", openResults, { off: !results.length }),
      item("New game", "new_game", () =>
        confirm("Start a new game", "The scores go back to nothing.", () => act("new_game")),
      ),
      item("End the game", "game_over", () =>
        confirm("End the game", "The companion names the winner.", () => act("game_over")),
      ),
      item("Save a replay", "bug_report", saveReplay),
    ),
  ];
}

function fullScreen() {
  closeSheet();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

export const openMenu = () => openSheet({ title: "Menu", body, wide: true });
