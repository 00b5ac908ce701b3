// The whole board: what is always there, around the panel for the present moment.

import { button, icon, unseen } from "../controls.js";
import { countdown } from "../deadline.js";
import { pickName } from "../devices/seat.js";
import { notice } from "../dialog.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { openMenu } from "../sheets/menu.js";
import { speech, wakeSpeech } from "../speech.js";
import { can, state } from "../store.js";
import { digitOf, GAME_NAMES, listed, minutes } from "../words.js";
import { cardsRow } from "./cards.js";
import { panel } from "./panel.js";
import { hasPicture, picture } from "./picture.js";

const HURRY = 10; // seconds

export function board() {
  const { view } = state;
  if (!view) return [h("div.splash", brand(), h("p", { role: "status" }, waitingFor()))];
  const looks = [
    hasPicture(view) ? "with-picture" : "no-picture",
    view.round_id && "dealt",
    state.link !== "open" && "lost",
  ];
  const status = h(
    "div.status",
    h("p.waiting", { role: "status", class: waitingFor().length > 62 && "long" }, waitingFor()),
    countdown(view),
  );
  return [
    h(
      "div.table",
      { class: looks, "data-phase": view.phase },
      header(view),
      target(view),
      view.over ? outcome(view) : clock(view),
      cardsRow(view),
      h("div.side", status, panel(view)),
      scores(view),
      tools(view),
      hasPicture(view) && picture(view),
      captions(view),
    ),
    !state.sheet && notice(),
  ];
}

function waitingFor() {
  if (state.link === "full") return state.refusal;
  if (state.link === "lost") return "The companion has stopped, or is out of reach. Trying again…";
  return state.view?.waiting_for ?? "Finding the table…";
}

function brand() {
  return h("h1.brand", h("img", { src: "/static/icon.svg", alt: "" }), h("span", "Countdown ", h("i", "Companion")));
}

/** @param {View} view */
function header(view) {
  const round = view.round_number && `Round ${view.round_number}${view.rounds ? ` of ${view.rounds}` : ""}`;
  return h(
    "div.top",
    brand(),
    h("p.round", view.practice && "Practice: ", round || GAME_NAMES[view.rules]),
    listening(view.listening),
    speech.blocked && button("Tap for sound", wakeSpeech, { icon: "speaker", look: "gold sound" }),
    state.me && button([unseen("Playing as "), h("bdi", state.me)], pickName, { look: "me" }),
    button("Menu", openMenu, { icon: "menu" }),
  );
}

/** @param {View["listening"]} ear */
function listening(ear) {
  if (!ear || ear.state === "off") return null;
  const words = ear.state === "listening" ? "Listening" : "Cannot hear";
  return h("p.listening", { class: `is-${ear.state}` }, icon("ear"), h("span", words), ear.heard && h("q", ear.heard));
}

/** @param {View} view */
function target({ target, target_cards, rule_set }) {
  const digits = Array.from({ length: rule_set.target_size || 3 }, (_, place) => {
    const rank = target_cards[place]?.rank;
    return rank ? digitOf(rank, place) : "?";
  });
  return h(
    "div.target-box",
    h("h2.label", "Target"),
    h("p.number", { class: !target && "blank" }, target ?? digits.join("")),
  );
}

/** @param {View} view */
function clockLabel({ clock: { length, running }, paused, phase, declarations, round_id }) {
  if (paused) return "Paused";
  if (phase === "declaring" || declarations.length) return "Time’s up";
  if (length === null) return "No clock";
  if (!round_id) return "Next round";
  return running || phase === "thinking" ? "Time left" : "Clock stopped";
}

/** @param {View} view */
function clock(view) {
  const { length, left, running } = view.clock;
  const label = clockLabel(view);
  const seconds = label === "Time’s up" ? 0 : (left ?? Infinity);
  const looks = [
    running && seconds <= HURRY && "hurry",
    running ? "running" : "stopped",
    !(view.round_id && left && seconds) && "resting",
  ];
  return h(
    "div.clock",
    { class: looks },
    h("h2.label", label),
    h(
      "p.number",
      { role: "timer", class: left && seconds >= 600 && "long" },
      seconds === Infinity ? "∞" : minutes(seconds),
    ),
    h("div.bar", { "--share": length ? seconds / length : 1 }),
  );
}

/** @param {View} view */
function outcome({ winners, results }) {
  const won = Boolean(results.at(-1)?.points); // a table with no names wins too
  const names = listed(winners) || (won ? "Well done" : "No winner");
  return h(
    "div.clock.outcome",
    { class: [won && "won", names.length > 9 && "long"] },
    h("h2.label", winners.length ? "Round won by" : "Round over"),
    h("p", h("bdi", names)),
  );
}

/** Its height depends only on how many play.
 * @param {View} view */
function scores({ players, scores, total, streak, over, winners, practice }) {
  const score = (/** @type {string} */ name) =>
    h("li", { key: name, class: over && winners.includes(name) && "won" }, h("bdi", name), " ", h("b", scores[name]));
  /** @param {string} label @param {number} count */
  const tally = (label, count) => h("li", h("span", label), " ", h("b", count));
  const crowded = players.length > 4;
  const order = crowded ? [...players].sort((a, b) => scores[b] - scores[a]) : players; // a phone shows the leaders
  const lines = [
    ...order.map(score),
    !players.length && (total > 0 || practice) && tally("Points", total),
    practice && tally("Best possible", practice.total_possible),
    streak > 1 && tally("In a row", streak),
  ].filter(Boolean);
  const columns = lines.length > 12 ? 6 : Math.ceil(lines.length / Math.ceil(lines.length / 6));
  const attributes = {
    "aria-label": "Scores",
    "--columns": columns,
    ...(crowded && { tabindex: 0, class: "crowded" }),
  };
  return lines.length > 0 && h("ul.scores", attributes, lines);
}

/** They keep their places, so that a second tap never lands on another one. Before a deal, most are of no use.
 * @param {View} view */
function tools({ phase, undo, moment, round_id }) {
  /** @param {Child} label @param {string} action @param {Attributes} [options] */
  const tool = (label, action, options) =>
    h(
      "div",
      (round_id || can(action)) &&
        button(label, () => act(action), { key: action, icon: action, off: !can(action), ...options }),
    );
  return h(
    "div.tools",
    tool("Hint", "hint"),
    tool("Pause", "pause"),
    tool("Time’s up", "time", { off: phase !== "thinking" || !can("time") }),
    tool(["Undo", undo && [" ", h("small", undo.label)]], "undo", { means: moment }),
  );
}

/** @param {View} view */
function captions({ captions }) {
  const latest = captions.at(-1) ?? "";
  return h("div.captions", h("p.latest", { "aria-live": "polite", class: latest.length > 75 && "long" }, latest));
}
