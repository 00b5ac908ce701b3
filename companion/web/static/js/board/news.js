// What there is to read just now, the most pressing first. It is the only part of the board that scrolls.

import { button, icon } from "../controls.js";
import { openPhones } from "../devices/phones.js";
import { h } from "../dom.js";
import { fetchingNote } from "../setup/switches.js";
import { can, state } from "../store.js";
import { counted, freeOperations, LETTERS_WORTH, largeTiles, listed, nearness } from "../words.js";
import { worker } from "../working/drafts.js";
import { answer } from "./answer.js";
import { proposal, question } from "./status.js";
import { verdict } from "./verdict.js";

/** @param {View} view */
export function news(view) {
  const items = [proposal(), question(), ruling(view), changes(view), ofThePhase(view), fetchingNote()];
  return h("div.news", { key: view.phase, tabindex: 0, role: "region", "aria-label": "News" }, items);
}

/** The newest comes first. With phones off there is only one screen that it can be from.
 * @param {View} view */
function changes({ changes, house }) {
  const line = (/** @type {ChangeView} */ { message, by }) => h("li", message, house.lan && by && ` From ${by}.`);
  return changes.length > 0 && h("ul.change", { tabindex: 0, "aria-label": "Changes" }, changes.map(line).reverse());
}

/** The verdict on a call stays up while the next caller is heard, and gives way to the declarations.
 * @param {View} view */
function ruling({ over, phase, declarations, verdict: latest }) {
  const passed = declarations.length > 0 && declarations.every(({ accepted }) => accepted === null);
  return latest && !over && !passed && ["thinking", "hearing"].includes(phase) && verdict(latest);
}

/** @param {View} view @returns {Child} */
function ofThePhase(view) {
  if (view.phase === "mending") return advice("Tap a card to change or remove it, or a gap to add one.");
  if (view.over || view.phase === "asleep") return afterwards(view);
  if (!view.round_id) return beforeTheDeal(view);
  const { phase, hint, closest_possible: away } = view;
  const items = [
    worker() === null && claim(view),
    declared(view),
    phase === "thinking" && hint && h("p.hint", icon("hint"), h("span", hint)),
    phase === "thinking" &&
      away > 0 &&
      h("p.warning", `There is no exact answer. The closest possible is ${away} away.`),
    practiceScore(view),
  ];
  const tapping = state.me && "To work it out here, tap the cards.";
  return [items, phase === "thinking" && worker() === null && !view.verdict && !hint && reminder(view, tapping)];
}

/** @param {...Child} sentences */
const advice = (...sentences) => h("div.reminder", ...sentences.map((words) => words && h("p.aside", words)));

/** @param {View} view @param {Child} first */
function reminder({ rule_set, round_id }, first) {
  if (rule_set.piece === "card") return advice(first, !round_id && LETTERS_WORTH, freeOperations(rule_set));
  const band = (/** @type {RuleSet["bands"][number]} */ [limit, points]) =>
    h("li", h("b", points), " ", limit ? `within ${limit}` : "on target");
  const points = h("ul.points", { "aria-label": "Points" }, rule_set.bands.map(band));
  return h("div.reminder", points, !round_id && h("p.aside", largeTiles(rule_set)));
}

/** @param {View} view */
function beforeTheDeal(view) {
  const { target_cards, hand, house } = view;
  if (can("confirm")) return advice("If it is not right, tap a card to correct it.");
  if (can("draw") || view.proposal?.player === null) return null;
  if ([...target_cards, ...hand].some(({ rank }) => !rank)) return advice("Tap a card marked ? to say what it is.");
  if (hand.length) return advice("Tap a card to correct it, or a gap to add one.");
  const join = house.lan && !state.me && button("Join on a phone", openPhones, { icon: "phone" });
  return [
    reminder(view, house.camera && !view.practice && "The round starts by itself once all the cards are down."),
    join,
  ];
}

/** @param {View} view */
function claim({ hearing, working, next_callers }) {
  if (!hearing) return null;
  return h(
    "div.claim",
    h("p", h("bdi", hearing.player || "Someone"), " says ", h("b", hearing.number)),
    working && h("p.aside", working.steps.join("; ")),
    next_callers.length > 0 && h("p.aside", "Next: ", h("bdi", next_callers.join(", "))),
  );
}

/** @param {View} view */
function declared({ declarations, target }) {
  const line = (/** @type {Claim} */ { player, number, accepted }) => {
    const outcome = accepted === null ? nearness(number, target ?? 0) : accepted ? "accepted" : "failed";
    return h("li", h("bdi", player || "Someone"), " ", h("b", number), " ", h("span", outcome));
  };
  return declarations.length > 0 && h("ul.declarations", { "aria-label": "Declarations" }, declarations.map(line));
}

/** @param {View} view */
function practiceScore({ practice, target }) {
  if (practice?.possible === undefined) return null;
  const { value, points, possible } = practice;
  const best = value
    ? `Your best is ${value}, ${nearness(value, target ?? 0)}: ${counted(points ?? 0, "point")}. `
    : "";
  return h("p.aside", `${best}The most possible is ${counted(possible, "point")}.`);
}

/** A verdict is brief beside an answer, and in practice the score says all that it would.
 * @param {View} view */
function afterwards(view) {
  const { check, demonstration, finish, practice } = view;
  const shown = worker() === null && demonstration;
  return [
    view.phase === "asleep" && champions(view),
    check && verdict(check),
    view.verdict && !practice && verdict(view.verdict, Boolean(shown)),
    view.over && practiceScore(view),
    shown && answer(shown),
    finish && h("p.finish", finish.message),
  ];
}

/** @param {View} view */
function champions({ roster }) {
  const best = Math.max(...roster.map(({ points }) => points), 0);
  const names = roster.filter(({ points }) => best > 0 && points === best).map(({ name }) => name);
  const won =
    names.length > 1 ? `A tie: ${listed(names)} have ${counted(best, "point")} each` : `${names[0]} wins the game`;
  return h("p.banner", icon("star"), h("span", names.length ? won : "Thank you for playing"));
}
