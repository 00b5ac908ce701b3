// The whole board: one screen, whose parts are placed by css/board.css.

import { button, icon, unseen } from "../controls.js";
import { pickName } from "../devices/seat.js";
import { welcome } from "../devices/welcome.js";
import { notice } from "../dialog.js";
import { h } from "../dom.js";
import { closedScreen } from "../setup/help.js";
import { openAsk } from "../sheets/ask.js";
import { openGames } from "../sheets/games.js";
import { openMenu } from "../sheets/menu.js";
import { openResults } from "../sheets/results.js";
import { speech, wakeSpeech } from "../speech.js";
import { state } from "../store.js";
import { GAME_NAMES } from "../words.js";
import { worker } from "../working/drafts.js";
import { keys, numberKeys } from "../working/keys.js";
import { paper } from "../working/paper.js";
import { cardsRow } from "./cards.js";
import { mainControl, tools } from "./choices.js";
import { clock, outcome, target } from "./figures.js";
import { news } from "./news.js";
import { hasPicture, picture } from "./picture.js";
import { status, waitingFor } from "./status.js";

export function board() {
  if (!state.view) return [h("div.splash", brand(), h("p", { role: "status" }, waitingFor()))];
  return [closedScreen() || (welcome(brand()) ?? table(state.view)), !state.sheet && notice()];
}

/** @param {View} view */
function table(view) {
  const player = worker();
  const pictured = player === null && hasPicture(view);
  const look = player !== null ? "working" : pictured ? "with-picture" : "no-picture";
  return h(
    "div.table",
    {
      class: [
        look,
        pictured && (!view.round_id || (view.drawn && !view.over)) && "picture-first",
        view.over && "over",
        state.link !== "open" && "lost",
      ],
      "data-phase": view.phase,
    },
    header(view),
    h(
      "div.left",
      look === "no-picture" && target(view),
      pictured && picture(view),
      player === null ? cardsRow(view) : [paper(player), numberKeys(player), keys(player)],
      scores(view),
      captions(view),
    ),
    h(
      "div.right",
      look !== "no-picture" && target(view),
      view.over ? outcome(view) : clock(view),
      h("div.side", status(), news(view)),
      tools(view),
      h("div.main", state.link === "open" && mainControl(view)),
    ),
  );
}

function brand() {
  return h("h1.brand", h("img", { src: "/static/icon.svg", alt: "" }), h("span", "Countdown ", h("i", "Companion")));
}

/** @param {View} view */
function header({ round_number, rounds, practice, rules, listening, options }) {
  const length = rounds ? ` of ${rounds}` : options.first_to ? `, first to ${options.first_to}` : "";
  const game = [practice ? "Practice" : GAME_NAMES[rules], " ", h("small", "Change")];
  return h(
    "div.top",
    brand(),
    h("p.round", round_number ? [practice && "Practice: ", `Round ${round_number}${length}`] : button(game, openGames)),
    microphone(listening),
    speech.blocked && button("Tap for sound", wakeSpeech, { icon: "speaker", look: "gold sound" }),
    state.me && round_number && h("p.me", unseen("Playing as "), h("bdi", state.me)),
    state.me && !round_number && button([unseen("Playing as "), h("bdi", state.me)], pickName, { look: "me" }),
    button("Menu", openMenu, { icon: "menu" }),
  );
}

/** @param {View["listening"]} ear */
function microphone(ear) {
  if (!ear || ear.state === "off") return null;
  const words = ear.state === "listening" ? "Listening" : "Cannot hear";
  return h("p.listening", { class: `is-${ear.state}` }, icon("ear"), h("span", words), ear.heard && h("q", ear.heard));
}

/** Its height depends only on how many play.
 * @param {View} view */
function scores({ players, scores, total, streak, over, round_id, winners, practice, results }) {
  const score = (/** @type {string} */ name) =>
    h("li", { key: name, class: over && winners.includes(name) && "won" }, h("bdi", name), " ", h("b", scores[name]));
  /** @param {string} label @param {number} count */
  const tally = (label, count) => h("li", h("span", label), " ", h("b", count));
  const crowded = players.length > 4 && !practice;
  const order = practice?.player
    ? [practice.player]
    : crowded
      ? [...players].sort((a, b) => scores[b] - scores[a])
      : players; // a phone shows the leaders
  const lines = [
    ...order.map(score),
    !players.length && (results.length > 0 || practice) && tally("Points", total),
    practice && tally("Best possible", practice.total_possible),
    streak > 1 && tally("In a row", streak),
  ].filter(Boolean);
  const columns = lines.length > 12 ? 6 : Math.ceil(lines.length / Math.ceil(lines.length / 6));
  const attributes = {
    "aria-label": "Scores",
    "--columns": columns,
    ...(crowded && { tabindex: 0, class: "crowded" }),
  };
  const changeable = results.length > 0 && (over || !round_id) && state.link === "open";
  const change = changeable && button("Change a result", openResults, { look: "plain" });
  return lines.length > 0 && h("div.score-row", h("ul.scores", attributes, lines), change);
}

/** @param {View} view */
function captions({ captions }) {
  const latest = captions.at(-1) ?? "";
  return h(
    "div.captions",
    h("p.latest", { "aria-live": "polite", class: latest.length > 70 && "long" }, latest),
    button("Ask", openAsk, { icon: "ask" }),
  );
}
