// The list of steps, and a line that says what to do next.

import { button, stepLine } from "../controls.js";
import { h } from "../dom.js";
import { may, state } from "../store.js";
import { nearness, OPERATIONS } from "../words.js";
import { closeWorking, draftOf, dueWorking } from "./drafts.js";
import { finished, handedIn, reachOf, startOf } from "./editing.js";

/** @param {string} player */
export function paper(player) {
  const { moves, slip, asked, trouble } = draftOf(player);
  const steps = moves.map((step, n) =>
    h("li", h("span.badge", { "aria-hidden": true }, n + 1), n === slip ? h("mark", stepLine(step)) : stepLine(step)),
  );
  const title = player && !state.me ? [h("bdi", player), "’s working"] : "Your working";
  return h(
    "section.paper",
    { "aria-label": "The working" },
    h("h2.label", title, " for ", goalOf(player)),
    dueWorking() === null && button("Put away", () => closeWorking(), { look: "plain" }),
    h(
      "div.lines",
      { tabindex: 0, role: "log", "aria-label": "The steps" },
      h(
        "div",
        h("ol.steps.own", steps),
        asked && h("p.asked", stepLine({ ...asked, result: asked.result || "?" })),
        h("p.prompt", { class: (trouble || slip >= 0) && "trouble" }, trouble || prompt(player)),
      ),
    ),
  );
}

/** @param {string} player */
function goalOf(player) {
  const { hearing, target } = state.view;
  return (hearing?.player === player ? hearing.number : target) ?? 0;
}

/** @param {string} player */
function prompt(player) {
  const draft = draftOf(player);
  const { first, op, asked, slip, moves } = draft;
  const { piece } = state.view.rule_set;
  const heard = state.view.working?.values ?? [];
  if (heard.length > 1 && (draft.spoken || !startOf(draft))) return `What I have heard makes ${heard.join(" or ")}.`;
  if (asked) return "What does that make?";
  if (slip >= 0) return `Step ${slip + 1} has a slip. Take it back, and try again.`;
  if (op) return `${startOf(draft)?.value} ${OPERATIONS[op][0]} … now tap another number.`;
  if (first && (moves.length || Number(first.value) !== goalOf(player))) return `${first.value} … now tap a sign.`;
  if (first || moves.length) return progress(player);
  return `Tap a ${piece}, a sign and another ${piece}.`;
}

/** A total that the player gave has not been checked, so it is never said to be on target.
 * @param {string} player */
function progress(player) {
  const { value } = finished(draftOf(player));
  const { target, rule_set, over } = state.view;
  const [goal, [low, high]] = [goalOf(player), reachOf(player) ?? [1, Infinity]];
  const declared = Number(value) === goal ? "is the number declared" : `is not the ${goal} declared`;
  const near = goal === target ? `is ${nearness(value, goal)}` : declared;
  const made = rule_set.ask_totals ? `You make it ${value}.` : `${value} ${near}.`;
  if (handedIn(player)) return `${made} It is handed in.`;
  if (!may(player, "working")) return `${made} Keep it until your turn.`;
  if (Number(value) < low || Number(value) > high) return `${made} Keep going.`;
  return `${made} ${Number(value) === goal || over || high < Infinity ? "Hand it in." : "Go on, or hand it in."}`;
}
