// Corrections of the cards. Each says first what it does to the round.

import { button, choice, row } from "../controls.js";
import { h } from "../dom.js";
import { can, change, closeSheet, openSheet, state } from "../store.js";
import { rankName } from "../words.js";
import { actAndClose } from "./confirm.js";
import { openDealing, rankKeys } from "./dealing.js";

const PARTS = /** @type {Part[]} */ (["target", "hand"]);

/** @param {View} view @param {Part} part */
const cardsOf = (view, part) => (part === "target" ? view.target_cards : view.hand);

function warning() {
  const { over, round_id, phase } = state.view;
  if (over) return h("p.warning", "This round is over. Changing its cards opens it again, and takes back its points.");
  return round_id && phase !== "mending" && h("p.warning", "Changing a card starts this round again, with its clock.");
}

function reverse() {
  const ranks = state.view.target_cards.map(({ rank }) => rank ?? "?").reverse();
  const label = ["Reverse the target ", h("small", `to ${ranks.join(" ")}`)];
  return can("reverse") && button(label, () => actAndClose("reverse"), { key: "reverse", icon: "reverse" });
}

/** All that can be wrong with a deal. */
export function openCards() {
  const { round_id } = state.view;
  const cards = (/** @type {Part} */ part) => {
    const card = (/** @type {Card} */ { rank }, /** @type {number} */ place) =>
      button(rank ?? "?", () => pickCard(part, place), {
        look: "held",
        "aria-label": `Change ${part} card ${place + 1}: ${rank ? rankName(rank) : "unsure"}`,
      });
    const add = button("+", () => pickCard(part), { "aria-label": "Add a card" });
    return h("div", h("h3.label", part), h("div.dealt-cards", cardsOf(state.view, part).map(card), add));
  };
  const body = () => [
    warning(),
    reverse(),
    h("p.aside", "Tap a card that is wrong, or + to add one."),
    PARTS.map(cards),
    can("deal") && button("Use another deal", openDealing, { icon: "cards" }),
  ];
  openSheet({ title: "The cards", body, stillWanted: (view) => view.round_id === round_id });
}

/** With no place, the card is a new one.
 * @param {Part} part @param {number} [place] */
export function pickCard(part, place) {
  if (place === undefined) return addCard(part);
  const card = cardsOf(state.view, part)[place];
  const { round_id } = state.view;
  // The cards may be read again while the sheet is open, so the card is found afresh.
  const placeIn = (/** @type {View} */ view) =>
    card.id === null ? place : cardsOf(view, part).findIndex(({ id }) => id === card.id);
  const where = () => ({ part, place: placeIn(state.view) + 1 });
  const body = () => [
    warning(),
    rankKeys(
      (rank) => (rank === card.rank ? closeSheet() : actAndClose("change_card", { ...where(), rank })),
      (rank) => ({ "aria-pressed": card.rank && rank === card.rank }),
    ),
    row(
      button("Remove this card", () => actAndClose("remove_card", where()), { icon: "close" }),
      part === "target" && reverse(),
    ),
  ];
  const stillWanted = (/** @type {View} */ view) => view.round_id === round_id && placeIn(view) >= 0;
  openSheet({ title: `${part === "hand" ? "Hand" : "Target"} card ${place + 1}`, body, stillWanted });
}

/** @param {Part} part */
function addCard(part) {
  const ranks = cardsOf(state.view, part).map(({ rank }) => rank ?? "?");
  const { round_id } = state.view;
  const where = { part, place: ranks.length + 1 };
  /** @type {[number, string][]} */
  const places = [...ranks, null].map((_, n) => [n + 1, [...ranks.slice(0, n), "+", ...ranks.slice(n)].join(" ")]);
  const body = () => [
    warning(),
    part === "target" &&
      ranks.length > 0 &&
      choice("Where it goes", places, where.place, (place) => change(where, { place })),
    rankKeys((rank) => actAndClose("add_card", { ...where, rank })),
  ];
  openSheet({ title: "Add a card", body, stillWanted: (view) => view.round_id === round_id });
}
