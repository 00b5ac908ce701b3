// Joins the parts: events change the state, and the state is drawn.

import { board } from "./board/board.js";
import { paintPictures } from "./board/picture.js";
import { keepAwake } from "./devices/awake.js";
import { notePhones, onSeat } from "./devices/seat.js";
import { drawSheet } from "./dialog.js";
import { element, patch } from "./dom.js";
import { onKey } from "./keys.js";
import { connect } from "./link.js";
import { declareFor } from "./sheets/declare.js";
import { hush, speak, wakeSpeech } from "./speech.js";
import { closeSheet, goBack, may, notify, onChange, state, update } from "./store.js";
import { watchControls } from "./taps.js";
import { draftOf, dueWorking, openWorking } from "./working/drafts.js";
import { followWorkings, onKept, onRefusal } from "./working/editing.js";

/** @param {Json} event */
function onEvent(event) {
  if (event.event === "view") onView(event, state.view);
  else if (event.event === "seat") onSeat(event);
  else if (event.event === "picture") update({ picture: event.number });
  else if (event.event === "said") speak(event.line);
  else if (event.event === "hushed") hush();
  else if (event.event === "kept") onKept(event.player ?? "");
  else if (event.event === "refused" && !(event.action === "working" && onRefusal(event.message)))
    notify(event.message);
  state.sheet?.onEvent?.(event);
  if (state.view) prompt();
}

/** @param {View} view @param {View | null} before */
function onView(view, before) {
  update({ view, link: "open" });
  notePhones(view);
  if (before) followWorkings(view, before);
  while (state.sheet?.stillWanted?.(view) === false) goBack();
}

let prompted = "";

/** A player's own device shows what the referee is waiting for, once a turn. */
function prompt() {
  const { view, me } = state;
  const before = prompted;
  const heard = Boolean(view.hearing && me && dueWorking() === me);
  prompted = me && (heard || may(me, "declare")) ? `${view.run} ${view.phase}` : "";
  if (!me || !prompted || prompted === before) return;
  navigator.vibrate?.(120);
  closeSheet();
  if (heard) return;
  const { moves, typed } = draftOf(me);
  if (moves.length || typed) openWorking(me);
  else declareFor(me);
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
