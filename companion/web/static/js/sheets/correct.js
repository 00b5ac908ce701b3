// Corrections, and a whole deal tapped in.

import { button, choice, field, form, row } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { can, change, closeSheet, openSheet, state } from "../store.js";
import { RANKS, rankName } from "../words.js";
import { dealOf } from "../working/drafts.js";
import { actAndClose } from "./confirm.js";

export const REOPENS = "This round is over. Changing its cards opens it again, and takes back any points for it.";

/** What has been entered outlasts the sheet, until a round is dealt. */
const entered = { deal: "", ranks: /** @type {string[]} */ ([]), target: "", hand: "" };

/** @param {View} view @param {Part} part */
const cardsOf = (view, part) => (part === "target" ? view.target_cards : view.hand);
const warning = () => state.view.over && h("p.warning", REOPENS);

/** @param {(rank: string) => void} choose @param {(rank: string) => Attributes} [options] */
function rankKeys(choose, options) {
  const keys = RANKS.map((rank) =>
    button(rank, () => choose(rank), { look: "held", "aria-label": rankName(rank), ...options?.(rank) }),
  );
  return h("div.ranks", keys);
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
      part === "target" &&
        can("reverse") &&
        button("Reverse the target", () => actAndClose("reverse"), { icon: "undo" }),
    ),
  ];
  const stillWanted = (/** @type {View} */ view) => view.round_id === round_id && placeIn(view) >= 0;
  openSheet({ title: `Card ${place + 1} of the ${part} is…`, body, stillWanted });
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
  openSheet({ title: `Add a card to the ${part}`, body, stillWanted: (view) => view.round_id === round_id });
}

export function tapInDeal() {
  const tiles = state.view.rule_set.piece === "tile";
  const dealIn = (/** @type {View} */ view) => JSON.stringify([view.rule_set, view.round_id && dealOf(view)]);
  if (entered.deal !== dealIn(state.view))
    change(entered, { deal: dealIn(state.view), ranks: [], target: "", hand: "" });
  const open = () => state.view.round_id && !state.view.over && state.view.phase !== "mending";
  openSheet({
    title: tiles ? "Type a round" : "Tap the cards in",
    body: () => [
      open() && h("p.warning", "This takes the place of the round being played."),
      !tiles && tapped(),
      typed(tiles),
    ],
    stillWanted: (view) => dealIn(view) === entered.deal,
  });
}

function tapped() {
  const { target_size, hand_size } = state.view.rule_set;
  const { ranks } = entered;
  const full = ranks.length === target_size + hand_size;
  /** @param {string} label @param {number} from @param {number} length */
  const slots = (label, from, length) => {
    const slot = (/** @type {number} */ n) =>
      h("li", { class: n < ranks.length ? "filled" : n === ranks.length && "next" }, ranks[n]);
    const all = Array.from({ length }, (_, n) => slot(from + n));
    return h("div", { "--count": length }, h("h3.label", label), h("ol.slots", all));
  };
  const start = () =>
    actAndClose("deal", { target: ranks.slice(0, target_size).join(" "), hand: ranks.slice(target_size) });
  const back = () => change(entered, { ranks: ranks.slice(0, -1) });
  return [
    h("div.entered", { "aria-live": "polite" }, slots("Target", 0, target_size), slots("Hand", target_size, hand_size)),
    rankKeys(
      (rank) => change(entered, { ranks: [...ranks, rank] }),
      () => ({ off: full, repeats: true }),
    ),
    h(
      "div.pair",
      button("Take back", back, { icon: "undo", off: !ranks.length, repeats: true }),
      button("Start the round", start, { look: "gold", off: !full }),
    ),
  ];
}

/** @param {boolean} tiles */
function typed(tiles) {
  const { target_size, hand_size } = state.view.rule_set;
  /** @param {string} label @param {Part} name @param {Attributes} attributes */
  const box = (label, name, attributes) =>
    field(label, {
      name,
      required: true,
      value: entered[name],
      oninput: ({ target }) => change(entered, { [name]: target.value }),
      ...attributes,
    });
  const example = (tiles ? "75 50 2 3 8 7" : "J J 6 8 Q 10 10").split(" ").slice(0, hand_size).join(" ");
  return form(
    () => act("deal", { target: entered.target, hand: entered.hand }),
    h(
      "div.inline",
      box(tiles ? "Target" : "Or type it", "target", {
        class: "short",
        placeholder: "967".slice(0, target_size || 3),
        maxlength: 40,
      }),
      box(tiles ? "Tiles" : "from the hand", "hand", { placeholder: example, maxlength: 200 }),
      button("Deal", null, { type: "submit" }),
    ),
  );
}
