// Joins the parts: events change the state, and the state is drawn.

import { board } from "./board/board.js";
import { paintPictures } from "./board/picture.js";
import { keepAwake } from "./devices/awake.js";
import { notePhones, onSeat } from "./devices/seat.js";
import { drawSheet } from "./dialog.js";
import { element, patch } from "./dom.js";
import { onKey } from "./keys.js";
import { connect } from "./link.js";
import { declareFor, mayDeclare } from "./sheets/declare.js";
import { savePlayers } from "./sheets/players.js";
import { hush, speak, wakeSpeech } from "./speech.js";
import { closeSheet, onChange, state, update } from "./store.js";
import { watchControls } from "./taps.js";
import { followDrafts, identity } from "./working/drafts.js";
import { openWorking, workingIsOpen } from "./working/sheet.js";

/** @typedef {(part: (view: View) => unknown) => boolean} Changed */

/** @param {Json} event */
function onEvent(event) {
  if (event.event === "view") onView(event, state.view);
  else if (event.event === "seat") onOwnSeat(event);
  else if (event.event === "picture") update({ picture: event.number });
  else if (event.event === "said") speak(event.line);
  else if (event.event === "hushed") hush();
}

/** @param {View} view @param {View | null} before */
function onView(view, before) {
  /** @type {Changed} */
  const changed = (part) => !before || JSON.stringify(part(view)) !== JSON.stringify(part(before));
  update({ view, link: "open", showing: latest(view, changed) ?? state.showing });
  notePhones(view);
  if (before) followDrafts(view, before);
  if (state.sheet?.stillWanted?.(view) === false) closeSheet();
  if (changed(({ roster }) => roster.map(({ name, left, handicap }) => [name, left, handicap]))) savePlayers(view);
  prompt();
}

/** @param {View} view @param {Changed} changed @returns {State["showing"] | null} */
function latest({ phase, verdict, check, demonstration }, changed) {
  if (phase === "asleep" && changed((view) => view.phase)) return "champion";
  if (check && state.view && changed((view) => identity(view.check))) return "verdict";
  if (demonstration && demonstration.step >= 0 && changed((view) => view.demonstration)) return "answer";
  if (changed((view) => identity(view.verdict))) return verdict ? "verdict" : "answer";
  return changed((view) => view.phase === "asleep") ? "answer" : null;
}

/** @param {Json} seat */
function onOwnSeat(seat) {
  onSeat(seat);
  if (state.view) prompt();
}

let prompted = "";

/** A player's own device opens what the referee is waiting for, once a turn. */
function prompt() {
  const { view, me } = state;
  const heard = view.hearing?.player === me;
  const wanted = me && !view.paused && (heard || mayDeclare(view, me));
  const before = prompted;
  prompted = wanted ? `${view.run} ${view.phase}` : "";
  if (!wanted || prompted === before) return;
  navigator.vibrate?.(120);
  if (!workingIsOpen()) (heard ? openWorking : declareFor)(me);
}

function draw() {
  watchControls(() => {
    patch(element("board"), board());
    drawSheet();
  });
  paintPictures();
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", wakeSpeech);
document.addEventListener("visibilitychange", () => update());
onChange(draw);
connect(onEvent);
keepAwake();
