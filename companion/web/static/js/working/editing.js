// All that changes a working. Taps, typed lines and spoken steps add to the same list, and only `handIn` sends it.

/** @import {Move, Operand} from "./moves.js" */
/** @import {Draft} from "./drafts.js" */

import { act, request } from "../link.js";
import { change, may, onlyPlayer, state } from "../store.js";
import { OPERATIONS } from "../words.js";
import { BLANK, closeWorking, dealOf, draftOf, edit, openWorking, worker } from "./drafts.js";
import { firstSlip, move, movesOf, operandsOf, takesTwo, written } from "./moves.js";

const LONGEST_TOTAL = 24; // digits
const PATIENCE = 5000; // milliseconds; after that, a working that got no answer can be handed in again
const BETWEEN_STEPS = { first: null, op: null, asked: null, trouble: "" };

/** @type {Promise<unknown> | null} */
let reading = null;
/** @type {{player: string, text: string, overdue: boolean} | null} the working that the referee has yet to answer */
let awaited = null;

const hand = () => state.view.hand.map(({ rank }) => rank ?? "");

/** @param {string} player */
export const numbersOf = (player) => operandsOf(hand(), draftOf(player).moves);

/** @param {Draft} draft @returns {Operand | null} */
export function startOf({ first, moves }) {
  const last = moves.at(-1);
  return first ?? (last ? { place: last.places[0], value: last.result } : null);
}

/** What would be handed in. A card by itself is a working too.
 * @param {Draft} draft */
export function finished({ moves, first }) {
  const value = moves.at(-1)?.result ?? first?.value ?? "";
  return { text: written(moves) || value, value };
}

/** Whatever is done while a typed line is being read waits for it, so that the steps stay in order.
 * @param {string} player @param {(draft: Draft) => unknown} job */
function inTurn(player, job) {
  const deal = dealOf(state.view);
  const run = () => deal === dealOf(state.view) && job(draftOf(player));
  const done = reading ? reading.then(run) : run();
  if (!(done instanceof Promise)) return;
  reading = done;
  done.finally(() => {
    if (reading === done) reading = null;
  });
}

/** @param {string} player @param {Partial<Draft>} changes */
function byHand(player, changes) {
  if (worker() === player && !state.view.hearing && !state.sheet) openWorking(player); // it stays when time runs out
  edit(player, { spoken: false, trouble: "", ...changes });
}

/** @param {string} player @param {Move} step */
const list = (player, step) => byHand(player, { ...BETWEEN_STEPS, moves: [...draftOf(player).moves, step] });

/** Where the keypad asks for totals it takes the player's word, and leaves any slip to the judge.
 * @param {string} player @param {Op} op @param {Operand[]} operands */
function takeStep(player, op, operands) {
  const step = move(op, operands, state.view.rule_set);
  if (typeof step === "string") byHand(player, { trouble: step });
  else if (state.view.rule_set.ask_totals) byHand(player, { asked: { ...step, result: "" } });
  else list(player, step);
}

/** @param {string} player @param {Draft} draft @param {Operand | undefined} operand */
function pick(player, draft, operand) {
  const start = startOf(draft);
  if (!operand || operand.used || draft.asked) return;
  if (start && draft.op) takeStep(player, draft.op, [start, operand]);
  else byHand(player, { first: operand });
}

/** @param {string} player @param {Operand} tapped */
export function tapNumber(player, tapped) {
  const now = () => numbersOf(player)[tapped.place].find(({ value }) => value === tapped.value);
  inTurn(player, (draft) => pick(player, draft, now()));
}

/** @param {string} player @param {Op} op */
export function tapOperation(player, op) {
  inTurn(player, (draft) => {
    const start = startOf(draft);
    if (!start) byHand(player, { trouble: `Tap a number first, and then ${OPERATIONS[op][0]}` });
    else if (takesTwo(op)) byHand(player, { op });
    else takeStep(player, op, [start]);
  });
}

/** @param {string} player @param {string} digits */
export function enterTotal(player, digits) {
  const { asked } = draftOf(player);
  if (asked) byHand(player, { asked: { ...asked, result: digits.replace(/^0+/, "").slice(0, LONGEST_TOTAL) } });
}

/** @param {string} player */
export function giveTotal(player) {
  const { asked } = draftOf(player);
  if (asked?.result) list(player, asked);
}

/** It takes back the newest thing: a total, a sign, a number that was picked, or else a step.
 * @param {string} player */
export function takeBack(player) {
  inTurn(player, ({ asked, op, first, moves, slip, typed }) => {
    if (asked?.result) enterTotal(player, asked.result.slice(0, -1));
    else if (asked) byHand(player, { asked: null });
    else if (op) byHand(player, { op: null });
    else if (first) byHand(player, { first: null });
    else if (typed) byHand(player, { typed: "" });
    else byHand(player, { moves: moves.slice(0, -1), slip: slip < moves.length - 1 ? slip : -1 });
  });
}

/** The judge reads it, so that the list takes whatever the referee would. A line that it refuses goes back in the box.
 * @param {string} player */
export function addTyped(player) {
  const line = draftOf(player).typed.trim();
  if (!line) return;
  edit(player, { typed: "" });
  inTurn(player, async (draft) => {
    const trouble = await added(player, draft, line);
    if (trouble) edit(player, { trouble, typed: [line, draftOf(player).typed].filter(Boolean).join(", ") });
  });
}

