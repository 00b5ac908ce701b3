// A few keys for the moments that cannot wait for Tab.

import { act } from "./link.js";
import { call } from "./board/panel.js";
import { can, state } from "./store.js";

const ARROWS = { ArrowLeft: "back", ArrowRight: "forward" };

export function onKey(event) {
  const { key, target } = event;
  if (!state.view || state.sheet || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (target.matches("input, textarea")) return;
  const { phase, players } = state.view;
  const calling = can("call") && phase !== "declaring";
  if (key === " " && !target.matches("button") && calling) call(state.me);
  else if (/^[1-9]$/.test(key) && players[key - 1] && calling && !state.me) call(players[key - 1]);
  else if (/^[0-4]$/.test(key) && can("large")) act("large", { count: Number(key) });
  else if (key in ARROWS && can(ARROWS[key])) act(ARROWS[key]);
  else return;
  event.preventDefault();
}
