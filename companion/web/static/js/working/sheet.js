// One player's working, tapped in or typed. What the sheet shows is what is judged.

/** @import {Draft} from "./drafts.js" */

import { button, field, form, stepLine } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { declareFor, mayDeclare } from "../sheets/declare.js";
import { can, closeSheet, openSheet, state } from "../store.js";
import { nearness } from "../words.js";
import { dealOf, draftOf, edit, identity } from "./drafts.js";
import { keys, OPERATIONS, resultOf, typeTotal } from "./keys.js";
import { written } from "./moves.js";

const LARGEST_DECLARATION = 99_999;

/** @type {Sheet | null} */
let sheet = null;
/** @type {string | undefined} what was last said before a working was sent, so that the reply can be shown */
let captionBefore;

export const workingIsOpen = () => sheet !== null && state.sheet === sheet;

/** On a shared screen it first asks whose it is, so that nobody's steps open as another's. */
export function showWorking() {
  const { players, hearing, over } = state.view;
  const known = state.me || hearing?.player;
  if (known || over || players.length < 2) return openWorking(known || (!over && players[0]) || "");
  const deal = dealOf(state.view);
  const pick = (/** @type {string} */ name) =>
    button(h("bdi", name), () => openWorking(name), { key: name, look: "gold wide" });
  const stillWanted = (/** @type {View} */ view) => dealOf(view) === deal && !view.over;
  openSheet({ title: "Whose working?", body: () => h("div.menu", state.view.players.map(pick)), stillWanted });
}

/** @param {string} player "" at a table with no names */
export function openWorking(player) {
  let last = state.view;
  const stillWanted = (/** @type {View} */ view) => {
    const before = last;
    last = view;
    const ruled = (/** @type {"verdict" | "check"} */ kind) =>
      view[kind] && identity(view[kind]) !== identity(before[kind]) && (view[kind].player ?? "") === player;
    const turnEnded = before.hearing?.player === player && view.hearing?.player !== player;
    const done = turnEnded || ruled("verdict") || ruled("check") || (player && !view.players.includes(player));
    return dealOf(view) === dealOf(before) && view.over === before.over && !done;
  };
  sheet = {
    title: player && !state.me ? `${player}’s working` : "Your working",
    body: () => body(player),
    onKey: (event) => typeTotal(player, event),
    stillWanted,
  };
  openSheet(sheet);
}

/** @param {string} player */
function body(player) {
  const { view } = state;
  const draft = draftOf(player);
  const heard = view.hearing?.player === player;
  const goal = (heard ? view.hearing?.number : view.target) ?? 0;
  const [label, send] = sending(player, goal);
  const typing = field("Or type it", {
    name: "working",
    maxlength: 2000,
    placeholder: "6 x 5 = 30, + 8 = 38",
    enterkeyhint: "send",
    value: draft.typed,
    oninput: ({ target }) => edit(player, { typed: target.value, op: null, asked: null }),
  });
  return [
    h("p.goal.with-news", h("span", "Make ", h("b", goal)), h("span.aside", { role: "status" }, news(player))),
    paper(draft, heard ? view.working : null, goal),
    keys(player),
    form(
      () => send?.(),
      typing,
      h(
        "div.pair",
        takeBack(player),
        button(label, null, { type: "submit", look: "gold", off: !send, key: "send", means: label }),
      ),
    ),
  ];
}

/** @param {string} player */
function news(player) {
  const { captions, phase, waiting_for, hearing, next_callers } = state.view;
  if (next_callers[0] === player) return "You are next.";
  if (phase === "declaring" || (hearing && hearing.player !== player)) return waiting_for;
  return draftOf(player).sent && captions.at(-1) !== captionBefore && captions.at(-1);
}

/** Steps that were typed or spoken are held by the referee. Tapped ones are sent whole, and replace them.
 * @param {Draft} draft @param {View["working"]} held @param {number} goal */
function paper({ moves, first, op, asked, typed }, held, goal) {
  const tapping = !typed && (first || moves.length > 0);
  const lines = tapping ? moves.map(stepLine) : [...(held?.steps ?? []), ...(typed ? [typed] : [])];
  const result = tapping ? moves.at(-1)?.result : held?.value;
  const prompt = () => {
    if (typed) return "Press Enter after each step, or after the last.";
    if (asked) return h("span.asked", stepLine({ ...asked, result: asked.result || "?" }));
    if (first && op) return `${first.value} ${OPERATIONS[op][1]}… now a number.`;
    if (first && first.value !== result) return `${first.value}… now an operation.`;
    return result ? `${result} is ${nearness(result, goal)}.` : "Tap a number.";
  };
  const steps = lines.map((line, n) => h("li", h("span.badge", n + 1), line));
  const attributes = { tabindex: 0, role: "log", "aria-label": "The working" };
  return h("div.paper", attributes, h("ol.steps.own", steps, h("li.prompt", prompt())));
}

/** @param {string} player */
function takeBack(player) {
  const { moves, op, first, asked, typed } = draftOf(player);
  const back = () => {
    if (typed) edit(player, { typed: "" });
    else if (op || asked) edit(player, { op: null, asked: null });
    else edit(player, { moves: moves.slice(0, -1), first: resultOf(moves.at(-2)) });
  };
  return button("Take back", back, { icon: "undo", off: !typed && !first && !moves.length, repeats: true });
}

/** What the main button says, and what it does, if it can do anything yet.
 * @param {string} player @param {number} goal @returns {[label: string, send?: (() => void) | null]} */
function sending(player, goal) {
  const { view } = state;
  const { moves, first, typed, sent } = draftOf(player);
  const value = typed ? null : (moves.at(-1)?.result ?? first?.value); // a card by itself is a working too
  const text = typed ? typed.trim() : written(moves) || value;
  const send = (/** @type {string} */ action) => {
    if (!text || !can(action)) return null;
    return () => {
      captionBefore = view.captions.at(-1);
      edit(player, { sent: text });
      act(action, { text, player: player || null });
    };
  };
  // A tapped working that falls short could only lose the turn, so it is not sent.
  const claim = typed
    ? send("step")
    : value && Math.abs(Number(value) - goal) <= leeway(player)
      ? send("working")
      : null;
  if (view.over) return ["Check it", send("working")];
  if (view.hearing?.player === player) return ["Judge it", claim];
  if (mayDeclare(view, player)) return typed ? ["Declare it", send("working")] : declaring(player, Number(value));
  const called = [...view.called, ...view.next_callers].includes(player);
  if (called || view.phase === "declaring" || view.declarations.length) return ["Kept until you are asked"];
  if (view.kept.includes(player) && sent === text) return ["Handed in"];
  return view.rule_set.calls_stop_the_clock
    ? ["Call and judge it", claim]
    : ["Hand it in", send(typed ? "step" : "working")];
}

/** How far from the target a call may end. A declaration must be met exactly.
 * @param {string} player */
function leeway(player) {
  const { declarations, closest_possible, roster } = state.view;
  const allowance = roster.find(({ name }) => name === player)?.handicap.allowance ?? 0;
  return declarations.length ? 0 : Math.max(allowance, closest_possible);
}

/** @param {string} player @param {number} number @returns {[string, () => void]} */
function declaring(player, number) {
  if (!(number <= LARGEST_DECLARATION && number > 0)) return ["Declare a number", () => declareFor(player)];
  const declare = () => {
    act("declare", { number, player: player || null });
    closeSheet();
  };
  return [`Declare ${number}`, declare];
}
