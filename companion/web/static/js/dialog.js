// Draws the open sheet. It hides the board, so it carries the buzzers and whatever cannot wait.

import { buzzers } from "./board/buzzers.js";
import { isUrgent, proposal, status } from "./board/status.js";
import { button } from "./controls.js";
import { element, h, patch } from "./dom.js";
import { closeSheet, goBack, state } from "./store.js";
import { coverControls } from "./taps.js";
import { minutes } from "./words.js";

const dialog = /** @type {HTMLDialogElement} */ (element("sheet"));
/** @type {Sheet | null} */
let drawn = null;
let goingBack = false;

export const notice = () => h("p.notice", { role: "alert" }, state.notice);

export function drawSheet() {
  const { sheet } = state;
  dialog.className = sheet?.wide ? "wide" : "";
  const body =
    sheet && h("div.sheet", { key: sheet, tabindex: 0, role: "group", "aria-label": sheet.title }, sheet.body());
  patch(dialog, sheet ? [heading(sheet), fromTheBoard(), body, stillBuzzing(), notice()] : []);
  if (sheet === drawn) return;
  drawn = sheet;
  coverControls();
  keepHistory();
  if (!sheet) return dialog.close();
  if (!dialog.open) dialog.showModal();
  /** @type {HTMLElement} */ (dialog.querySelector("[autofocus]") ?? element("sheet-title")).focus();
}

/** @param {Sheet} sheet */
function heading({ title, parent }) {
  const { phase, clock } = state.view;
  return h(
    "div.heading",
    parent && button("Back", goBack, { icon: "back", look: "plain" }),
    h("h2", { id: "sheet-title", tabindex: -1 }, title),
    phase === "thinking" && clock.left ? h("span.left", { role: "timer" }, minutes(clock.left)) : null,
    button("Close", closeSheet, { icon: "close", bare: true, look: "plain" }),
  );
}

function fromTheBoard() {
  const parts = [isUrgent() && status(), proposal()];
  return parts.some(Boolean) && h("div.urgent", parts);
}

function stillBuzzing() {
  const { phase, rule_set, declarations, paused } = state.view;
  const calls = phase === "thinking" || (phase === "hearing" && !declarations.length);
  return calls && rule_set.calls_stop_the_clock && !paused && state.link === "open" && buzzers(state.view);
}

/** An open sheet is one entry in the browser's history. */
function keepHistory() {
  if (goingBack || Boolean(drawn) === Boolean(history.state?.sheet)) return;
  goingBack = !drawn;
  if (drawn) history.pushState({ sheet: true }, "");
  else history.back();
}

window.onpopstate = () => {
  const ours = goingBack;
  goingBack = false;
  if (ours || !drawn) keepHistory();
  else goBack();
};
history.replaceState(null, ""); // no sheet outlasts a reload
// "close" comes a moment after Escape, and a buzzer key pressed in that moment would be lost.
dialog.addEventListener("cancel", ({ target }) => target === dialog && closeSheet());
dialog.onclose = () => dialog.open || drawn !== state.sheet || closeSheet();
// A stray tap must not lose what has been entered.
dialog.addEventListener("click", ({ target }) => target === dialog && !dialog.querySelector("input") && closeSheet());
