// Joins the parts: events change the state, and the state is drawn.

import { board, notice } from "./board/board.js";
import { button } from "./controls.js";
import { h, patch } from "./dom.js";
import { onKey } from "./keys.js";
import { act, connect } from "./link.js";
import { paintPictures } from "./board/picture.js";
import { pickName } from "./sheets/people.js";
import { buildWorking } from "./sheets/working.js";
import { hush, speak, wakeSpeech } from "./speech.js";
import { closeSheet, onChange, state, update } from "./store.js";

const dialog = document.getElementById("sheet");
let drawnSheet = null;

function onEvent(event) {
  if (event.event === "view") onView(event, state.view);
  else if (event.event === "picture") update({ picture: event.number });
  else if (event.event === "said") speak(event.line);
  else if (event.event === "hushed") hush();
}

function onView(view, before) {
  const changed = (part) => JSON.stringify(part(view)) !== JSON.stringify(before && part(before));
  update({ view, link: "open", showing: latest(view, changed) ?? state.showing });
  if (state.sheet?.stillWanted?.(view) === false) closeSheet();
  if (changed(({ run }) => run)) arrive(view);
  if (state.me && view.hearing?.player === state.me && changed(({ hearing }) => hearing)) myTurn();
}

function latest({ phase, verdict, hearing, demonstration }, changed) {
  if (phase === "asleep" && changed((view) => view.phase)) return "champion";
  const ruled = changed((view) => view.verdict && { ...view.verdict, message: null });
  if (ruled && verdict?.basis === "checked" && state.view) return "verdict";
  if (demonstration?.step >= 0 && changed((view) => view.demonstration)) return "answer";
  if (ruled) return verdict ? "verdict" : "answer";
  if ((hearing || phase === "declaring") && changed((view) => [view.phase, view.hearing])) return "answer";
  return changed((view) => view.phase === "asleep") ? "answer" : null;
}

function arrive(view) {
  if (state.me) act("join", { player: state.me });
  else if (state.me === null && view.house.lan && !state.sheet) pickName();
}

function myTurn() {
  navigator.vibrate?.(120);
  if (!state.sheet) buildWorking();
}

function draw() {
  patch(document.getElementById("board"), board());
  drawSheet(state.sheet);
  paintPictures();
}

function drawSheet(sheet) {
  if (sheet) {
    const close = button("Close", closeSheet, { icon: "close", bare: true, look: "plain" });
    const heading = h("div.heading", h("h2", { id: "sheet-title", tabindex: -1 }, sheet.title), close);
    dialog.className = sheet.wide ? "wide" : "";
    patch(dialog, [h("div.sheet", { key: sheet.title }, heading, sheet.body(), notice())]);
  }
  if (sheet === drawnSheet) return;
  drawnSheet = sheet;
  if (!sheet) return (dialog.close(), patch(dialog, []));
  if (!dialog.open) dialog.showModal();
  (dialog.querySelector("[autofocus]") ?? dialog.querySelector("h2")).focus();
}

function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
  update();
}

// "close" comes a moment after Escape, and a buzzer key pressed in that moment would be lost.
dialog.oncancel = ({ target }) => target === dialog && closeSheet();
dialog.onclose = () => dialog.open || drawnSheet !== state.sheet || closeSheet();
dialog.onpointerdown = ({ target }) => target === dialog && closeSheet();
document.addEventListener("keydown", onKey);
document.addEventListener("click", wakeSpeech);
document.addEventListener("visibilitychange", keepAwake);
onChange(draw);
connect(onEvent);
keepAwake();
