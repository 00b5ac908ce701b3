// The ruling on a claim, with the step that fails marked in the player's own words.

import { button, icon, offer } from "../controls.js";
import { h } from "../dom.js";
import { state, update } from "../store.js";

const REASONS = {
  agreed: "The table agreed.",
  conceded: "The claim was given up.",
  timed_out: "No working came in time.",
  overruled: "The table overruled the companion.",
};

export function verdictInView({ verdict, over, demonstration }) {
  return verdict && (state.showing === "verdict" || (over && !demonstration)) ? verdict : null;
}

export function verdict({ verdict: ruling, over }) {
  const { player, accepted, basis, working } = ruling;
  const word = basis === "checked" ? (accepted ? "Checked" : "Does not stand") : accepted ? "Accepted" : "Not accepted";
  return h(
    "div.verdict",
    { class: accepted ? "good" : "bad" },
    h(
      "div.heading",
      icon(accepted ? "tick" : "close"),
      h("h2", player && [h("bdi", player), ": "], word),
      basis !== "checked" && offer("Overrule", "overrule", { look: "plain" }),
      !over && button("Hide", () => update({ showing: "answer" }), { look: "plain" }),
    ),
    working && h("p.working", marked(ruling)),
    h("p", reason(ruling)),
  );
}

function reason({ basis, accepted, valid, value, claimed, message }) {
  return REASONS[basis] ?? (valid && !accepted ? `That makes ${value}, not ${claimed}.` : message);
}

function marked({ working, span, valid, accepted }) {
  if (!span || valid || accepted) return working;
  const letters = [...working]; // the judge counts characters, not UTF-16 units
  const [before, failing, after] = [[0, span[0]], span, [span[1]]].map((range) => letters.slice(...range).join(""));
  return [before, h("mark", failing), after];
}
