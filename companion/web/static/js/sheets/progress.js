// How practice is going: rounds solved and time taken, by the week.

import { h } from "../dom.js";
import { GAME_NAMES, minutes } from "../words.js";

/** @typedef {{week: string, played: number, solved: number, seconds: number | null}} Week */
/** @typedef {{player: string | null, rules: string, weeks: Week[]}} Series */

const WEEKS_SHOWN = 6;

/** @param {Series} series */
export function progressChart({ player, rules, weeks }) {
  const shown = weeks.slice(-WEEKS_SHOWN);
  const [most, longest] = [
    Math.max(...shown.map(({ played }) => played)),
    Math.max(...shown.map(({ seconds }) => seconds ?? 0), 1),
  ];
  const column = (/** @type {Week} */ { week, played, solved, seconds }) => {
    const day = new Date(`${week}T12:00`).toLocaleDateString([], { day: "numeric", month: "short" });
    const time = seconds === null ? "–" : minutes(Math.round(seconds));
    return h(
      "li",
      h("span.solved", { "--share": solved / most }, `${solved}/${played}`),
      " ",
      h("span.time", { "--share": (seconds ?? 0) / longest }, time),
      " ",
      h("small", day),
    );
  };
  return h(
    "figure.progress",
    { key: `${player} ${rules}` },
    h(
      "figcaption",
      h("h3", "Practice", player && [": ", h("bdi", player)]),
      h(
        "p.aside",
        `${GAME_NAMES[rules]}, by the week: `,
        h("b.solved", "rounds solved"),
        " and ",
        h("b.time", "average time"),
      ),
    ),
    h("ol", shown.map(column)),
  );
}
