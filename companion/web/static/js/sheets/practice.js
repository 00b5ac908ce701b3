// Starts and stops practice, and chooses what to drill.

import { button, choice } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { change, openSheet, state } from "../store.js";
import { actAndClose, confirm } from "./confirm.js";
import { setHouseRule } from "./house_rules.js";

/** @type {Record<string, string>} */
const DRILLS = {
  tables: "25 and 75 times tables",
  squares: "Squares",
  factorials: "Factorials",
  adjusting: "Adjusting before multiplying",
};
/** @type {[string, string][]} */
const DIFFICULTIES = [
  ["any", "Any"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

export const difficulty = () =>
  choice("Rounds that the companion deals", DIFFICULTIES, state.view.options.difficulty ?? "any", (difficulty) =>
    setHouseRule({ difficulty }),
  );

/** @param {string | null} drill */
function start(drill) {
  const { practice, round_id, results } = state.view;
  if (practice || !(round_id || results.length)) actAndClose("practise", { drill });
  else confirm("Practise", "This game ends, and practice starts.", () => act("practise", { drill }));
}

export function openPractice() {
  const chosen = { drill: state.view.options.drill };
  const body = () => {
    const { practice, options } = state.view;
    /** @type {[string | null, string][]} */
    const drills = options.drills.map((drill) => [drill, DRILLS[drill]]);
    return [
      h(
        "p",
        "The companion deals round after round. Hand in a working as soon as you have one, and better it while the clock runs. A round that you miss comes back later.",
      ),
      choice("What to practise", [[null, "Anything"], ...drills], chosen.drill, (drill) => change(chosen, { drill })),
      difficulty(),
      button(practice ? "Go on practising" : "Start practising", () => start(chosen.drill), { look: "gold wide" }),
      practice && button("Stop practising", () => actAndClose("practise", { on: false })),
    ];
  };
  openSheet({ title: "Practice", body });
}
