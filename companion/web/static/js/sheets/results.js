// The table has the last word: it can give or take away any round of this game.

import { button, choice, offer } from "../controls.js";
import { h } from "../dom.js";
import { change, openSheet, state } from "../store.js";
import { counted, listed } from "../words.js";

/** @typedef {View["results"][number]} Result */

/** @param {Pick<Result, "winners" | "points">} result */
function outcome({ winners, points }) {
  if (!points) return "No winner";
  const names = listed(winners);
  return `${names ? `Won by ${names}` : "Won"}${state.view.rule_set.bands.length ? `, ${counted(points, "point")}` : ""}`;
}

export function openResults() {
  const line = (/** @type {Result} */ result) =>
    h(
      "li",
      { key: result.number },
      h("span", `Round ${result.number} · `, h("b", result.target), h("bdi.aside", outcome(result))),
      button("Change", () => changeResult(result.number), { "aria-label": `Change round ${result.number}` }),
    );
  openSheet({ title: "Results", body: () => h("ul.list", state.view.results.map(line).reverse()) });
}

/** @param {number} round */
export function changeResult(round) {
  const resultIn = (/** @type {View} */ view) => view.results.find(({ number }) => number === round);
  const { bands } = state.view.rule_set;
  const worth = { points: bands.length ? resultIn(state.view)?.points || bands[0][1] : undefined };
  /** @param {string} name @param {Result} result */
  const player = (name, { won, points }) => {
    /** @param {string} label @param {string} action @param {object} [more] */
    const mark = (label, action, more) =>
      offer(label, action, {
        fields: { round, player: name || null, ...more },
        "aria-label": name ? `${label}: ${name}` : null,
      });
    const buttons = (name ? Object.hasOwn(won, name) : points > 0)
      ? mark("Take it away", "take_round")
      : [
          points > 0 && mark("Share it", "give_round", { shared: true, ...worth }),
          mark("Give it", "give_round", worth),
        ];
    return h("li", { key: name }, h("bdi", name || "The table"), buttons);
  };
  const body = () => {
    const [result, names] = [resultIn(state.view), state.view.roster.map(({ name }) => name)];
    /** @type {[number, string][]} */
    const options = bands.map(([, points]) => [points, String(points)]);
    return (
      result && [
        h("p", { role: "status" }, `The target was ${result.target}. `, h("bdi", outcome(result)), "."),
        bands.length > 0 && choice("Points to give", options, worth.points, (points) => change(worth, { points })),
        h("ul.list", ...(names.length ? names : [""]).map((name) => player(name, result))),
      ]
    );
  };
  openSheet({ title: `Who won round ${round}?`, body, stillWanted: (view) => Boolean(resultIn(view)) });
}
