// A box for any question or request, with the companion's reply under it.

import { question, request } from "../board/status.js";
import { button, field, form, row } from "../controls.js";
import { h } from "../dom.js";
import { can, change, closeSheet, openSheet, state } from "../store.js";
import { openWorking } from "../working/drafts.js";

// By the action that each needs. They are set phrases, so they are answered with no model.
const USUAL = {
  repeat: "Say that again",
  time_left: "How long is left?",
  scores: "What are the scores?",
  shortest: "Show the shortest answer",
  last_answer: "What was the last answer?",
};

export function openAsk() {
  const talk = { typed: "", asked: "", reply: /** @type {string[]} */ ([]) };
  /** @param {string} asked */
  const send = (asked) => {
    request(asked);
    change(talk, { asked, typed: "", reply: [] });
  };
  const submit = () => talk.typed.trim() && send(talk.typed);
  const body = () => {
    const box = field("Your question or request", {
      placeholder: "Can I use a card twice?",
      ...{ maxlength: 2000, enterkeyhint: "send", autofocus: true, value: talk.typed },
      oninput: ({ target }) => change(talk, { typed: target.value }),
    });
    const reply = talk.reply.filter((line) => line !== state.view.question);
    const usual = Object.entries(USUAL).filter(([action]) => can(action));
    return [
      form(submit, h("div.inline", box, button("Ask", null, { type: "submit", look: "gold" }))),
      h("div.reply", { role: "log" }, talk.asked && [h("q", talk.asked), h("p", reply.join(" ")), question(send)]),
      row(
        usual.map(([, label]) => button(label, () => send(label))),
        state.view.over && can("working") && button("Check a working", () => openWorking(state.me ?? "")),
      ),
    ];
  };
  let shown = state.view.demonstration?.steps;
  /** A reply that has no words, or is shown on the cards, needs the board.
   * @param {Json} event */
  const onEvent = (event) => {
    const [before, steps] = [shown, state.view.demonstration?.steps];
    shown = steps;
    const replied = event.event === "replied" && event.request === talk.asked;
    if (replied) change(talk, { reply: [...talk.reply, event.text] });
    if ((replied && !event.text) || (talk.asked && steps && JSON.stringify(steps) !== JSON.stringify(before)))
      closeSheet();
  };
  openSheet({ title: "Ask the companion", body, onEvent });
}
