// Whose device this is. The companion keeps that, so that it follows a change of name, and ends when a player leaves.

import { button, field, form, row } from "../controls.js";
import { h } from "../dom.js";
import { reconnect, request } from "../link.js";
import { goBack, notify, openSheet, recalled, remember, state, update } from "../store.js";
import { beTheCamera } from "./cameras.js";

const LONGEST_NAME = 40;
const WHO = "Who are you?";
/** @type {Record<string, (name: string) => string>} */
const WHY = {
  removed: (name) => `${name} is no longer in the game.`,
  taken: (name) => `${name} is now playing on another device.`,
};

let paired = false;

/** @param {Seat} seat */
export function onSeat({ name, why, table }) {
  const [before, first] = [state.me, !paired];
  const shared = recalled("name") === "";
  paired = true;
  update({ me: name ?? (shared ? "" : null) });
  if (name && !before && state.sheet?.title === WHO) update({ sheet: null });
  else if (!name && before && why) pickName(WHY[why]?.(before));
  else if (!name && first && !shared && !state.sheet && isVisitor(table)) pickName();
}

let phonesWereOff = false;

/** Only a visitor is asked for a name: not the computer, nor a device that was here before phones were turned on.
 * @param {boolean} table it speaks for the table, as a lone phone does too */
const isVisitor = (table) => state.view.house.lan && !phonesWereOff && (!table || navigator.maxTouchPoints > 0);

/** @param {View} view */
export function notePhones(view) {
  phonesWereOff ||= !view.house.lan;
}

/**
 * @param {string | null} name Null for a screen that everyone shares.
 * @param {{new_player?: boolean, take_over?: boolean}} [options]
 */
async function playAs(name, options = {}) {
  const reply = name === null && !paired ? {} : await request("/api/phones/me", { name, ...options });
  if (reply.problem === "name_taken")
    return confirmTakeOver(reply.message, () => playAs(name, { ...options, take_over: true }));
  if (reply.refused) return notify(reply.message);
  remember("name", name ?? "");
  update(name ? { sheet: null } : { sheet: null, me: "" });
  if (name && !paired) reconnect();
}

/**
 * @param {string} message
 * @param {() => void} takeOver
 */
function confirmTakeOver(message, takeOver) {
  const body = () => [
    h("p", `${message} If you are someone else, choose a name that is different.`),
    row(button("Choose another name", goBack, { look: "gold" }), button("That’s me: play here", takeOver)),
  ];
  openSheet({ title: "That name is taken", body });
}

/**
 * @param {string} label
 * @param {string} verb
 * @param {(name: string) => void} take
 */
function nameForm(label, verb, take, placeholder = "") {
  const attributes = { name: "name", maxlength: LONGEST_NAME, required: true, autocapitalize: "words", placeholder };
  const submit = button(verb, null, { type: "submit", look: "gold" });
  return form(({ name }) => take(name.value), h("div.inline", field(label, attributes), submit));
}

/** @param {unknown} [why] A sentence, or the click that opened the sheet. */
export function pickName(why) {
  /** @param {string} name */
  const choose = (name) => playAs(name, { new_player: true });
  /** @param {string} name */
  const player = (name) => button(h("bdi", name), () => choose(name), { key: name, look: "gold" });
  const own = () => [
    h("p", "This is the buzzer and keypad of ", h("bdi", state.me), "."),
    nameForm("Correct your name", "Change", playAs, state.me ?? ""),
    button("Someone else is using this device", () => openSheet({ title: WHO, body: anyone })),
  ];
  const anyone = () => [
    typeof why === "string" && h("p", why),
    h("p.aside", "This device becomes that player’s buzzer and keypad."),
    row(state.view.players.map(player)),
    nameForm("Your name", "Play", choose),
  ];
  const others = () => [
    row(
      button("Everyone shares this screen", () => playAs(null)),
      state.view.rule_set.target_size > 0 && beTheCamera(),
    ),
    navigator.maxTouchPoints > 0 &&
      h("p.aside", "If this screen keeps going dark, lengthen Auto-Lock or Screen timeout in the device’s settings."),
  ];
  const first = state.me ? own : anyone;
  openSheet({ title: WHO, body: () => [...first(), ...others()] });
}
