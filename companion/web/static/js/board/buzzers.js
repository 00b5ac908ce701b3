// A button for each player at this screen. It keeps its place from the deal to the end of the round.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { declareFor } from "../sheets/declare.js";
import { closeSheet, may, onlyPlayer, state } from "../store.js";
import { draftOf, openWorking, worker } from "../working/drafts.js";

const CALLING = "Got it!";

/** The first call opens its working on the board, so no sheet may be in the way.
 * @param {string | null} player */
export function call(player) {
  act("call", { player: player || null });
  if (!state.view.hearing) closeSheet();
}

/** @param {View} view */
export function buzzers(view) {
  const only = onlyPlayer();
  const names = only === null ? view.players : [only];
  const purposes = names.map((name) => purpose(view, name));
  if (only !== null && worker() === only && !purposes[0][1]) return null; // the working needs the room
  return buzzerGrid(names.map((name, n) => buzzer(view, name, purposes[n])));
}

/** @param {Child[]} buttons */
export function buzzerGrid(buttons) {
  const count = buttons.length;
  const columns = count <= 4 ? count : count <= 6 ? 3 : 4;
  const rows = Math.ceil(count / columns);
  const attributes = { class: [rows > 1 && "crowded", count === 1 && "single"], "--columns": columns, "--rows": rows };
  return h("div.buzzers", attributes, ...buttons);
}

/** @typedef {[words: string, tap?: () => void, instant?: boolean]} Purpose */

/** @param {View} view @param {string} name @param {Purpose} purpose */
function buzzer(view, name, [words, tap, instant]) {
  const means = words.startsWith("Call in") ? CALLING : words; // it is live the moment that a head start ends
  const label = onlyPlayer() === null ? [h("small", words), " ", h("bdi", name)] : words;
  const look = (view.hearing?.player === name || worker() === name) && !tap ? "buzzer heard" : "buzzer";
  return button(label, tap ?? null, { key: name, look, off: !tap, instant, means });
}

/** @param {View} view @param {string} name @returns {Purpose} */
function purpose(view, name) {
  const { hearing, next_callers, declarations, rule_set } = view;
  const [own, working] = [onlyPlayer() !== null, worker() === name];
  const declared = declarations.findLast(({ player }) => player === name);
  if (view.paused) return ["Paused"];
  if (may(name, "declare")) {
    const begun = draftOf(name).moves.length > 0 && !working;
    const asked = view.passed.includes(name) ? "Has nothing" : "Declare";
    const words = working ? "Just the number" : own ? "Declare a number" : asked;
    return [words, () => (begun ? openWorking(name) : declareFor(name))];
  }
  if (hearing?.player === name && may(name, "working")) return ["Being heard"];
  if (declared) return [`Declared ${declared.number}`];
  if (declarations.length || view.phase === "declaring") return ["No number"];
  if (may(name, "call")) return [hearing && !hearing.player ? "It was me" : CALLING, () => call(name), true];
  if (working && !rule_set.calls_stop_the_clock) return ["Working"];
  if (may(name, "working")) return [view.kept.includes(name) ? "Handed in" : "Work it out", () => openWorking(name)];
  if (view.called.includes(name)) return [own ? "You have had your call" : "Has called"];
  if (next_callers[0] === name) return [own ? "You are next" : "Next"];
  if (next_callers.includes(name)) return [`Number ${next_callers.indexOf(name) + 1} in line`];
  const wait = view.roster.find((player) => player.name === name)?.calls_in;
  return [wait ? `Call in ${wait} s` : CALLING];
}
