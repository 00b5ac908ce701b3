// A box for any question or request, with the companion's reply under it.

import { question } from "../board/status.js";
import { button, field, form, row } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { can, change, closeSheet, openSheet, state } from "../store.js";
import { openWorking } from "../working/drafts.js";

const LINES_SHOWN = 4;
const USUAL = {
  repeat: "Say that again",
  time_left: "How long is left?",
  scores: "What are the scores?",
  shortest: "Show the shortest answer",
  last_answer: "What was the answer before?",
};

export function openAsk() {
  const talk = { typed: "", asked: "", reply: /** @type {string[]} */ ([]) };
  /** @param {string} asked @param {string} action @param {object} [fields] */
  const send = (asked, action, fields) => {
    act(action, fields);
    change(talk, { asked, typed: "", reply: [] });
  };
  const submit = () =>
    talk.typed.trim() && send(talk.typed, "ask", { text: talk.typed, player: state.me || undefined });
  const body = () => {
    const box = field("Your question or request", {
      placeholder: "Can I use a card twice?",
      ...{ maxlength: 2000, enterkeyhint: "send", autofocus: true, value: talk.typed },
      oninput: ({ target }) => change(talk, { typed: target.value }),
    });
    const reply = talk.reply.filter((line) => line !== state.view.question).slice(0, LINES_SHOWN);
    const usual = Object.entries(USUAL).filter(([action]) => can(action));
    return [
      form(submit, h("div.inline", box, button("Ask", null, { type: "submit", look: "gold" }))),
      h("div.reply", { role: "log" }, talk.asked && [h("q", talk.asked), h("p", reply.join(" ")), question()]),
      row(
        usual.map(([action, label]) => button(label, () => send(label, action))),
        state.view.over && can("working") && button("Check a working", () => openWorking(state.me ?? "")),
      ),
    ];
  };
  let shown = state.view.demonstration?.steps;
  /** A reply that is shown on the cards needs the board.
   * @param {Json} event */
  const onEvent = (event) => {
    const [before, steps] = [shown, state.view.demonstration?.steps];
    shown = steps;
    if (talk.asked && steps && JSON.stringify(steps) !== JSON.stringify(before)) closeSheet();
    if (talk.asked && event.event === "said") change(talk, { reply: [...talk.reply, event.text] });
  };
  openSheet({ title: "Ask the companion", body, onEvent });
}
