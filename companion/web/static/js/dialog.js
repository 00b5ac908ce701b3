// Draws the open sheet. Close, Escape, a tap outside and the browser's Back all close it.

import { button } from "./controls.js";
import { countdown } from "./deadline.js";
import { element, h, patch } from "./dom.js";
import { closeSheet, state } from "./store.js";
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
  patch(dialog, [sheet && h("div.sheet", { key: sheet }, heading(sheet), sheet.body(), notice())]);
  if (sheet === drawn) return;
  drawn = sheet;
  coverControls();
  keepHistory();
  if (!sheet) return dialog.close();
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  /** @type {HTMLElement} */ (dialog.querySelector("[autofocus]") ?? element("sheet-title")).focus();
}

/** The sheet hides the board, so it shows whichever time is running out.
 * @param {Sheet} sheet */
function heading({ title }) {
  const { view } = state;
  const left = view.phase === "thinking" && view.clock.left;
  return h(
    "div.heading",
    h("h2", { id: "sheet-title", tabindex: -1 }, title),
    countdown(view) || (left && h("span.left", { role: "timer" }, minutes(left))) || null,
    button("Close", closeSheet, { icon: "close", bare: true, look: "plain" }),
  );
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
  else closeSheet();
};
history.replaceState(null, ""); // no sheet outlasts a reload
// "close" comes a moment after Escape, and a buzzer key pressed in that moment would be lost.
dialog.addEventListener("cancel", ({ target }) => target === dialog && closeSheet());
dialog.onclose = () => dialog.open || drawn !== state.sheet || closeSheet();
// A stray tap must not lose what has been entered.
dialog.addEventListener("click", ({ target }) => target === dialog && !dialog.querySelector("input") && closeSheet());
