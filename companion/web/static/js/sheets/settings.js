// Each setting applies at once, and is saved for the next start.

import { amounts, button, choice, field, form, yesOrNo } from "../controls.js";
import { loadVoice, voiceChoice } from "../devices/voice.js";
import { h } from "../dom.js";
import { act, ask } from "../link.js";
import { speech, wantSpeech } from "../speech.js";
import { change, openSheet, state } from "../store.js";
import { confirm } from "./confirm.js";
import { DROPPED, houseRules, setHouseRule } from "./house_rules.js";
import { difficulty } from "./practice.js";

/** @template T @typedef {[T, string][]} Options */

/** @type {Options<string>} */
const GAMES = [
  ["cards", "Cards"],
  ["junior", "Junior"],
  ["tv", "TV numbers"],
];
/** @type {Options<number | null>} */
const LENGTHS = [
  [30, "30 s"],
  [60, "1 min"],
  [120, "2 min"],
  [180, "3 min"],
  [300, "5 min"],
  [null, "No clock"],
];
/** @type {Options<number>} */
const SPEEDS = [
  [130, "Slow"],
  [165, "Usual"],
  [200, "Quick"],
];
/** @type {Options<number>} */
const VOLUMES = [
  [0, "Captions only"],
  [0.5, "Soft"],
  [1, "Full"],
];

/** @type {{stored: Json}} */
const settings = { stored: null };

/** With no changes it only fetches them.
 * @param {object} [changes] */
async function save(changes) {
  change(settings, { stored: (await ask("/api/settings", changes)) ?? settings.stored });
}

/** @param {string} rules */
function changeGame(rules) {
  const start = () => {
    act("new_game", { rules });
    save({ rules, seconds: null, clock: true, ...DROPPED });
  };
  if (rules === state.view.rules) return;
  if (state.view.round_id || state.view.results.length)
    confirm("Change the game", "This game ends, and a new one starts.", start);
  else start();
}

/** The game's usual length is not stored, so that another game keeps its own.
 * @param {number | null} seconds */
function setLength(seconds) {
  act(seconds ? "length" : "no_clock", seconds ? { seconds } : {});
  save({ seconds: seconds === state.view.rule_set.seconds ? null : seconds, clock: seconds !== null });
}

/** @param {number | null} seconds */
function length(seconds) {
  const own = LENGTHS.some(([usual]) => usual === seconds) ? "" : seconds;
  const box = field("Or in seconds", {
    name: "seconds",
    type: "number",
    min: 1,
    max: 3600,
    required: true,
    value: own,
  });
  return [
    choice("Length of a round", LENGTHS, seconds, setLength),
    form(
      ({ seconds }) => setLength(Number(seconds.value)),
      h("div.inline", box, button("Set", null, { type: "submit" })),
    ),
  ];
}

function body() {
  const { rules, house, options } = state.view;
  const { stored } = settings;
  return [
    choice("Game", GAMES, rules, changeGame),
    houseRules(),
    length(house.seconds),
    amounts("Idle time before a caller is warned", [10, 15, 30, 60], options.working_seconds, (working_seconds) =>
      setHouseRule({ working_seconds }),
    ),
    difficulty(),
    yesOrNo("Hold the answer until it is asked for", options.hold_answer, (hold_answer) =>
      setHouseRule({ hold_answer }),
    ),
    yesOrNo("Speak on this device", speech.wanted, wantSpeech),
    choice("Voice speed", SPEEDS, stored?.rate, (rate) => save({ rate })),
    choice("The computer’s speaker", VOLUMES, stored?.quiet ? 0 : stored?.volume, (volume) =>
      save(volume ? { volume, quiet: false } : { quiet: true }),
    ),
    voiceChoice(),
  ];
}

export function openSettings() {
  openSheet({ title: "Settings", body });
  save();
  loadVoice();
}
