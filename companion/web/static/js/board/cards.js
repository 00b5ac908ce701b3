// The target and the hand. A tap on a card corrects it or, on a player's own device, starts a sum with it.

import { h } from "../dom.js";
import { pickCard } from "../sheets/correct.js";
import { can, state } from "../store.js";
import { digitOf, rankName, SUITS, valuesOf } from "../words.js";
import { openWorking } from "../working/drafts.js";
import { numbersOf, tapNumber } from "../working/editing.js";

const PART_NAMES = { target: "Target", hand: "Hand" };

/** @param {View} view */
export function cardsRow(view) {
  const { piece, target_size, hand_size } = view.rule_set;
  if (piece === "tile") return h("div.cards.tiles", tiles(view));
  return h("div.cards", part("target", view.target_cards, target_size), part("hand", view.hand, hand_size));
}

/** For each place in the hand that the answer has used so far, the step that used it.
 * @param {Pick<Demonstration, "steps" | "step" | "card">} shown @returns {Map<number | undefined, number>} */
export function usedCards({ steps, step, card }) {
  if (!steps.length) return new Map([[card, 0]]);
  return new Map(steps.slice(0, step + 1).flatMap(({ from }, n) => from.map(({ card }) => [card, n])));
}

/** The answer, while it is being gone through.
 * @param {View} view */
export const demonstrated = ({ demonstration }) => (demonstration && demonstration.step >= 0 ? demonstration : null);

/** Until an answer is gone through, the cards show the working that was last judged good.
 * @param {View} view */
function judged({ over, check, verdict }) {
  const { accepted, steps } = check ?? verdict ?? {};
  return over && accepted && steps?.length ? { steps, step: steps.length, card: -1 } : null;
}

/** @param {number} place @returns {(() => void) | null} */
function startingASum(place) {
  const { me, view } = state;
  if (!me || !view.round_id || view.over || view.paused || view.phase === "mending") return null;
  return () => {
    openWorking(me);
    const [number, other] = numbersOf(me)[place];
    if (!other) tapNumber(me, number); // an ace has two values to choose from
  };
}

/** @param {number} place @returns {{look?: string, badge?: Child, said?: string}} */
function lighting(place) {
  const shown = demonstrated(state.view) ?? judged(state.view);
  if (!shown) return {};
  const step = usedCards(shown).get(place);
  if (step === undefined) return { look: "idle" };
  return {
    look: step === shown.step || shown.step === shown.steps.length ? "lit" : "used",
    badge: h("span.badge", step + 1),
    said: `, used in step ${step + 1}`,
  };
}

/** @param {Part} name @param {Card[]} cards @param {number} size */
function part(name, cards, size) {
  const places = Array.from({ length: Math.max(size, cards.length) }, (_, place) =>
    cards[place] ? playingCard(name, cards[place], place) : gap(name, place),
  );
  return h("div.part", { key: name, class: name, role: "group", "aria-label": `${PART_NAMES[name]} cards` }, places);
}

/** @param {Part} name @param {Card} card @param {number} place */
function playingCard(name, { rank, suit }, place) {
  const { look, badge, said = "" } = name === "hand" ? lighting(place) : {};
  const worth = !rank ? "unsure" : name === "target" ? digitOf(rank, place) : valuesOf(rank).join(" or ");
  const attributes = {
    key: place,
    class: [look, rank ? (suit === "H" || suit === "D") && "red" : "unsure"],
    "aria-label": `${PART_NAMES[name]} card ${place + 1}: ${rank ? `${rankName(rank)}, worth ${worth}` : worth}${said}`,
    onclick: (name === "hand" && startingASum(place)) || (() => can("change_card") && pickCard(name, place)),
  };
  const face = [h("span.suit", rank && suit && SUITS[suit]), h("span.rank", rank ?? "?")];
  return h("button.card", attributes, face, h("span.worth", worth), badge);
}

/** @param {Part} name @param {number} place */
function gap(name, place) {
  const attributes = { key: `gap ${place}`, "aria-label": `Add ${name} card ${place + 1}`, disabled: !can("add_card") };
  return h("button.card.gap", { ...attributes, onclick: () => pickCard(name) }, "+");
}

/** @param {View} view */
function tiles({ hand, rule_set }) {
  const all = Array.from({ length: rule_set.hand_size }, (_, place) => {
    const { look, badge } = lighting(place);
    return hand[place] ? h("li.tile", { class: look }, hand[place].rank, badge) : h("li.tile.blank", "?");
  });
  return h("ul.part", { "aria-label": "Tiles" }, all);
}
