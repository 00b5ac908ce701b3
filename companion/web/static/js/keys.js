// A few keys for the moments that cannot wait for Tab.

import { call } from "./board/buzzers.js";
import { act } from "./link.js";
import { can, state } from "./store.js";
import { momentSeen, sinceChange } from "./taps.js";
import { worker } from "./working/drafts.js";
import { onWorkingKey } from "./working/keys.js";

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "back", ArrowRight: "forward" };

const LATE_CALL = 2000; // milliseconds; after that, a digit is the start of a typed step

let tabbed = false; // otherwise the focus is only on whatever was last clicked
document.addEventListener("pointerdown", () => {
  tabbed = false;
});

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const [key, target] = [event.key, /** @type {Element} */ (event.target)];
  tabbed ||= key === "Tab";
  if (event.repeat && target.matches("button") && key === "Enter") event.preventDefault();
  if (!state.view || event.ctrlKey || event.metaKey || event.altKey || target.matches("input")) return;
  const lateCall = state.view.hearing && sinceChange(event) < LATE_CALL && can("call") && playerFor(key);
  const player = state.sheet || lateCall ? null : worker();
  if (player !== null && onWorkingKey(player, event)) return;
  const action = actionOf(event, target);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
}

/** @param {string} key */
const playerFor = (key) => /^[1-9]$/.test(key) && !state.me && state.view.players[Number(key) - 1];

/** While calls are open Space is the buzzer, unless the keyboard has been taken to a control that it would press.
 * @param {KeyboardEvent} event @param {Element} target */
function actionOf(event, target) {
  const { key } = event;
  const { phase } = state.view;
  const calling = can("call") && phase !== "declaring";
  const player = playerFor(key);
  const pressing = tabbed && target.matches(state.sheet || worker() !== null ? "button" : ".buzzer");
  if (key === " " && calling && !pressing) return () => call(state.me);
  if (key === " " && !tabbed && target.matches("button")) return () => {};
  // A key that was already on its way is a later call, and no answer to "Who called?".
  if (player && calling && phase === "hearing") return () => act("call", { player, moment: momentSeen(event) });
  if (player && calling) return () => call(player);
  if (state.sheet) return null;
  if (/^[0-4]$/.test(key) && can("large")) return () => act("large", { count: Number(key) });
  return key in ARROWS && can(ARROWS[key]) ? () => act(ARROWS[key]) : null;
}
