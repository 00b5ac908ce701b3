// What the players can do just now: news that may scroll, above controls that are always in view.

import { button, icon, offer, row } from "../controls.js";
import { openPhones } from "../devices/phones.js";
import { welcome } from "../devices/welcome.js";
import { h } from "../dom.js";
import { takePhoto } from "../photo.js";
import { tapInDeal } from "../sheets/correct.js";
import { can, state, update } from "../store.js";
import { listed } from "../words.js";
import { showWorking } from "../working/sheet.js";
import { answer, stepper } from "./answer.js";
import { practiceScore, reminder } from "./reminder.js";
import { round } from "./round.js";
import { verdict, verdictInView } from "./verdict.js";

/** @typedef {[news: Child, controls: Child]} Panel */

/** @param {View} view */
export function panel(view) {
  const [news, controls] = contents(view);
  const outside = state.me && !view.players.includes(state.me);
  const join = outside && offer(`Join as ${state.me}`, "join", { fields: { player: state.me }, look: "gold" });
  const attributes = { key: view.phase, tabindex: 0, role: "region", "aria-label": "News" };
  return h("div.panel", h("div.news", attributes, join, news), controls);
}

/** @param {View} view @returns {Panel} */
function contents(view) {
  if (state.link !== "open") return [view.demonstration && answer(view.demonstration), null];
  if (["thinking", "hearing", "declaring"].includes(view.phase)) return round(view);
  if (view.paused) return [null, h("div.buzzers", offer("Resume", "resume", { icon: "resume", look: "buzzer" }))];
  if (view.phase === "mending") return correcting();
  if (view.phase === "asleep") return asleep(view);
  if (!view.over) return beforeTheDeal(view);
  const [news, controls] = afterwards(view);
  const byCamera = view.house.camera && view.hand.some(({ id }) => id !== null);
  return [news, [controls, !byCamera && dealing(view)]];
}

/** @returns {Panel} */
function correcting() {
  const advice = h("p.aside", "Tap a card to change or remove it, or a gap to add one.");
  return [advice, row(button("Tap all the cards in", tapInDeal, { icon: "cards" }))];
}

/** @param {View} view @returns {Panel} */
function beforeTheDeal(view) {
  if (can("confirm")) {
    const yes = offer("Yes, that’s right", "confirm", { icon: "tick", look: "buzzer" });
    return [h("p.aside", "If it is not right, tap a card to correct it."), h("div.buzzers", yes)];
  }
  const guide = welcome();
  const join = view.house.lan && !state.me && !guide && row(button("Join on a phone", openPhones));
  const dealt = view.rule_set.piece === "card" && !can("draw");
  return [guide ?? [dealt && h("p.aside", advice(view)), reminder(view)], [join, dealing(view)]];
}

/** @param {View} view */
function advice({ target_cards, hand, house }) {
  if ([...target_cards, ...hand].some(({ rank }) => !rank)) return "Tap a card marked ? to say what it is.";
  if (hand.length) return "Tap a card to correct it, or a gap to add one.";
  if (house.camera) return "The round starts by itself once all the cards are down.";
  return "No camera is needed: send a photo of the deal, or tap the cards in.";
}

/** @param {View} view */
function dealing(view) {
  const large = (/** @type {number} */ count) =>
    offer(String(count), "large", {
      fields: { count },
      look: view.over ? "gold" : "buzzer",
      "aria-label": `${count} large`,
    });
  if (can("large")) return h("div.large", view.over && h("span", "Large tiles"), [0, 1, 2, 3, 4].map(large));
  const look = view.house.camera || view.over ? null : "gold";
  const ways = [
    can("deal") &&
      view.rule_set.piece === "card" && [
        button("Photo of the deal", takePhoto, { icon: "camera", look }),
        button("Tap the cards in", tapInDeal, { icon: "cards", look }),
      ],
    offer("Deal for me", "deal_for_me", { icon: "shuffle", look }),
  ];
  return [offer("Draw a round from these", "draw", { look: "gold wide" }), h("div.row.ways", ways)];
}

/** @param {string} label @param {State["showing"]} showing @param {string} [look] */
const show = (label, showing, look = "plain") => button(label, () => update({ showing }), { look });

/** @param {View} view @returns {Panel} */
function afterwards(view) {
  const { demonstration } = view;
  const check = can("working") && button("Check a working", showWorking, { look: "plain" });
  const finish = view.finish && h("p.finish", view.finish.message);
  const links = (/** @type {Child} */ first) => h("div.pair", h("div", first), h("div", check));
  if (demonstration && !verdictInView(view)) {
    const other = (view.verdict || view.check) && show("See the verdict", "verdict");
    return [
      [practiceScore(view), answer(demonstration), finish],
      [stepper(demonstration), links(other)],
    ];
  }
  const next = demonstration
    ? show("See the answer", "answer", "one-line")
    : offer("Show the answer", "answer", { look: "one-line gold" });
  return [
    [view.check && verdict(view.check), view.verdict && verdict(view.verdict), practiceScore(view), finish],
    [next, links(null)],
  ];
}

/** @param {View} view @returns {Panel} */
function asleep(view) {
  const again = offer("Play again", "wake", { look: "gold wide" });
  if (view.over && state.showing !== "champion") {
    const [news, controls] = afterwards(view);
    return [news, [controls, again]];
  }
  const best = Math.max(...view.roster.map(({ points }) => points), 0);
  const champions = view.roster.filter(({ points }) => best > 0 && points === best).map(({ name }) => name);
  const words = champions.length
    ? `${listed(champions)} ${champions.length > 1 ? "win" : "wins"} the game`
    : "Thank you for playing";
  return [h("p.banner", icon("star"), h("span", words)), [view.over && show("See the last answer", "answer"), again]];
}
