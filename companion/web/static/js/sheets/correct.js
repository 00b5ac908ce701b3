// Corrections, and a whole deal tapped in.

import { button, choice, field, form, row } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { can, closeSheet, openSheet, state, update } from "../store.js";
import { rankName, RANKS } from "../words.js";

const cardsOf = (view, part) => (part === "target" ? view.target_cards : view.hand);

function rankKeys(choose, present, off) {
  const key = (rank) =>
    button(rank, () => choose(rank), {
      look: "held",
      off,
      "aria-label": rankName(rank),
      "aria-pressed": present ? rank === present : null,
    });
  return h("div.ranks", RANKS.map(key));
}

function once(action, fields) {
  act(action, fields);
  closeSheet();
}

/** With no place, the card is a new one. */
export function pickCard(part, place) {
  if (place === undefined) return addCard(part);
  const card = cardsOf(state.view, part)[place];
  const { round_id } = state.view;
  // The cards may be read again while the sheet is open, so the card is found afresh.
  const placeIn = (view) => (card.id === null ? place : cardsOf(view, part).findIndex(({ id }) => id === card.id));
  const where = () => ({ part, place: placeIn(state.view) + 1 });
  const body = () => [
    rankKeys((rank) => (rank === card.rank ? closeSheet() : once("change_card", { ...where(), rank })), card.rank),
    row(
      button("Remove this card", () => once("remove_card", where()), { icon: "close" }),
      part === "target" && can("reverse") && button("Reverse the target", () => once("reverse"), { icon: "undo" }),
    ),
  ];
  const stillWanted = (view) => view.round_id === round_id && placeIn(view) >= 0;
  openSheet({ title: `Card ${place + 1} of the ${part} is…`, body, stillWanted });
}

function addCard(part) {
  const ranks = cardsOf(state.view, part).map(({ rank }) => rank ?? "?");
  let place = ranks.length + 1;
  const places = [...ranks, null].map((_, n) => [n + 1, [...ranks.slice(0, n), "+", ...ranks.slice(n)].join(" ")]);
  const body = () => [
    part === "target" &&
      ranks.length > 0 &&
      choice("Where it goes", places, place, (chosen) => update(void (place = chosen))),
    rankKeys((rank) => once("add_card", { part, rank, place })),
  ];
  openSheet({ title: `Add a card to the ${part}`, body });
}

export function tapInDeal() {
  const { piece, target_size, hand_size } = state.view.rule_set;
  const [tv, size] = [piece === "tile", target_size + hand_size];
  const dealOf = (view) =>
    JSON.stringify([view.round_id, view.round_id && [view.target, view.hand.map(({ rank }) => rank)]]);
  const before = dealOf(state.view);
  const ranks = [];
  const slot = (n) => h("li", { class: n < ranks.length ? "filled" : n === ranks.length && "next" }, ranks[n] ?? "");
  const slots = (label, from, count) =>
    h(
      "div",
      { "--count": count },
      h("h3.label", label),
      h(
        "ol.slots",
        Array.from({ length: count }, (_, n) => slot(from + n)),
      ),
    );
  const start = () => once("deal", { target: ranks.slice(0, target_size).join(" "), hand: ranks.slice(target_size) });
  const tapped = () => [
    h("div.dealt", { "aria-live": "polite" }, slots("Target", 0, target_size), slots("Hand", target_size, hand_size)),
    rankKeys((rank) => update(void ranks.push(rank)), null, ranks.length === size),
    row(
      button("Take back", () => update(void ranks.pop()), { icon: "undo", off: !ranks.length }),
      button("Start the round", start, { look: "gold", off: ranks.length < size }),
    ),
  ];
  const typed = () =>
    form(
      ({ target, hand }) => act("deal", { target: target.value, hand: hand.value }),
      h(
        "div.inline",
        field(tv ? "Target" : "Or type it", {
          name: "target",
          class: "short",
          placeholder: "967",
          required: true,
          maxlength: 40,
        }),
        field(tv ? "Tiles" : "from the hand", {
          name: "hand",
          placeholder: tv ? "75 50 2 3 8 7" : "J J 6 8 Q 10 10",
          required: true,
          maxlength: 200,
        }),
        button("Deal", null, { type: "submit" }),
      ),
    );
  openSheet({
    title: tv ? "Type a round" : "Tap the cards in",
    body: () => [!tv && tapped(), typed()],
    stillWanted: (view) => dealOf(view) === before,
  });
}
