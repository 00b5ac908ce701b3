// The two large figures: the target, and the clock or the round's result. Each carries its own control.

import { button, offer } from "../controls.js";
import { h } from "../dom.js";
import { openCards } from "../sheets/correct.js";
import { can } from "../store.js";
import { counted, digitOf, listed, minutes } from "../words.js";

const HURRY = 10; // seconds

/** @param {View} view */
export function target({ target, target_cards, hand, rule_set, over }) {
  const digits = Array.from({ length: rule_set.target_size || 3 }, (_, place) => {
    const rank = target_cards[place]?.rank;
    return rank ? digitOf(rank, place) : "?";
  });
  const correctable = can("change_card") && hand.length > 0 && !over;
  return h(
    "div.target-box",
    h("div.figure", h("h2.label", "Target"), h("p.number", { class: !target && "blank" }, target ?? digits.join(""))),
    correctable && button("Reverse or correct", openCards, { icon: "reverse", look: "under" }),
  );
}

/** @param {View} view */
function clockLabel({ clock: { length, running }, paused, phase, declarations, round_id }) {
  if (paused) return "Paused";
  if (phase === "declaring" || declarations.length) return "Time’s up";
  if (length === null) return "No clock";
  if (!round_id) return "Each round";
  return running || phase === "thinking" ? "Time left" : "Clock stopped";
}

/** @param {View} view */
export function clock(view) {
  const { length, left, running } = view.clock;
  const label = clockLabel(view);
  const seconds = label === "Time’s up" ? 0 : (left ?? Infinity);
  const looks = [
    running && seconds <= HURRY && "hurry",
    running ? "running" : "stopped",
    !(view.round_id && left && seconds) && "resting",
  ];
  const time = seconds === Infinity ? "∞" : minutes(seconds);
  return h(
    "div.clock",
    { class: looks },
    h("div.figure", h("h2.label", label), h("p.number", { role: "timer", class: time.length > 4 && "long" }, time)),
    view.phase === "thinking" && offer("Pause", "pause", { icon: "pause", look: "under" }),
    h("div.bar", { "--share": length ? seconds / length : 1 }),
  );
}

/** @param {View} view @returns {[label: string, words: string]} */
function result({ winners, results, practice }) {
  const points = results.at(-1)?.points ?? 0;
  if (practice) return ["You scored", counted(points, "point")];
  if (winners.length) return [winners.length > 1 ? "A tie between" : "Round won by", listed(winners)];
  return ["Round over", points ? "Well done" : "No winner"]; // a table with no names wins too
}

/** @param {View} view */
export function outcome(view) {
  const [label, words] = result(view);
  const looks = [view.results.at(-1)?.points && "won", words.length > 9 && "long"];
  return h("div.clock.outcome", { class: looks }, h("div.figure", h("h2.label", label), h("p", h("bdi", words))));
}
