// A few keys for the moments that cannot wait for Tab.

import { call } from "./board/buzzers.js";
import { act } from "./link.js";
import { can, state } from "./store.js";
import { momentSeen } from "./taps.js";

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "back", ArrowRight: "forward" };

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
  if (state.sheet) return state.sheet.onKey?.(event);
  const action = actionOf(event, target);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
}

/** While calls are open Space is the buzzer, whatever has the focus.
 * @param {KeyboardEvent} event @param {Element} target */
function actionOf(event, target) {
  const { key } = event;
  const { phase, players } = state.view;
  const calling = can("call") && phase !== "declaring";
  const player = /^[1-9]$/.test(key) && !state.me && players[Number(key) - 1];
  if (key === " " && calling && !(tabbed && target.matches(".buzzer"))) return () => call(state.me);
  if (key === " " && !tabbed && target.matches("button")) return () => {};
  // A key that was already on its way is a later call, and no answer to "Who called?".
  if (player && calling && phase === "hearing") return () => act("call", { player, moment: momentSeen(event) });
  if (player && calling) return () => call(player);
  if (/^[0-4]$/.test(key) && can("large")) return () => act("large", { count: Number(key) });
  return key in ARROWS && can(ARROWS[key]) ? () => act(ARROWS[key]) : null;
}
