// The whole board: what is always there, around the panel for the present moment.

import { cardsRow } from "./cards.js";
import { button, icon, unseen } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { panel } from "./panel.js";
import { hasPicture, picture } from "./picture.js";
import { openMenu } from "../sheets/menu.js";
import { pickName } from "../sheets/people.js";
import { speech, wakeSpeech } from "../speech.js";
import { can, state } from "../store.js";
import { verdictInView } from "./verdict.js";
import { digitOf, GAME_NAMES, listed, minutes } from "../words.js";

const HURRY = 10; // seconds

export function board() {
  const { view } = state;
  if (!view) return [h("div.splash", brand(), h("p", { role: "status" }, waitingFor()))];
  const looks = [
    hasPicture(view) ? "with-picture" : "no-picture",
    (view.demonstration || verdictInView(view)?.working) && "answering",
    state.link !== "open" && "lost",
  ];
  const side = [h("p.waiting", { role: "status" }, waitingFor()), h("div.panel", panel(view)), scores(view)];
  return [
    h(
      "div.table",
      { class: looks, "data-phase": view.phase },
      header(view),
      target(view),
      view.over ? outcome(view) : clock(view),
      cardsRow(view),
      h("div.side", side),
      tools(view),
      hasPicture(view) && picture(view),
      captions(view),
    ),
    !state.sheet && notice(),
  ];
}

export const notice = () => h("p.notice", { role: "alert" }, state.notice);

function waitingFor() {
  if (state.link === "full") return state.refusal;
  if (state.link === "lost") return "The companion has stopped, or is out of reach. Trying again…";
  return state.view?.waiting_for ?? "Finding the table…";
}

function brand() {
  return h("h1.brand", h("img", { src: "/static/icon.svg", alt: "" }), h("span", "Countdown ", h("i", "Companion")));
}

function header(view) {
  const round = view.round_number && `Round ${view.round_number}${view.rounds ? ` of ${view.rounds}` : ""}`;
  return h(
    "div.top",
    brand(),
    h("p.round", round || GAME_NAMES[view.rules]),
    listening(view.listening),
    speech.blocked && button("Tap for sound", wakeSpeech, { icon: "speaker", look: "gold" }),
    state.me && button([unseen("Playing as "), h("bdi", state.me)], pickName, { look: "me" }),
    button("Menu", openMenu, { icon: "menu" }),
  );
}

function listening(ear) {
  if (!ear || ear.state === "off") return null;
  const words = ear.state === "listening" ? "Listening" : "Cannot hear";
  return h("p.listening", { class: `is-${ear.state}` }, icon("ear"), h("span", words), ear.heard && h("q", ear.heard));
}

function target(view) {
  const digit = (place) => (view.target_cards[place]?.rank ? digitOf(view.target_cards[place].rank, place) : "?");
  const digits = Array.from({ length: view.rule_set.target_size || 3 }, (_, place) => digit(place));
  const number = h("p.number", { class: !view.target && "blank" }, view.target ?? digits.join(""));
  return h("div.target-box", h("h2.label", "Target"), number);
}

function clockLabel({ clock: { length, running }, paused, phase, declarations, round_id }) {
  if (paused) return "Paused";
  if (phase === "declaring" || declarations.length) return "Time’s up";
  if (length === null) return "No clock";
  if (!round_id) return "Next round";
  return running || phase === "thinking" ? "Time left" : "Clock stopped";
}

function clock(view) {
  const { length, left, running } = view.clock;
  const label = clockLabel(view);
  const seconds = label === "Time’s up" ? 0 : left;
  const hurry = running && seconds !== null && seconds <= HURRY;
  const share = length ? seconds / length : 1;
  return h(
    "div.clock",
    { class: [hurry && "hurry", running ? "running" : "stopped", !(view.round_id && seconds) && "resting"] },
    h("h2.label", label),
    h("p.number", { role: "timer", class: seconds >= 600 && "long" }, seconds === null ? "∞" : minutes(seconds)),
    h("div.bar", { "--share": share }),
  );
}

function outcome({ winners, verdict }) {
  const claimed = verdict?.accepted && verdict.basis !== "checked"; // at a table with no names
  const names = listed(winners) || (claimed ? "Well done" : "No winner");
  const look = [(winners.length > 0 || claimed) && "won", names.length > 9 && "long"];
  return h(
    "div.clock.outcome",
    { class: look },
    h("h2.label", winners.length ? "Round won by" : "Round over"),
    h("p", h("bdi", names)),
  );
}

function scores({ players, scores, streak, over, winners }) {
  const score = (name) =>
    h("li", { key: name, class: over && winners.includes(name) && "won" }, h("bdi", name), " ", h("b", scores[name]));
  const run = streak > 1 && h("li", "In a row ", h("b", streak));
  const crowded = players.length > 4 ? { tabindex: 0, class: "crowded" } : {};
  const order = players.length > 4 ? [...players].sort((a, b) => scores[b] - scores[a]) : players; // the leaders stay in view
  return (players.length > 0 || run) && h("ul.scores", { "aria-label": "Scores", ...crowded }, order.map(score), run);
}

/** They keep their places, so that a second tap never lands on another one. */
function tools({ phase }) {
  const tool = (label, action, wanted = true) =>
    button(label, () => act(action), { icon: action, off: !(wanted && can(action)) });
  return h(
    "div.tools",
    tool("Hint", "hint"),
    tool("Pause", "pause"),
    tool("Time’s up", "time", phase === "thinking"),
    tool("Undo", "undo"),
  );
}

function captions({ captions }) {
  const latest = captions.at(-1);
  return h("div.captions", h("p.latest", { "aria-live": "polite", class: latest?.length > 75 && "long" }, latest));
}
