// Leads a newcomer through the camera, the names, the voice and a first deal. It is a card, which blocks nothing.

import { button, row } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { openPlayers } from "../sheets/players.js";
import { recalled, remember, state, update } from "../store.js";
import { openCameras } from "./cameras.js";
import { openPhones } from "./phones.js";
import { loadVoice, voiceChoice } from "./voice.js";

let step = 0;
let over = recalled("welcomed") === "yes";

function finish() {
  over = true;
  remember("welcomed", "yes");
  update();
}

function forward() {
  step += 1;
  loadVoice();
  update();
}

/** @param {string} label */
const next = (label) => button(label, forward, { look: "gold" });

/** @param {View} view */
function camera({ house }) {
  const seeing = house.camera && state.picture !== null;
  const words = seeing
    ? "Point the camera down at the table, so that there is room in the picture for two rows of cards."
    : "I read the cards through a camera, and a phone will do. With none, you send a photo of each deal or tap it in.";
  const choices = [button("Use a phone", openPhones), button("Choose a camera", openCameras)];
  return ["The camera", words, ...choices, next(seeing ? "Next" : "No camera")];
}

/** @param {View} view */
function names({ players }) {
  const words = players.length
    ? `Playing: ${players.join(", ")}. Each can have a phone as a buzzer.`
    : "Give me the players’ names, and I will keep the score. Each can have a phone as a buzzer.";
  const choices = [button("Add players", openPlayers), button("Add phones", openPhones)];
  return ["The players", words, ...choices, next(players.length ? "Next" : "No names")];
}

const voice = () => ["The voice", "I call the clock and explain each answer aloud.", voiceChoice(), next("Next")];

/** @param {View} view */
function firstDeal({ house, rule_set: rules }) {
  const cards = `Deal ${rules.target_size} cards in a row for the target, and ${rules.hand_size} apart from them for the hand.`;
  const then = house.camera ? "Take your hand away, and the round starts." : "Then send a photo, or tap the cards in.";
  const words = rules.target_size ? `${cards} ${then}` : "Choose how many large numbers, and I will deal.";
  return [
    "The first deal",
    words,
    button("Tell me the rules", () => act("rules")),
    button("Done", finish, { look: "gold" }),
  ];
}

/** The card, while the table's own screen waits for the very first round. */
export function welcome() {
  const { view } = state;
  if (over || state.me || !view.house.first_game || view.phase !== "waiting") return null;
  const steps = [...(view.rule_set.target_size ? [camera] : []), names, voice, firstDeal];
  const place = Math.min(step, steps.length - 1);
  const [title, words, ...buttons] = steps[place](view);
  const heading = h("h2", h("span.label", `Step ${place + 1} of ${steps.length}`), title);
  return h(
    "section.welcome",
    { "aria-label": "Your first game" },
    h("div.heading", heading, button("Skip", finish, { look: "plain" })),
    h("p", { "aria-live": "polite" }, words),
    row(buttons),
  );
}
