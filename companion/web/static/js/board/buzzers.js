// A button for each player at this screen. It keeps its place from the deal to the end of the round.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { declareFor, mayDeclare } from "../sheets/declare.js";
import { can, state } from "../store.js";
import { openWorking } from "../working/sheet.js";

const CALLING = "Got it!";

/** @param {string | null} player */
export const call = (player) => act("call", { player: player || null });

/** @param {View} view */
export function buzzers(view) {
  const names = state.me ? [state.me] : view.players.length ? view.players : [""];
  const columns = names.length <= 3 ? names.length : names.length <= 4 ? 2 : names.length <= 12 ? 3 : 4;
  const rows = Math.ceil(names.length / columns);
  const attributes = { class: names.length > 4 && "crowded", "--columns": columns, "--rows": rows };
  return h("div.buzzers", attributes, ...names.map((name) => buzzer(view, name)));
}

/** @param {View} view @param {string} name */
function buzzer(view, name) {
  const [words, tap, instant] = purpose(view, name);
  const means = words.startsWith("Wait") ? CALLING : words; // it is live the moment that a head start ends
  const label = name && !state.me ? [h("small", words), " ", h("bdi", name)] : words;
  const look = view.hearing?.player === name && !tap ? "buzzer heard" : "buzzer";
  return button(label, tap ?? null, { key: name, look, off: !tap, instant, means });
}

/** @param {View} view @param {string} name
 * @returns {[words: string, tap?: () => void, instant?: boolean]} */
function purpose(view, name) {
  const { hearing, next_callers, declarations } = view;
  const own = Boolean(state.me) || !name;
  const declared = declarations.findLast(({ player }) => player === name);
  if (view.paused) return ["Paused"];
  if (mayDeclare(view, name)) return [own ? "Declare a number" : "Declare", () => declareFor(name)];
  if (declared) return [`Declared ${hearing?.player === name ? hearing.number : declared.number}`];
  if (declarations.length || view.phase === "declaring") return ["No number"];
  if (!view.rule_set.calls_stop_the_clock) {
    return [view.kept.includes(name) ? "Handed in" : "Work it out here", () => openWorking(name)];
  }
  if (view.called.includes(name)) return [own ? "You have had your call" : "Has called"];
  const wait = view.roster.find((player) => player.name === name)?.calls_in;
  if (wait) return [`Wait ${wait} s`];
  if (hearing && !hearing.player && view.players.length) return ["It was me", () => call(name), true];
  if (hearing?.player === name) return [own ? "Your call" : "Being heard"];
  if (next_callers[0] === name) return [own ? "You are next" : "Next"];
  if (next_callers.includes(name)) return [`Number ${next_callers.indexOf(name) + 1} in line`];
  return can("call") ? [CALLING, () => call(name), true] : [CALLING];
}
