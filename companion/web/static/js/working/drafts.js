// Each player's unsent working for this deal. It outlasts the sheet, a reload and a restart, until it is judged.

/** @import {Move, Operand} from "./moves.js" */

import { recalled, remember, state, update } from "../store.js";

/**
 * @typedef {object} Draft
 * @property {Move[]} moves
 * @property {Operand | null} first the number that the next step starts from
 * @property {Op | null} op
 * @property {Move | null} asked the step whose total the player is giving, as far as it has been entered
 * @property {string} typed while there is any, it is the working, and the moves are not
 * @property {string | null} sent
 */

/** @type {Draft} */
const BLANK = { moves: [], first: null, op: null, asked: null, typed: "", sent: null };
const STORED = "drafts 1"; // the number is the format's version

/** @type {{deal: string, drafts: [player: string, draft: Draft][]}} */
const stored = JSON.parse(recalled(STORED) ?? '{"deal": "", "drafts": []}');
const drafts = new Map(stored.drafts);

/** @param {View} view */
export const dealOf = ({ round_id, target, hand }) => JSON.stringify([round_id, target, hand.map(({ rank }) => rank)]);

/** @param {string} player */
export const draftOf = (player) => (stored.deal === dealOf(state.view) && drafts.get(player)) || BLANK;

/** @param {string} player @param {Partial<Draft>} changes */
export function edit(player, changes) {
  if (stored.deal !== dealOf(state.view)) drafts.clear();
  stored.deal = dealOf(state.view);
  drafts.set(player, { ...draftOf(player), ...changes });
  remember(STORED, JSON.stringify({ deal: stored.deal, drafts: [...drafts] }));
  update();
}

/** A verdict's message grows once the round is over, and it is still the same verdict.
 * @param {Verdict | null | undefined} verdict */
export const identity = (verdict) => JSON.stringify(verdict ? { ...verdict, message: null } : null);

/** Clears a working once it has been judged, and a typed step once the referee has taken it.
 * @param {View} view @param {View} before */
export function followDrafts(view, before) {
  for (const kind of /** @type {const} */ (["verdict", "check"])) {
    const player = view[kind]?.player ?? "";
    const judged = view[kind]?.working && identity(view[kind]) !== identity(before[kind]);
    if (judged && draftOf(player).sent) edit(player, BLANK);
  }
  const player = view.hearing?.player ?? "";
  const { sent, typed } = draftOf(player);
  const stepped = view.working && JSON.stringify(view.working) !== JSON.stringify(before.working);
  if (stepped && sent && typed.trimStart().startsWith(sent)) {
    edit(player, { ...BLANK, typed: typed.trimStart().slice(sent.length).trimStart() });
  }
}
