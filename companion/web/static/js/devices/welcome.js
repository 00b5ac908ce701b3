// Leads a newcomer through the game, the names, the camera and the voice. Its place outlasts a reload.

import { picture } from "../board/picture.js";
import { button, row } from "../controls.js";
import { h } from "../dom.js";
import { listeningChoice, voiceChoice } from "../setup/switches.js";
import { gameEntries, presentGame, startGame } from "../sheets/games.js";
import { addTypedNames, playersList } from "../sheets/players.js";
import { change, recalled, remember, state } from "../store.js";
import { openCameras } from "./cameras.js";
import { openPhones } from "./phones.js";

const STORED = "welcome 1"; // the number is the format's version
const WITH_A_PACK = ["cards", "junior"];

/** @type {{step: number, game: string | null, done: boolean}} */
const progress = JSON.parse(recalled(STORED) ?? '{"step": 0, "game": null, "done": false}');

const chosenGame = () => progress.game ?? presentGame();

/** @param {Partial<typeof progress>} changes */
function go(changes) {
  addTypedNames();
  change(progress, changes);
  remember(STORED, JSON.stringify(progress));
}

/** A game that deals for itself waits for the end of the welcome.
 * @param {string} game */
function choose(game) {
  if (WITH_A_PACK.includes(game)) startGame(game);
  go({ game, step: 1 });
}

function finish() {
  go({ done: true });
  if (chosenGame() !== presentGame()) startGame(chosenGame());
}

/** @typedef {(view: View) => [title: string, words: string, ...content: Child[]]} Page */

/** @type {Page} */
const game = () => [
  "What shall we play?",
  "You can change this later, in the menu.",
  gameEntries(chosenGame(), choose),
];

/** @type {Page} */
const players = () => [
  "Who is playing?",
  "With names, I keep the score, and each player has a buzzer.",
  playersList(),
  row(button("Use phones as buzzers", openPhones, { icon: "phone" })),
];

/** @type {Page} */
function camera(view) {
  const seeing = view.house.camera && state.picture !== null;
  const words = seeing
    ? "Point the camera down at the table, so that there is room in the picture for two rows of cards."
    : "With a camera I read the cards as you deal, and a phone will do. With none, you send a photo, tap the cards in, or let me deal.";
  const choices = row(button("Choose a camera", openCameras), button("Use a phone", openPhones));
  return ["Is there a camera?", words, seeing && picture(view, { live: true }), choices];
}

/** @type {Page} */
const voice = () => [
  "How shall we talk?",
  "I call the clock and explain each answer aloud.",
  listeningChoice(),
  voiceChoice(),
];

/** The whole screen, while the table's own screen waits for the very first round.
 * @param {Child} brand */
export function welcome(brand) {
  const { view } = state;
  if (progress.done || state.me || state.link !== "open" || view.proposal) return null;
  if (!view.house.first_game || view.phase !== "waiting") return null;
  const pages = [game, players, ...(WITH_A_PACK.includes(chosenGame()) ? [camera] : []), voice];
  const step = Math.min(progress.step, pages.length - 1);
  const [title, words, ...content] = pages[step](view);
  const last = step === pages.length - 1;
  const forward = last ? finish : () => go({ step: step + 1 });
  return h(
    "section.welcome",
    { "aria-label": "Your first game" },
    h("div.heading", brand, button("Skip", finish, { look: "plain" })),
    h(
      "div.page",
      { key: step },
      h("h2", { "aria-live": "polite" }, h("span.label", `Step ${step + 1} of ${pages.length} `), title),
      h("p.aside", words),
      content,
    ),
    h(
      "div.pair",
      h("div", step > 0 && button("Back", () => go({ step: step - 1 }), { icon: "back", look: "wide", means: step })),
      button(last ? "Start playing" : "Next", forward, { key: "next", look: "gold wide", means: step }),
    ),
  );
}
