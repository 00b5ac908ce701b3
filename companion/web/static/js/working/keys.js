// The keys of a working. The hand's own cards are its numbers, and a result takes the place of its first operand.

/** @import {Operand} from "./moves.js" */

import { button, digitKeys, form, toggle, unseen } from "../controls.js";
import { h } from "../dom.js";
import { may, state } from "../store.js";
import { ALL_OPERATIONS, OPERATIONS, rankName } from "../words.js";
import { draftOf, edit } from "./drafts.js";
import * as editing from "./editing.js";

/** @param {string} player */
export function numberKeys(player) {
  const places = editing.numbersOf(player).map((operands) => h("div", ...operands.map((one) => key(player, one))));
  return h("div.cards", h("div.numbers", { role: "group", "aria-label": "Numbers" }, places));
}

/** @param {string} player @param {Operand} operand */
function key(player, operand) {
  const { place, rank, value, used } = operand;
  const draft = draftOf(player);
  const start = (draft.first || draft.op) && editing.startOf(draft);
  const letter = rank !== value && rank;
  const tap = () => editing.tapNumber(player, operand);
  return toggle([value, letter && h("small", letter)], start?.place === place && start.value === value, tap, {
    key: "number",
    look: rank ? `held ${state.view.rule_set.piece}-key` : "made",
    off: used || draft.asked,
    "aria-label": letter ? `${value}, the ${rankName(letter)}` : value,
    "--digits": Math.max(value.length, 2),
    repeats: true,
  });
}

/** @param {string} player */
export function keys(player) {
  const { asked, op, first, moves, typed } = draftOf(player);
  const back = () => editing.takeBack(player);
  if (asked) {
    const done = button("OK", () => editing.giveTotal(player), { look: "gold", off: !asked.result });
    const enter = (/** @type {string} */ digits) => editing.enterTotal(player, digits);
    return h("div.keys.total", digitKeys(asked.result, enter, done, back));
  }
  const allowed = ALL_OPERATIONS.filter((one) => state.view.rule_set.operations.includes(one));
  const operation = (/** @type {Op} */ one) =>
    toggle(OPERATIONS[one][0], op === one, () => editing.tapOperation(player, one), {
      "aria-label": OPERATIONS[one][1],
    });
  const empty = !typed && !first && !moves.length;
  return h(
    "div.keys",
    h("div.operations", { role: "group", "aria-label": "Signs" }, allowed.map(operation)),
    typing(player),
    h("div.pair", button("Take back", back, { icon: "erase", off: empty, repeats: true }), handIn(player)),
  );
}

/** @param {string} player */
function typing(player) {
  const { typed } = draftOf(player);
  const box = h("input", {
    placeholder: "Or type a step: 6 x 5 = 30",
    ...{ autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "enter", maxlength: 500 },
    value: typed,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      edit(player, { typed: target.value, trouble: "" }),
  });
  const add = button("Add step", null, { type: "submit", off: !typed.trim() });
  return form(() => editing.addTyped(player), h("div.inline", h("label.field", unseen("Type a step"), box), add));
}

/** @param {string} player */
function handIn(player) {
  const draft = draftOf(player);
  const { value } = editing.finished(draft);
  const ready = draft.typed.trim() ? may(player, "working") : editing.mayHandIn(player);
  const declares = ready && !draft.typed && may(player, "declare") && h("small", ` to declare ${value}`);
  const label = editing.handedIn(player) && !draft.typed ? "Handed in" : ["Hand it in", declares];
  return button(label, () => editing.handIn(player), { key: "send", look: "gold", off: !ready });
}

/** With no box in focus, a keyboard gives the total that is asked for, or starts a typed step.
 * @param {string} player @param {KeyboardEvent} event @returns {boolean} whether the key was for the working */
export function onWorkingKey(player, event) {
  const { asked } = draftOf(player);
  const onButton = document.activeElement?.matches("button:focus-visible");
  if (event.key === "Backspace") editing.takeBack(player);
  else if (asked && /^\d$/.test(event.key)) editing.enterTotal(player, asked.result + event.key);
  else if (asked && event.key === "Enter" && !onButton) editing.giveTotal(player);
  else if (!asked && /^\S$/.test(event.key))
    /** @type {HTMLElement} */ (document.querySelector(".keys input"))?.focus();
  else return false;
  return true;
}
