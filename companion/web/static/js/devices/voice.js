// Offers the natural voice, and shows how its fetching goes.

import { choice } from "../controls.js";
import { h } from "../dom.js";
import { ask } from "../link.js";
import { update } from "../store.js";

const POLL = 700; // milliseconds
const VOICES = /** @type {[boolean, string][]} */ ([
  [false, "Usual"],
  [true, "Natural"],
]);
/** @type {Record<string, string>} */
const WORKING = { installing: "Installing the natural voice.", fetching: "Fetching the natural voice." };

/** @type {{state: string, done: number | null, message: string | null, megabytes: number} | null} */
let voice = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** Asks how things stand, or with `natural` chooses. It asks again until the fetching is over.
 * @param {boolean} [natural] */
export async function loadVoice(natural) {
  voice = await ask("/api/voice", natural === undefined ? undefined : { natural });
  clearTimeout(timer);
  if (voice && WORKING[voice.state]) timer = setTimeout(() => loadVoice(), POLL);
  update();
}

/** Nothing until `loadVoice` has been called. */
export function voiceChoice() {
  if (!voice) return null;
  const working = WORKING[voice.state];
  const offer = voice.megabytes
    ? `The natural voice is easier on the ear. It is fetched once: ${voice.megabytes} MB.`
    : "";
  return h(
    "div.voice",
    choice("The companion’s voice", VOICES, voice.state === "on" || Boolean(working), loadVoice),
    h("p.aside", { role: "status" }, working ? `${working} You can play meanwhile.` : (voice.message ?? offer)),
    working && h("progress", { key: voice.state, "aria-label": working, ...(voice.done ? { value: voice.done } : {}) }),
  );
}
