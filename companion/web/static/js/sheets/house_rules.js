// The table's own changes to the published game.

import { button, choice, group, toggle, yesOrNo } from "../controls.js";
import { act, ask } from "../link.js";
import { openSheet, state } from "../store.js";
import { ALL_OPERATIONS, OPERATIONS } from "../working/keys.js";

/** A new game drops these, so they are cleared from the settings with it. */
export const DROPPED = {
  operations: null,
  target_cards: null,
  hand_size: null,
  ask_totals: null,
  everyone_scores: null,
};

/** @param {Record<string, unknown>} changes */
export function setHouseRule(changes) {
  act("house_rules", changes);
  ask("/api/settings", changes.difficulty === "any" ? { difficulty: null } : changes);
}

/** @param {string} label @param {string} rule @param {number[]} counts @param {number} chosen */
function size(label, rule, counts, chosen) {
  /** @type {[number, string][]} */
  const options = counts.map((count) => [count, String(count)]);
  return choice(label, options, chosen, (count) => count !== chosen && setHouseRule({ [rule]: count }));
}

/** @param {RuleSet} rules */
function operations({ operations, piece }) {
  const key = (/** @type {Op} */ op) => {
    const [on, others] = [operations.includes(op), operations.filter((other) => other !== op)];
    const tap = () => setHouseRule({ operations: on ? others : [...others, op] });
    return toggle(OPERATIONS[op][0], on, tap, { key: op, off: !others.length, "aria-label": OPERATIONS[op][1] });
  };
  return group("Operations allowed", (piece === "card" ? ALL_OPERATIONS : ALL_OPERATIONS.slice(0, 4)).map(key));
}

function body() {
  const rules = state.view.rule_set;
  /** @param {string} label @param {"strict_powers" | "ask_totals" | "everyone_scores"} rule */
  const either = (label, rule) => yesOrNo(label, rules[rule], (on) => setHouseRule({ [rule]: on }));
  return [
    rules.piece === "card" && [
      size("Cards in the target", "target_cards", [2, 3], rules.target_size),
      size("Cards in the hand", "hand_size", [4, 5, 6, 7], rules.hand_size),
    ],
    operations(rules),
    either("The keypad asks for each total", "ask_totals"),
    rules.bands.length > 0 && either("Everyone scores, not only the closest", "everyone_scores"),
    rules.piece === "card" && either("Strict powers: an exponent is one card", "strict_powers"),
  ];
}

export const houseRules = () => button("House rules", () => openSheet({ title: "House rules", body }));
