// The table has the last word: it can give or take away any round of any game.

import { button, choice } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { change, openSheet, state } from "../store.js";
import { counted, listed } from "../words.js";

/** @typedef {Pick<View["results"][number], "target" | "winners" | "points" | "won">} Result */
/**
 * @typedef {object} Subject
 * @property {number} [game] its number in the history, unless it is the one being played
 * @property {number} round
 * @property {string[]} names
 * @property {RuleSet["bands"]} bands
 * @property {() => Result | undefined} result as it stands now
 */

/** @param {Result} result @param {RuleSet["bands"]} bands */
function outcome({ winners, points }, bands) {
  if (!points) return "No winner";
  const who = winners.length ? `${winners.length > 1 ? "A tie between" : "Won by"} ${listed(winners)}` : "Won";
  return bands.length ? `${who}, ${counted(points, "point")}` : who;
}

/** @param {number} round of the game being played @returns {Subject} */
export function ownResult(round) {
  const { roster, rule_set } = state.view;
  const result = () => state.view.results.find(({ number }) => number === round);
  return { round, names: roster.map(({ name }) => name), bands: rule_set.bands, result };
}

export function openResults() {
  const line = (/** @type {View["results"][number]} */ result) =>
    h(
      "li",
      { key: result.number },
      h(
        "span",
        `Round ${result.number} · `,
        h("b", result.target),
        h("bdi.aside", outcome(result, state.view.rule_set.bands)),
      ),
      button("Change", () => changeResult(ownResult(result.number)), { "aria-label": `Change round ${result.number}` }),
    );
  openSheet({ title: "Results", body: () => h("ul.list", state.view.results.map(line).reverse()) });
}

/** @param {Subject} subject */
export function changeResult({ game, round, names, bands, result: now }) {
  const worth = { points: bands.length ? now()?.points || bands[0][1] : undefined };
  /** @param {string} name @param {Result} result */
  const player = (name, { won, points }) => {
    /** @param {string} label @param {string} action @param {object} [more] */
    const mark = (label, action, more) =>
      button(label, () => act(action, { game, round, player: name || null, ...more }), {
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
    const result = now();
    /** @type {[number, string][]} */
    const options = bands.map(([, points]) => [points, String(points)]);
    return (
      result && [
        h("p", { role: "status" }, `The target was ${result.target}. `, h("bdi", outcome(result, bands)), "."),
        bands.length > 0 && choice("Points to give", options, worth.points, (points) => change(worth, { points })),
        h("ul.list", ...(names.length ? names : [""]).map((name) => player(name, result))),
      ]
    );
  };
  openSheet({ title: `Who won round ${round}?`, body, stillWanted: () => Boolean(now()) });
}
