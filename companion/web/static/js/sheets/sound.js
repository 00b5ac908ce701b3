// The voice and this device. Each setting applies at once, and is remembered.

import { button, choice, yesOrNo } from "../controls.js";
import { awakeChoice } from "../devices/awake.js";
import { ask } from "../link.js";
import { listeningChoice, voiceChoice } from "../setup/switches.js";
import { speech, wantSpeech } from "../speech.js";
import { change, closeSheet, openSheet } from "../store.js";

/** @type {[number, string][]} */
const SPEEDS = [
  [130, "Slow"],
  [165, "Usual"],
  [200, "Quick"],
];
/** @type {[number, string][]} */
const VOLUMES = [
  [0, "Captions only"],
  [0.5, "Soft"],
  [1, "Full"],
];
/** @type {[string, string][]} */
const COUNTDOWNS = [
  ["spoken", "Counted aloud"],
  ["ticks", "Ticks"],
  ["off", "Silent"],
];

/** @type {{stored: Json}} */
const settings = { stored: null };

/** With no changes it only fetches them.
 * @param {object} [changes] */
async function save(changes) {
  change(settings, { stored: (await ask("/api/settings", changes)) ?? settings.stored });
}

function fullScreen() {
  closeSheet();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function body() {
  const { stored } = settings;
  return [
    listeningChoice(),
    choice("The computer’s speaker", VOLUMES, stored?.quiet ? 0 : stored?.volume, (volume) =>
      save(volume ? { volume, quiet: false } : { quiet: true }),
    ),
    choice("Voice speed", SPEEDS, stored?.rate, (rate) => save({ rate })),
    choice("The last seconds", COUNTDOWNS, stored?.countdown, (countdown) => save({ countdown })),
    voiceChoice(),
    yesOrNo("Speak on this device", speech.wanted, wantSpeech),
    awakeChoice(),
    document.fullscreenEnabled && button(document.fullscreenElement ? "Leave full screen" : "Full screen", fullScreen),
  ];
}

export function openSound() {
  openSheet({ title: "Sound and screen", body });
  save();
}
