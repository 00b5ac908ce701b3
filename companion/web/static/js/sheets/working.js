// A player's working: tapped in, with only the legal moves on offer, or typed.

import { button, field, form, row, stepLine } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { move, numbersOf, takesTwo, written } from "../moves.js";
import { can, openSheet, state, update } from "../store.js";
import { minutes, nearness, rankName } from "../words.js";

const OPERATIONS = [
  ["+", "+", "plus"],
  ["-", "−", "minus"],
  ["*", "×", "times"],
  ["/", "÷", "divided by"],
  ["square", ["x", h("sup", "2")], "squared"],
  ["sqrt", "√", "square root"],
  ["!", "x!", "factorial"],
  ["^", ["x", h("sup", "y")], "to the power of"],
  ["root", [h("sup", "y"), "√x"], "root"],
];

// It outlasts the sheet, so that what was worked out against the clock is there when the player is asked for it.
let draft = {};

const dealOf = (view) => JSON.stringify([view.run, view.round_id, view.hand.map(({ rank }) => rank)]);
const momentOf = (view) =>
  JSON.stringify([dealOf(view), view.verdict, view.over, view.phase === "declaring", view.hearing?.player]);

/** Someone else's call and its verdict do not take away a player's scrap paper. */
function carriesOn(before, now) {
  const wasHeard = before.hearing && (!state.me || before.hearing.player === state.me);
  const ruled = draft.sent && now.verdict?.working === draft.sent;
  return !ruled && dealOf(now) === dealOf(before) && now.over === before.over && now.phase !== "declaring" && !wasHeard;
}

export function buildWorking() {
  const { view } = state;
  const player = state.me || view.hearing?.player || null;
  const anothers = !state.me && draft.player && player !== draft.player;
  if (draft.deal !== dealOf(view) || anothers) draft = { deal: dealOf(view), steps: [], typed: "" };
  Object.assign(draft, { player, sent: null });
  let last = view;
  const stillWanted = (now) => {
    const before = last;
    last = now;
    return momentOf(now) === momentOf(before) || carriesOn(before, now);
  };
  openSheet({ title: view.hearing?.player ? `${view.hearing.player}’s working` : "Your working", body, stillWanted });
  edit({});
}

function edit(changes) {
  Object.assign(draft, changes);
  const { hearing } = state.view;
  const beingHeard = hearing && (!state.me || hearing.player === state.me);
  if (beingHeard && Date.now() - (draft.busyAt ?? 0) > 1000) {
    draft.busyAt = Date.now();
    act("busy");
  }
  update();
}

function body() {
  const { view } = state;
  const goal = view.hearing?.number ?? view.target;
  const numbers = numbersOf(
    view.hand.map(({ rank }) => rank),
    draft.steps,
  );
  const clock = view.phase === "thinking" && view.clock.left !== null && h("span", minutes(view.clock.left), " left");
  return [
    h("p.goal", h("span", "Make ", h("b", goal)), clock),
    h(
      "ol.steps.own",
      { "aria-live": "polite" },
      draft.steps.map((step, n) => h("li", h("span.badge", n + 1), stepLine(step))),
      h("li.prompt", prompt(goal)),
    ),
    h("div.numbers", { role: "group", "aria-label": "Numbers" }, numbers.map(numberKey)),
    h("div.operations", { role: "group", "aria-label": "Operations" }, operationKeys(view, numbers)),
    form(send, typing(), whose(view), sending(view)),
    draft.sent && h("p.aside", { role: "status" }, view.captions.at(-1) !== draft.caption && view.captions.at(-1)),
  ];
}

function prompt(goal) {
  const { first, op, steps } = draft;
  if (op) return `${first.value} ${OPERATIONS.find(([name]) => name === op)[2]}… now a number.`;
  if (first && first.slot === `step ${steps.length - 1}`)
    return `${first.value} is ${nearness(first.value, BigInt(goal))}.`;
  return first ? `${first.value}… now an operation.` : "Tap a number.";
}

const stepFor = (op, ...numbers) => move(op, numbers, state.view.rule_set.strict_powers);

function take(step) {
  edit({ steps: [...draft.steps, step], first: { slot: `step ${draft.steps.length}`, value: step.result }, op: null });
}

function numberKey(number) {
  const { slot, rank, value, used } = number;
  if (used && !rank) return null;
  const chosen = draft.first?.slot === slot && draft.first.value === value;
  const step = draft.op && stepFor(draft.op, draft.first, number);
  const tap = () => (step ? take(step) : edit({ first: chosen ? null : number, op: null }));
  const letter = rank && rank !== String(value);
  return button([String(value), letter && h("small", rank)], tap, {
    key: `${slot} ${value}`,
    look: rank ? "held" : "made",
    off: used || (draft.op && !step && !chosen),
    "aria-pressed": chosen,
    "aria-label": letter ? `${value}, the ${rankName(rank)}` : String(value),
  });
}

function operationKeys({ rule_set }, numbers) {
  const { first } = draft;
  return OPERATIONS.filter(([op]) => rule_set.operations.includes(op)).map(([op, sign, name]) => {
    const step = first && (takesTwo(op) ? numbers.some((second) => stepFor(op, first, second)) : stepFor(op, first));
    const tap = () => (takesTwo(op) ? edit({ op: draft.op === op ? null : op }) : take(step));
    return button(sign, tap, { key: op, off: !step, "aria-label": name, "aria-pressed": draft.op === op });
  });
}

function typing() {
  const oninput = ({ target }) => edit({ typed: target.value });
  return field("Or type it", {
    name: "working",
    maxlength: 2000,
    placeholder: "6 x 5 = 30, + 8 = 38",
    value: draft.typed,
    oninput,
  });
}

function whose({ players, hearing, over }) {
  if (state.me || hearing?.player || over || players.length < 2) return null;
  const option = (name) =>
    button(name, () => edit({ player: name }), {
      "aria-pressed": draft.player === name,
      icon: draft.player === name && "tick",
    });
  return h("fieldset.choice", h("legend", "Whose is it?"), h("div.row", players.map(option)));
}

/** A card by itself is a working too. */
function text() {
  return draft.typed.trim() || written(draft.steps) || String(draft.first?.value ?? "");
}

function ready({ players, hearing, over }) {
  const named = draft.player || hearing?.player || over || players.length < 2;
  return can("working") && text() && named;
}

function sending(view) {
  const back = () => edit(draft.op ? { op: null } : { steps: draft.steps.slice(0, -1), first: null });
  const label = !can("working")
    ? "Kept until you are asked"
    : view.phase === "thinking"
      ? "Call and judge it"
      : "Judge it";
  return row(
    button("Take back", back, { icon: "undo", off: !draft.op && !draft.steps.length }),
    button(label, null, { type: "submit", look: "gold", off: !ready(view), key: "send" }),
  );
}

function send() {
  const { view } = state;
  if (!ready(view)) return;
  act("working", { text: text(), player: state.me || view.hearing?.player || draft.player });
  edit({ sent: text(), caption: view.captions.at(-1) });
}
