// The ways to deal with no camera. The one that was last used here is the board's main button.

import { button, entry, field, form } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { choosePhoto, takePhoto } from "../photo.js";
import { can, change, openSheet, recalled, remember, state } from "../store.js";
import { RANKS, rankName } from "../words.js";
import { dealOf } from "../working/drafts.js";
import { actAndClose, roundIsOpen } from "./confirm.js";

/** @typedef {[label: string, detail: string, icon: string, action: string, deal: () => void]} Way */

/** @type {Record<string, Way>} */
const WAYS = {
  shuffle: ["Deal for me", "No pack is needed", "shuffle", "deal_for_me", () => actAndClose("deal_for_me")],
  photo: ["Photo of the deal", "Lay out real cards, and take a picture", "camera", "deal", takePhoto],
  tap: ["Tap the cards in", "Lay out real cards, and say what they are", "cards", "deal", tapInDeal],
  saved: ["A saved photo", "Choose a picture that you have", "history", "deal", choosePhoto],
};

/** What has been entered outlasts the sheet, until a round is dealt. */
const entered = { deal: "", ranks: /** @type {string[]} */ ([]), target: "", hand: "" };

const warning = () => roundIsOpen() && h("p.warning", "A different deal ends the round that is being played.");

/** @param {string} way */
function dealBy(way) {
  remember("dealing", way);
  WAYS[way][4]();
}

/** A camera that watches the table needs no button.
 * @param {View} view */
export function usualWay({ house, practice, rule_set }) {
  const itself = practice || rule_set.piece === "tile";
  const chosen = itself ? "shuffle" : (recalled("dealing") ?? "");
  const way = Object.hasOwn(WAYS, chosen) ? chosen : null;
  if (house.camera && !itself && way !== "shuffle") return null;
  if (!way) return can("deal") && button("Deal a round", openDealing, { icon: "cards", look: "buzzer" });
  const [label, , icon, action] = WAYS[way];
  const deal = itself ? WAYS[way][4] : () => dealBy(way);
  return can(action) && button(itself ? "Next round" : label, deal, { icon, look: "buzzer" });
}

/** @param {View} view */
export function otherWays({ house, practice, rule_set }) {
  if (!can("deal") || practice) return null;
  if (rule_set.piece === "tile") return button("Type a round", tapInDeal);
  return (
    (house.camera || recalled("dealing") || can("draw") || can("confirm")) && button("Other ways to deal", openDealing)
  );
}

export function openDealing() {
  const { round_id } = state.view;
  const way = (/** @type {[string, Way]} */ [name, [label, detail, icon, action]]) =>
    can(action) && entry(label, detail, () => dealBy(name), { icon });
  const body = () => [warning(), h("div.menu", Object.entries(WAYS).map(way))];
  openSheet({ title: "How will you deal?", body, stillWanted: (view) => view.round_id === round_id });
}

/** @param {(rank: string) => void} choose @param {(rank: string) => Attributes} [options] */
export function rankKeys(choose, options) {
  const keys = RANKS.map((rank) =>
    button(rank, () => choose(rank), { look: "held", "aria-label": rankName(rank), ...options?.(rank) }),
  );
  return h("div.ranks", keys);
}

export function tapInDeal() {
  const tiles = state.view.rule_set.piece === "tile";
  const dealIn = (/** @type {View} */ view) => JSON.stringify([view.rule_set, view.round_id && dealOf(view)]);
  if (entered.deal !== dealIn(state.view))
    change(entered, { deal: dealIn(state.view), ranks: [], target: "", hand: "" });
  openSheet({
    title: tiles ? "Type a round" : "Tap the cards in",
    body: () => [warning(), !tiles && tapped(), typed(tiles)],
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
