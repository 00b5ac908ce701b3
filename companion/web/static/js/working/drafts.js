// Each player's working for this deal, which outlasts a reload and a restart, and whose is on this screen.

/** @import {Move, Operand} from "./moves.js" */

import { may, onlyPlayer, recalled, remember, state, update } from "../store.js";

/**
 * @typedef {object} Draft
 * @property {Move[]} moves the list of steps
 * @property {Operand | null} first the number picked for the next step; with none, it goes on from the last result
 * @property {Op | null} op
 * @property {Move | null} asked the step whose total the player is giving, as far as it has been entered
 * @property {string} typed a line that has not been added yet
 * @property {string} trouble why the last tap or line, or the working, was not taken
 * @property {string | null} kept the working that the referee has said that it keeps
 * @property {number} slip the step that the judge has found wrong, or -1
 * @property {boolean} spoken the steps are those that the companion heard
 */

/** @type {Draft} */
export const BLANK = {
  moves: [],
  first: null,
  op: null,
  asked: null,
  typed: "",
  trouble: "",
  kept: null,
  slip: -1,
  spoken: false,
};
const STORED = "drafts 2"; // the number is the format's version

/** @type {{deal: string, drafts: [id: string, draft: Draft][]}} */
const stored = JSON.parse(recalled(STORED) ?? '{"deal": "", "drafts": []}');
const drafts = new Map(stored.drafts);

/** @type {{player: string, deal: string, over: boolean} | null} */
let opened = null;

/** @param {View} view */
export const dealOf = ({ round_id, target, hand }) => JSON.stringify([round_id, target, hand.map(({ rank }) => rank)]);

/** A name may be corrected in the middle of a working.
 * @param {string} player */
const idOf = (player) => state.view.roster.find(({ name }) => name === player)?.id ?? "";

/** @param {string} player */
export const draftOf = (player) => (stored.deal === dealOf(state.view) && drafts.get(idOf(player))) || BLANK;

/** @param {string} player @param {Partial<Draft>} changes */
export function edit(player, changes) {
  if (stored.deal !== dealOf(state.view)) drafts.clear();
  stored.deal = dealOf(state.view);
  drafts.set(idOf(player), { ...draftOf(player), ...changes });
  remember(STORED, JSON.stringify({ deal: stored.deal, drafts: [...drafts] }));
  update();
}

/** @param {string} player "" at a table with no names */
export function openWorking(player) {
  opened = { player, deal: dealOf(state.view), over: state.view.over };
  update({ sheet: null });
}

/** @param {string} [player] only if it is theirs */
export function closeWorking(player = opened?.player) {
  if (player === opened?.player) opened = null;
  update();
}

/** The working that the game itself puts on this screen: that of the player who is heard or, with no calls to make, of
 * the screen's only player. */
export function dueWorking() {
  const { hearing, phase, rule_set } = state.view;
  const calls = rule_set.calls_stop_the_clock;
  const player = hearing ? state.me || hearing.player : phase === "thinking" && !calls ? onlyPlayer() : null;
  return player !== null && may(player, "working") && (!hearing || hearing.player === player) ? player : null;
}

/** The player whose working is on this screen, or null. */
export function worker() {
  const { view } = state;
  if (!view?.target || view.paused || view.phase === "mending" || state.link !== "open") return null;
  const stands = opened?.deal === dealOf(view) && opened.over === view.over;
  const player = stands && (!opened?.player || view.players.includes(opened.player)) ? opened?.player : null;
  return dueWorking() ?? player ?? null;
}