/** @param {string} player @param {Draft} draft @param {string} line @returns {Promise<string | void>} why not */
async function added(player, draft, line) {
  const number = numbersOf(player)
    .flat()
    .find(({ value, used, place }) => value === line && !used && !(draft.op && place === startOf(draft)?.place));
  if (number) return pick(player, draft, number);
  const [deal, begun] = [dealOf(state.view), draft.first && /^[-+−*/×÷^x]/i.test(line) ? `${draft.first.value} ` : ""];
  const verdict = await request("/api/judge", { text: `${written(draft.moves)}\n${begun}${line}`.trim() });
  if (deal !== dealOf(state.view)) return;
  if (!verdict.valid) return verdict.message;
  if (verdict.values?.length > 1 && verdict.distance)
    return `That could make ${verdict.values.join(" or ")}. Type its total too.`;
  const moves = movesOf(hand(), verdict.steps, draft.moves);
  if (written(moves) === written(draft.moves)) return "That is not a new step. Type a sum, such as 6 x 5 = 30.";
  const last = moves.at(-1);
  const asked = last && state.view.rule_set.ask_totals && !line.includes(last.result) ? { ...last, result: "" } : null;
  byHand(player, { ...BETWEEN_STEPS, moves: asked ? moves.slice(0, -1) : moves, asked, slip: -1 });
}

/** The results that this player's working must end on, if it is to meet a claim.
 * @param {string} player @returns {[low: number, high: number] | null} */
export const reachOf = (player) => (Object.hasOwn(state.view.reach, player) ? state.view.reach[player] : null);

/** @param {string} player */
export function handedIn(player) {
  const draft = draftOf(player);
  const { text } = finished(draft);
  if (awaited?.player === player && awaited.text === text && !awaited.overdue) return true;
  return draft.kept === text && state.view.kept.includes(player) && !state.view.over;
}

/** A working that falls short of its claim could only lose the turn, so it is not sent.
 * @param {string} player */
export function mayHandIn(player) {
  const draft = draftOf(player);
  const { value } = finished(draft);
  const [low, high] = reachOf(player) ?? [1, Infinity];
  const sound = draft.slip < 0 && !draft.asked && Number(value) >= low && Number(value) <= high;
  return Boolean(value) && sound && may(player, "working") && !handedIn(player);
}

/** @param {string} player */
export function handIn(player) {
  const { moment } = state.view;
  addTyped(player);
  inTurn(player, (draft) => {
    if (draft.typed || !mayHandIn(player)) return;
    const sent = { player, text: finished(draft).text, overdue: false };
    awaited = sent;
    setTimeout(() => change(sent, { overdue: true }), PATIENCE);
    byHand(player, { op: null });
    act("working", { text: sent.text, player: player || null, moment });
  });
}

/** The referee did not take the working. After a slip that gets a second try, the step is marked.
 * @param {string} trouble @returns {boolean} whether it was one from this screen */
export function onRefusal(trouble) {
  if (awaited === null) return false;
  edit(awaited.player, { trouble, slip: firstSlip(draftOf(awaited.player).moves) });
  awaited = null;
  return true;
}

/** A verdict's message grows once the round is over, and it is still the same verdict.
 * @param {Ruling | null} verdict */
const identity = (verdict) => JSON.stringify(verdict && { ...verdict, message: null });

/** Puts a working away once it has been judged, declared or, on a screen that rivals share, handed in.
 * @param {View} view @param {View} before */
export function followWorkings(view, before) {
  for (const kind of /** @type {const} */ (["verdict", "check"])) {
    const verdict = view[kind];
    if (!verdict || identity(verdict) === identity(before[kind])) continue;
    const player = verdict.player ?? "";
    closeWorking(player);
    if (verdict.working) edit(player, verdict.accepted ? BLANK : { slip: firstSlip(draftOf(player).moves) });
    if (player === awaited?.player) awaited = null;
  }
  for (const { player } of view.declarations.slice(before.declarations.length)) closeWorking(player);
  if (onlyPlayer() === null && view.hearing?.player !== before.hearing?.player) closeWorking();
  if (view.working && JSON.stringify(view.working) !== JSON.stringify(before.working)) listSpoken(view.working);
}

/** @param {string} player */
export function onKept(player) {
  if (player !== awaited?.player) return;
  edit(player, { kept: awaited.text });
  awaited = null;
  if (onlyPlayer() === null) closeWorking(player);
}

/** Steps that were said aloud join the list, unless the player has been making it by hand, or an ace's value is open.
 * @param {Working} working */
function listSpoken({ steps, values }) {
  const player = worker();
  if (player === null || player !== state.view.hearing?.player || values.length > 1) return;
  inTurn(player, async ({ moves, spoken }) => {
    const deal = dealOf(state.view);
    const verdict = (spoken || !moves.length) && (await request("/api/judge", { text: steps.join("\n") }));
    if (verdict?.valid && deal === dealOf(state.view))
      edit(player, { ...BETWEEN_STEPS, moves: movesOf(hand(), verdict.steps, moves), spoken: true });
  });
}
