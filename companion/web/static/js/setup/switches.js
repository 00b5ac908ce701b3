// Turns listening and the natural voice on and off, and shows how their downloads go.

import { button, choice } from "../controls.js";
import { h } from "../dom.js";
import { ask, request } from "../link.js";
import { state, update } from "../store.js";

// Milliseconds.
const WHILE_FETCHING = 700;
const AT_REST = 5000;
/** @type {Record<string, string>} */
const STEPS = { installing: "Installing", fetching: "Fetching", preparing: "Preparing" };

/** It asks how things stand only while it is being drawn, or while its download runs. */
class Switch {
  /** @type {{state: string, done: number | null, message: string | null, megabytes: number} | null} */
  news = null;
  #asked = 0;
  #askedAt = 0;
  #timer = 0;

  /** @param {string} path @param {string} field @param {string} what is fetched */
  constructor(path, field, what) {
    this.path = path;
    this.field = field;
    this.what = what;
  }

  get step() {
    if (Date.now() - this.#askedAt > AT_REST) this.#load();
    return this.news && STEPS[this.news.state];
  }

  /** @param {boolean} [on] */
  async #load(on) {
    const number = ++this.#asked;
    this.#askedAt = Date.now();
    const reply = await (on === undefined ? request(this.path) : ask(this.path, { [this.field]: on }));
    if (!reply || reply.refused || number !== this.#asked) return;
    const changed = JSON.stringify(reply) !== JSON.stringify(this.news);
    this.news = reply;
    clearTimeout(this.#timer);
    if (STEPS[reply.state]) this.#timer = setTimeout(() => this.#load(), WHILE_FETCHING);
    if (changed) update();
  }

  progress() {
    const { step, news, what } = this;
    const label = `${step} ${what}`;
    return step && [label, h("progress", { key: step, "aria-label": label, ...(news?.done && { value: news.done }) })];
  }

  /** @param {string} label @param {[off: string, on: string]} names @param {string} about */
  choice(label, [off, on], about) {
    const { step, news } = this;
    if (!news || news.state === "unavailable") return null;
    /** @type {[boolean, string][]} */
    const options = [
      [false, off],
      [true, on],
    ];
    const size = news.megabytes ? ` It fetches ${news.megabytes} MB, once, and you can play meanwhile.` : "";
    return h(
      "div.switch",
      { key: label },
      choice(label, options, news.state === "on" || Boolean(step), (wanted) => this.#load(wanted)),
      h("p.aside", { role: "status" }, this.progress() || (news.message ?? about + size)),
      step && button("Cancel", () => this.#load(false), { look: "plain" }),
    );
  }
}

const voice = new Switch("/api/voice", "natural", "the natural voice");
const listening = new Switch("/api/listening", "on", "what I need to listen");

export const voiceChoice = () =>
  voice.choice("The companion’s voice", ["Usual", "Natural"], "The natural voice is easier on the ear.");

export function listeningChoice() {
  const about =
    state.view.listening?.state === "deaf"
      ? "I cannot hear a microphone. Menu, Rules and help can check it."
      : "You can call, and talk through your working. No sound is kept or sent anywhere.";
  return listening.choice("Listen to the table", ["No", "Yes"], about);
}

/** For the board, while a download runs. */
export function fetchingNote() {
  const progress = listening.progress() || voice.progress();
  return progress && h("p.aside.fetching", progress);
}
