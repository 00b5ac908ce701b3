// The way to everything that is not about the present round.

import { entry } from "../controls.js";
import { openCameras } from "../devices/cameras.js";
import { openPhones } from "../devices/phones.js";
import { h } from "../dom.js";
import { quitButton } from "../setup/help.js";
import { can, openSheet, state } from "../store.js";
import { listed } from "../words.js";
import { actAndClose, confirmIf } from "./confirm.js";
import { openGames } from "./games.js";
import { openHistory } from "./history.js";
import { openPlayers } from "./players.js";
import { openRules } from "./rules.js";
import { openSound } from "./sound.js";

function endGame() {
  confirmIf(true, "End the game", "The companion names the winner.", () => actAndClose("game_over"));
}

function body() {
  const { players, rule_set } = state.view;
  return h(
    "div.menu",
    entry("Choose a game", "Cards, junior, TV or practice, and house rules", openGames, { icon: "cards" }),
    entry("Players", listed(players) || "Add names, to keep score", openPlayers, { icon: "people" }),
    entry("Phones", "A buzzer for each player", openPhones, { icon: "phone" }),
    rule_set.piece === "card" &&
      entry("Camera", "To read the cards as they are dealt", openCameras, { icon: "camera" }),
    entry("Sound and screen", "The voice, listening and full screen", openSound, { icon: "speaker" }),
    entry("History", "Past games and their results", openHistory, { icon: "history" }),
    entry("Rules and help", "How to play, and what to do if something fails", openRules, { icon: "book" }),
    can("game_over") && entry("End the game", "And hear who won", endGame, { icon: "star" }),
    quitButton(),
  );
}

export const openMenu = () => openSheet({ title: "Menu", body });
