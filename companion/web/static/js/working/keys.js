// The keys on which a working is tapped in. None ever moves, and only the legal moves are on offer.

/** @import {Move, Operand} from "./moves.js" */

import { button, digitKeys, toggle } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../store.js";
import { rankName } from "../words.js";
import { draftOf, edit } from "./drafts.js";
import { move, operandsOf, takesTwo } from "./moves.js";

const LONGEST_TOTAL = 24; // digits

/** @type {Record<Op, [sign: Child, name: string]>} */
export const OPERATIONS = {
  "+": ["+", "plus"],
  "-": ["−", "minus"],
  "*": ["×", "times"],
  "/": ["÷", "divided by"],
  square: [["x", h("sup", "2")], "squared"],
  sqrt: ["√", "square root"],
  "!": ["x!", "factorial"],
  "^": [["x", h("sup", "y")], "to the power of"],
  root: [[h("sup", "y"), "√x"], "root"],
};
export const ALL_OPERATIONS = /** @type {Op[]} */ (Object.keys(OPERATIONS));

/** @param {Op} op @param {...Operand} operands */
const legal = (op, ...operands) => move(op, operands, state.view.rule_set.strict_powers);

/** @param {Move} [last] */
export const resultOf = (last) => (last ? { place: last.places[0], value: last.result } : null);

/** @param {string} player @param {Move} step */
function write(player, step) {
  edit(player, { moves: [...draftOf(player).moves, step], first: resultOf(step), op: null, asked: null, typed: "" });
}

/** Where the keypad asks for totals it takes the player's word, and leaves any slip to the judge.
 * @param {string} player @param {Move} step */
function take(player, step) {
  if (state.view.rule_set.ask_totals) edit(player, { asked: { ...step, result: "" } });
  else write(player, step);
}

/** @param {string} player @param {Move} asked @param {string} digits */
function enterTotal(player, asked, digits) {
  edit(player, { asked: { ...asked, result: digits.replace(/^0+/, "").slice(0, LONGEST_TOTAL) } });
}

/** @param {string} player @param {KeyboardEvent} event */
export function typeTotal(player, event) {
  const { asked } = draftOf(player);
  if (!asked) return;
  if (/^\d$/.test(event.key)) enterTotal(player, asked, asked.result + event.key);
  else if (event.key === "Backspace") enterTotal(player, asked, asked.result.slice(0, -1));
  else if (event.key === "Enter" && asked.result && !document.activeElement?.matches("button")) write(player, asked);
}

/** @param {string} player */
export function keys(player) {
  const { asked } = draftOf(player);
  if (asked) {
    const done = button("OK", () => write(player, asked), { look: "gold", off: !asked.result });
    return h(
      "div.keys.total",
      digitKeys(asked.result, (digits) => enterTotal(player, asked, digits), done),
    );
  }
  const { hand, rule_set } = state.view;
  const ranks = hand.map(({ rank }) => rank ?? "");
  const places = operandsOf(ranks, draftOf(player).moves);
  const numbers = places.map((operands) => h("div", ...operands.map((operand) => numberKey(player, operand))));
  const allowed = ALL_OPERATIONS.filter((op) => rule_set.operations.includes(op));
  const operations = allowed.map((op) => operationKey(player, op, places.flat()));
  return h(
    "div.keys",
    h("div.numbers", { role: "group", "aria-label": "Numbers", "--columns": Math.ceil(hand.length / 2) }, numbers),
    h("div.operations", { role: "group", "aria-label": "Operations" }, operations),
  );
}

/** @param {string} player @param {Operand} operand */
function numberKey(player, operand) {
  const { place, rank, value, used } = operand;
  const { first, op, typed } = draftOf(player);
  const chosen = !typed && first?.place === place && first.value === value;
  const step = first && op && legal(op, first, operand);
  const tap = () => (step ? take(player, step) : edit(player, { first: chosen ? null : operand, op: null, typed: "" }));
  const letter = rank !== value && rank;
  return toggle([value, letter && h("small", letter)], chosen, tap, {
    key: value,
    look: rank ? "held" : "made",
    off: used || (op && !step && !chosen),
    "aria-label": letter ? `${value}, the ${rankName(letter)}` : value,
    "--digits": value.length,
  });
}

/** @param {string} player @param {Op} op @param {Operand[]} operands */
function operationKey(player, op, operands) {
  const draft = draftOf(player);
  const first = !draft.typed && draft.first;
  const step = first && !takesTwo(op) && legal(op, first);
  const possible = step || (first && takesTwo(op) && operands.some((second) => legal(op, first, second)));
  const tap = () => (step ? take(player, step) : edit(player, { op: draft.op === op ? null : op }));
  const [sign, name] = OPERATIONS[op];
  return toggle(sign, draft.op === op, tap, { key: op, off: !possible, "aria-label": name });
}
