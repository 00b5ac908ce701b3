// The target and the hand. A tap on a card corrects it, and a tap on a gap adds one.

import { h } from "../dom.js";
import { pickCard } from "../sheets/correct.js";
import { can, state } from "../store.js";
import { digitOf, rankName, SUITS, valuesOf } from "../words.js";

const PART_NAMES = { target: "Target", hand: "Hand" };

export function cardsRow(view) {
  if (view.rule_set.piece === "tile") return h("div.cards.tiles", tiles(view));
  const { target_size, hand_size } = view.rule_set;
  return h("div.cards", part("target", view.target_cards, target_size), part("hand", view.hand, hand_size));
}

/** For each place in the hand that the answer has used so far, the step that used it. */
export function usedCards({ demonstration }) {
  if (!demonstration || demonstration.step < 0) return new Map();
  if (!demonstration.steps.length) return new Map([[demonstration.card, 0]]);
  const soFar = demonstration.steps.slice(0, demonstration.step + 1);
  return new Map(soFar.flatMap((step, n) => step.from.filter((from) => "card" in from).map(({ card }) => [card, n])));
}

export const demonstrating = (view) => view.demonstration?.step >= 0 && state.showing === "answer";

function lighting(place) {
  const { view } = state;
  if (!demonstrating(view)) return {};
  const step = usedCards(view).get(place);
  const look = step === undefined ? "idle" : step === view.demonstration.step ? "lit" : "used";
  return {
    look,
    badge: step !== undefined && h("span.badge", step + 1),
    said: step >= 0 ? `, used in step ${step + 1}` : "",
  };
}

function part(name, cards, size) {
  const gaps = Array.from({ length: Math.max(size - cards.length, 0) }, (_, n) => gap(name, cards.length + n));
  const attributes = { key: name, class: name, role: "group", "aria-label": `${PART_NAMES[name]} cards` };
  return h(
    "div.part",
    attributes,
    cards.map((card, place) => playingCard(name, card, place)),
    gaps,
  );
}

function playingCard(name, { rank, suit }, place) {
  const { look, badge, said = "" } = name === "hand" ? lighting(place) : {};
  const worth = !rank ? "unsure" : name === "target" ? digitOf(rank, place) : valuesOf(rank).join(" or ");
  const attributes = {
    key: place,
    class: [look, rank ? ["H", "D"].includes(suit) && "red" : "unsure"],
    "aria-label": `${PART_NAMES[name]} card ${place + 1}: ${rank ? `${rankName(rank)}, worth ${worth}` : worth}${said}`,
    onclick: () => can("change_card") && pickCard(name, place),
  };
  const face = [h("span.suit", (rank && SUITS[suit]) || ""), h("span.rank", rank ?? "?")];
  return h("button.card", attributes, face, h("span.worth", worth), badge);
}

function gap(name, place) {
  const attributes = { key: `gap ${place}`, "aria-label": `Add ${name} card ${place + 1}`, disabled: !can("add_card") };
  return h("button.card.gap", { ...attributes, onclick: () => pickCard(name) }, "+");
}

function tiles({ hand, rule_set }) {
  const tile = ({ rank }, place) => {
    const { look, badge } = lighting(place);
    return h("li.tile", { class: look }, rank, badge);
  };
  const blanks = Array.from({ length: rule_set.hand_size }, () => h("li.tile.blank", "?"));
  return h("ul.part", { "aria-label": "Tiles" }, hand.length ? hand.map(tile) : blanks);
}
