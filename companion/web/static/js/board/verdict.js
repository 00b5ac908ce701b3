// The ruling on a claim, with the step that fails marked in the player's own words.

import { icon, ruling } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../store.js";

/** @type {Record<string, string>} */
const REASONS = {
  agreed: "The table agreed.",
  conceded: "The claim was given up.",
  timed_out: "No working came in time.",
  overruled: "The table overruled the companion.",
};

const HELP = {
  allowance: "The allowance made it count.",
  head_start: "It came within the head start.",
  extra_time: "It came in the extra time.",
};

/** The reason comes before the working, which may be long.
 * @param {Ruling} given @param {boolean} [brief] an accepted one needs no more than its heading */
export function verdict(given, brief) {
  const { player, accepted, basis, working } = given;
  const checked = basis === "checked";
  const word = checked ? (accepted ? "Checked" : "Does not stand") : accepted ? "Accepted" : "Not accepted";
  return h(
    "div.verdict",
    { key: checked, class: accepted ? "good" : "bad" },
    h(
      "div.heading",
      icon(accepted ? "tick" : "close"),
      h("h2", player && [h("bdi", player), ": "], word),
      !checked && ruling(["Overrule ", h("small", state.view.overrule)], "overrule", { look: "overrule" }),
    ),
    !(brief && accepted && !given.helped_by) &&
      h("p.reason", reason(given), given.helped_by && ` ${HELP[given.helped_by]}`),
    !brief && working && h("p.written", marked(given, working)),
  );
}

/** @param {Ruling} verdict */
function reason({ basis, accepted, valid, value, claimed, message }) {
  return REASONS[basis] ?? (valid && !accepted ? `That makes ${value}, not ${claimed}.` : message);
}

/** @param {Ruling} verdict @param {string} working */
function marked({ span, valid, accepted }, working) {
  if (!span || valid || accepted) return working;
  const letters = [...working]; // the judge counts characters, not UTF-16 units
  const [before, failing, after] = [[0, span[0]], span, [span[1]]].map((range) => letters.slice(...range).join(""));
  return [before, h("mark", failing), after];
}
