// The table's own changes to the published game. Each applies at once, and the companion remembers it for that game.

import { amounts, button, choice, field, form, group, toggle, yesOrNo } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { openSheet, state } from "../store.js";
import { ALL_OPERATIONS, OPERATIONS } from "../words.js";
import { confirmIf, roundIsOpen } from "./confirm.js";

/** @type {[number | null, string][]} */
const LENGTHS = [
  [30, "30 s"],
  [60, "1 min"],
  [120, "2 min"],
  [180, "3 min"],
  [300, "5 min"],
  [null, "No clock"],
];
/** @type {[string, string][]} */
const DIFFICULTIES = [
  ["any", "Any"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

/** @param {string} rule @returns {(value: unknown) => void} */
const setter = (rule) => (value) => act("house_rules", { [rule]: value });

export const difficulty = () =>
  choice("Rounds that the companion deals", DIFFICULTIES, state.view.options.difficulty ?? "any", setter("difficulty"));

/** @param {number | null} seconds */
function setLength(seconds) {
  const { length, left } = state.view.clock;
  const spent = seconds && roundIsOpen() && (length === null || length - (left ?? 0) >= seconds);
  const set = () => act(seconds ? "length" : "no_clock", seconds ? { seconds } : {});
  confirmIf(spent, "Change the clock", "If this round has already run that long, its time is up.", set);
}

/** @param {number | null} seconds */
function length(seconds) {
  const value = LENGTHS.some(([usual]) => usual === seconds) ? "" : seconds;
  const box = field("Or in seconds", { name: "seconds", type: "number", min: 1, max: 3600, required: true, value });
  return [
    choice("Length of a round", LENGTHS, seconds, setLength),
    form(
      ({ seconds }) => setLength(Number(seconds.value)),
      h("div.inline", box, button("Set", null, { type: "submit" })),
    ),
  ];
}

/** @param {string} label @param {string} rule @param {number[]} counts @param {number} chosen */
function size(label, rule, counts, chosen) {
  const outcome = "That ends the round that is being played.";
  const choose = (/** @type {number} */ count) =>
    count !== chosen && confirmIf(roundIsOpen(), "Change the size", outcome, () => setter(rule)(count));
  return amounts(label, counts, chosen, choose, "");
}

/** @param {RuleSet} rules */
function operations({ operations, piece }) {
  const key = (/** @type {Op} */ op) => {
    const [on, others] = [operations.includes(op), operations.filter((other) => other !== op)];
    const tap = () => setter("operations")(on ? others : [...others, op]);
    return toggle(OPERATIONS[op][0], on, tap, { off: !others.length, "aria-label": OPERATIONS[op][1] });
  };
  return group("Operations allowed", (piece === "card" ? ALL_OPERATIONS : ALL_OPERATIONS.slice(0, 4)).map(key));
}

function body() {
  const { rule_set: rules, options } = state.view;
  const cards = rules.piece === "card";
  return [
    length(options.seconds),
    amounts(
      "The game is won by the first to",
      rules.bands.length ? [0, 30, 50, 100] : [0, 3, 5, 10],
      options.first_to ?? 0,
      setter("first_to"),
      "",
    ),
    cards && size("Cards in the target", "target_cards", [2, 3], rules.target_size),
    cards && size("Cards in the hand", "hand_size", [4, 5, 6, 7], rules.hand_size),
    operations(rules),
    difficulty(),
    yesOrNo("The keypad asks for each total", rules.ask_totals, setter("ask_totals")),
    rules.bands.length > 0 &&
      yesOrNo("Everyone scores, not only the closest", rules.everyone_scores, setter("everyone_scores")),
    cards && yesOrNo("Strict powers: an exponent is one card", rules.strict_powers, setter("strict_powers")),
    yesOrNo("Hold the answer until it is asked for", Boolean(options.hold_answer), setter("hold_answer")),
    amounts(
      "Idle time before a caller is warned",
      [10, 15, 30, 60],
      options.working_seconds ?? 0,
      setter("working_seconds"),
    ),
  ];
}

export const openHouseRules = () => openSheet({ title: "House rules", body });
