// What the players can do just now.

import { answer } from "./answer.js";
import { button, icon, offer, row } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { takePhoto } from "../photo.js";
import { tapInDeal } from "../sheets/correct.js";
import { declareFor, keypad } from "../sheets/declare.js";
import { openPhones } from "../sheets/people.js";
import { cardValues } from "../sheets/rules.js";
import { buildWorking } from "../sheets/working.js";
import { can, state, update } from "../store.js";
import { verdict, verdictInView } from "./verdict.js";
import { freeOperations, largeTiles, listed, nearness } from "../words.js";

const PANELS = { thinking, hearing, declaring, mending, asleep };

export function panel(view) {
  if (state.link !== "open") return view.demonstration && answer(view);
  if (view.paused) return offer("Resume", "resume", { icon: "resume", look: "buzzer" });
  const outside = state.me && !view.players.includes(state.me);
  return [
    outside && offer(`Join as ${state.me}`, "join", { fields: { player: state.me }, look: "gold" }),
    (PANELS[view.phase] ?? betweenRounds)(view),
  ];
}

export const call = (player) => act("call", { player: player || null });

function buzzers({ players, called }, label, except) {
  const spent = (name) => called.includes(name) || name === except;
  if (state.me || players.length < 2) {
    const name = state.me || players[0];
    const text = called.includes(name) ? "You have had your call" : label;
    return button(text, () => call(name), { look: "buzzer", off: spent(name), key: "buzzer" });
  }
  const buzzer = (name) =>
    button([h("small", spent(name) ? "Has called" : label), " ", h("bdi", name)], () => call(name), {
      look: "buzzer",
      off: spent(name),
      key: name,
    });
  return h("div.buzzers", { class: players.length > 4 && "crowded" }, players.map(buzzer));
}

function thinking(view) {
  const calling = view.rule_set.calls_stop_the_clock;
  const working = button(calling ? "Show working" : "Work it out here", buildWorking, { icon: "pencil" });
  if (!calling) return [points(view), row(working)];
  return [verdictInView(view) && verdict(view), buzzers(view, "Got it!"), row(working)];
}

function hearing(view) {
  const { player, number } = view.hearing;
  if (!can("agree")) return [buzzers(view, "It was me"), row(offer("Nobody called", "nobody"))];
  const mine = !state.me || !player || player === state.me;
  const claim = h("p.claim", h("span", h("bdi", player || "Someone"), " says ", h("b", number)));
  return [
    verdictInView(view) ? verdict(view) : claim,
    mine && button("Show working", buildWorking, { icon: "pencil", look: "gold wide" }),
    row(
      offer("We agree", "agree", { icon: "tick" }),
      mine && offer("Give up", "concede"),
      offer("Nobody called", "nobody"),
    ),
    !mine && can("call") && !view.called.includes(state.me) && button("I have it too", () => call(state.me)),
    declarations(view),
  ];
}

function declaring(view) {
  const yet = view.players.filter((name) => !view.declarations.some(({ player }) => player === name));
  const forOne = (name) =>
    button([h("small", "Declare"), " ", h("bdi", name)], () => declareFor(name), { look: "buzzer", key: name });
  const alone = state.me
    ? yet.includes(state.me) && keypad(state.me)
    : !view.players.length && button("Declare a number", () => declareFor(null), { look: "buzzer" });
  return [
    declarations(view),
    state.me || !view.players.length
      ? alone
      : h("div.buzzers", { class: yet.length > 4 && "crowded" }, yet.map(forOne)),
    row(
      offer("We agree", "agree", { icon: "tick" }),
      offer("Wait", "wait"),
      offer(view.declarations.length ? "That’s everyone" : "Give the answer", "time"),
    ),
  ];
}

function declarations({ declarations, target }) {
  const line = ({ player, number, accepted }) => {
    const outcome = accepted === null ? nearness(number, target) : accepted ? "accepted" : "failed";
    return h("li", h("bdi", player || "Someone"), " ", h("b", number), " ", h("span", outcome));
  };
  return declarations.length > 0 && h("ul.declarations", { "aria-label": "Declarations" }, declarations.map(line));
}

function mending() {
  return [
    h("p.aside", "Tap a card to change or remove it, or a gap to add one."),
    row(button("Tap all the cards in", tapInDeal, { icon: "cards" })),
  ];
}

function betweenRounds(view) {
  if (view.over)
    return [
      afterwards(view),
      view.phase === "waiting" && !(view.house.camera && view.rule_set.piece === "card") && dealing(view),
    ];
  if (can("draw")) return dealing(view);
  const unsure = [...view.target_cards, ...view.hand].some(({ rank }) => !rank);
  const advice = unsure
    ? "Tap a card marked ? to say what it is."
    : view.hand.length > 0 && "Tap a card to correct it, or a gap to add one.";
  const cameraless = !view.house.camera && "No camera is needed: send a photo of the deal, or tap the cards in.";
  return [
    view.rule_set.piece === "card" && h("p.aside", advice || cameraless || "The round starts by itself once all the cards are down."),
    dealing(view),
    reminder(view),
  ];
}

function reminder({ rule_set, house }) {
  const join = house.lan && !state.me && button("Join on a phone", openPhones);
  const note = rule_set.piece === "tile" ? largeTiles(rule_set) : freeOperations(rule_set);
  return h("div.reminder", rule_set.piece === "card" && cardValues(), note && h("p.aside", note), join);
}

function points({ rule_set }) {
  const band = ([limit, score]) => h("li", h("b", score), " ", limit ? `within ${limit}` : "on target");
  return h("div.reminder", h("ul.points", { "aria-label": "Points" }, rule_set.bands.map(band)));
}

function dealing(view) {
  const large = (count) =>
    offer(String(count), "large", {
      fields: { count },
      look: view.over ? "gold" : "buzzer",
      "aria-label": `${count} large`,
    });
  if (can("large")) return h("div.large", view.over && h("span", "Large tiles"), [0, 1, 2, 3, 4].map(large));
  const look = view.house.camera || view.over ? null : "gold";
  const ways = can("deal") && [
    button("Photo of the deal", takePhoto, { icon: "camera", look }),
    button("Tap the cards in", tapInDeal, { icon: "cards", look }),
  ];
  return [offer("Draw a round from these", "draw", { look: "buzzer" }), row(ways)];
}

function afterwards(view) {
  const other = state.showing === "verdict" ? "answer" : "verdict";
  const swap =
    view.verdict &&
    view.demonstration &&
    button(`See the ${other}`, () => update({ showing: other }), { look: "plain", key: "swap" });
  return [
    verdictInView(view) && verdict(view),
    !(verdictInView(view) && view.demonstration) && answer(view),
    view.phase !== "explaining" &&
      row(swap, can("working") && button("Check a working", buildWorking, { look: "plain" })),
  ];
}

function asleep(view) {
  if (view.over && state.showing !== "champion")
    return [afterwards(view), offer("Play again", "wake", { look: "gold" })];
  const lookBack = view.over && button("See the last answer", () => update({ showing: "answer" }), { look: "plain" });
  const best = Math.max(...Object.values(view.scores), 0);
  const champions = view.players.filter((name) => best > 0 && view.scores[name] === best);
  const words = champions.length
    ? `${listed(champions)} ${champions.length > 1 ? "win" : "wins"} the game`
    : "Thank you for playing";
  return [h("p.banner", icon("star"), h("span", words)), offer("Play again", "wake", { look: "buzzer" }), lookBack];
}
