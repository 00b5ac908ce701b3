// Chooses the game: cards, junior, TV, or practice at one of them.

import { button, choice, entry } from "../controls.js";
import { h } from "../dom.js";
import { change, closeSheet, onlyPlayer, openSheet, state } from "../store.js";
import { GAME_NAMES } from "../words.js";
import { actAndClose, confirmIf } from "./confirm.js";
import { difficulty, openHouseRules } from "./house_rules.js";

/** @type {Record<string, [detail: string, icon: string]>} */
const GAMES = {
  cards: ["Race to the target, with an ordinary pack", "cards"],
  junior: ["Smaller numbers and simpler sums, for children", "star"],
  tv: ["Six numbers and thirty seconds. No pack is needed", "tiles"],
  practice: ["Round after round, on your own", "pencil"],
};
/** @type {Record<string, string>} */
const DRILLS = {
  tables: "25 and 75 times tables",
  squares: "Squares",
  factorials: "Factorials",
  adjusting: "Adjusting before multiplying",
};

export const presentGame = () => (state.view.practice ? "practice" : state.view.rules);

/** @param {string} chosen @param {(game: string) => unknown} choose */
export function gameEntries(chosen, choose) {
  const one = (/** @type {[string, [string, string]]} */ [game, [detail, icon]]) =>
    entry(GAME_NAMES[game] ?? "Practice", detail, () => choose(game), { icon, "aria-pressed": game === chosen });
  return h("div.menu", Object.entries(GAMES).map(one));
}

const underWay = () => state.view.phase !== "asleep" && Boolean(state.view.round_id || state.view.results.length);

/** @param {string} game */
export function startGame(game) {
  if (game === "practice") return openPractice();
  if (game === presentGame() && !underWay() && state.view.phase !== "asleep") return closeSheet();
  const start = () => actAndClose("new_game", { rules: game, practice: false });
  confirmIf(underWay(), "Start a new game", "This game ends, and the scores go back to nothing.", start);
}

export function openGames() {
  const body = () => [gameEntries(presentGame(), startGame), button("House rules and the clock", openHouseRules)];
  openSheet({ title: "Choose a game", body });
}

function openPractice() {
  const { rules, options, players } = state.view;
  const chosen = { rules, drill: options.drill, player: onlyPlayer() };
  const start = () => {
    const { practice } = state.view;
    const go = () => actAndClose("practise", { ...chosen, player: chosen.player || null });
    const ends = underWay() && (!practice || chosen.rules !== rules);
    confirmIf(ends, "Start practising", "This game ends, and the scores go back to nothing.", go);
  };
  /** @type {[string, string][]} */
  const names = players.map((name) => [name, name]);
  /** @type {[typeof options.drill, string][]} */
  const drills = options.drills.map((drill) => [drill, DRILLS[drill]]);
  const body = () => [
    h("p.aside", "Hand in a working, and better it while the clock runs. A round that you miss comes back later."),
    names.length > 1 && choice("Who is practising?", names, chosen.player, (player) => change(chosen, { player })),
    choice("Which game", Object.entries(GAME_NAMES), chosen.rules, (rules) => change(chosen, { rules, drill: null })),
    chosen.rules === rules &&
      choice("What to practise", [[null, "Anything"], ...drills], chosen.drill, (drill) => change(chosen, { drill })),
    chosen.rules === rules && difficulty(),
    button("Start practising", start, { look: "gold wide", off: chosen.player === null }),
  ];
  openSheet({ title: "Practice", body });
}
