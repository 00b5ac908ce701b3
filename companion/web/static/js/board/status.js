// What the game is waiting for. It is on the board, and on any sheet when it cannot wait.

import { button, offer } from "../controls.js";
import { countdown } from "../deadline.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { state } from "../store.js";

const [LONG, BESIDE_A_COUNTDOWN] = [62, 52]; // characters

export function waitingFor() {
  if (state.link === "full") return state.refusal;
  if (state.link === "lost") return "The companion has stopped, or is out of reach. Trying again…";
  return state.view?.waiting_for ?? "Finding the table…";
}

export const isUrgent = () =>
  state.link !== "open" || Boolean(state.view.deadline && state.view.round_id && !state.view.over);

export function status() {
  const [words, { deadline }] = [waitingFor(), state.view];
  return h(
    "div.status",
    { class: [state.link !== "open" && "lost", deadline?.warned && deadline.kind !== "deal" && "warned"] },
    h("p.waiting", { role: "status", class: words.length > (deadline ? BESIDE_A_COUNTDOWN : LONG) && "long" }, words),
    countdown(state.view),
  );
}

/** @param {string} sentence @param {...Child} answers */
const asking = (sentence, ...answers) =>
  h("div.asking", { key: sentence, role: "alert" }, h("p", sentence), h("div.row", answers));

/** A change that waits for someone else's word. */
export function proposal() {
  const { proposal } = state.view;
  if (!proposal || proposal.player === null) return null;
  if (state.me && proposal.player === state.me) return asking(proposal.message, offer("Never mind", "reject"));
  return asking(proposal.message, offer("No", "reject"), offer("Yes", "approve", { look: "gold" }));
}

/** @param {string} text */
export const request = (text) => act("ask", { text, player: state.me || undefined });

/** The companion's own question, when it is not sure what was asked of it.
 * @param {(text: string) => unknown} answer */
export function question(answer = request) {
  const { question } = state.view;
  /** @param {string} text @param {string} [look] */
  const reply = (text, look) => button(text, () => answer(text), { look });
  return question && asking(question, reply("No"), reply("Yes", "gold"));
}
