// Past games, the latest first, each round with its picture.

/** @import {Series} from "./progress.js" */

import { button, icon } from "../controls.js";
import { h } from "../dom.js";
import { ask, request } from "../link.js";
import { change, openSheet, state } from "../store.js";
import { counted, GAME_NAMES, listed, nearness } from "../words.js";
import { progressChart } from "./progress.js";
import { changeResult, ownResult } from "./results.js";

/**
 * @typedef {{player: string | null, working: string | null, valid: boolean, message: string}} PastVerdict
 * @typedef {object} PastRound
 * @property {number} round
 * @property {number} target
 * @property {string[]} hand
 * @property {boolean} won
 * @property {string[]} winners
 * @property {Record<string, number>} points
 * @property {Claim[]} declarations
 * @property {PastVerdict[]} verdicts
 * @property {string | null} answer
 * @property {number | null} distance of the answer
 * @property {string | null} picture
 * @typedef {object} PastGame
 * @property {number} game
 * @property {View["game_id"]} id
 * @property {string | null} started
 * @property {string} rules
 * @property {RuleSet | null} rule_set
 * @property {boolean} practice
 * @property {boolean} finished
 * @property {string[]} winners
 * @property {Record<string, number>} scores
 * @property {number} total
 * @property {PastRound[]} rounds
 */

const REFRESH = 700; // milliseconds

export function openHistory() {
  /** @type {{games: PastGame[] | null, skipped: string[], progress: Series[]}} */
  const past = { games: null, skipped: [], progress: [] };
  const more = async () => {
    const known = past.games ?? [];
    const reply = await ask(`/api/history${known.length ? `?before=${known.at(-1)?.game}` : ""}`);
    if (reply && known.length >= (past.games?.length ?? 0))
      change(past, { games: [...known, ...reply.games], skipped: reply.skipped });
  };
  const body = () => [
    past.progress.map(progressChart),
    past.skipped.map((sentence) => h("p.warning", sentence)),
    past.games?.length === 0 && h("p.aside", "No round has been played yet."),
    past.games?.map(pastGame),
    (past.games?.at(-1)?.game ?? 0) > 1 && button("Earlier games", more),
  ];
  openSheet({ title: "History", body, wide: true });
  more();
  ask("/api/progress").then((reply) => reply && change(past, { progress: reply.progress }));
}

/** @param {PastGame} past */
function pastGame(past) {
  const { game, id, started, rules, practice, scores, total, rounds, winners } = past;
  const when = started && new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const totals = Object.entries(scores).map(([name, score]) => [" · ", h("bdi", name), ` ${score}`]);
  const { game_id, round_number, over } = state.view;
  const finished = rounds.filter(({ round }) => id !== game_id || over || round !== round_number);
  const won = past.finished && !practice && winners.length > 0;
  return h(
    "div.game",
    { key: game },
    h(
      "h3",
      `Game ${game}`,
      practice && ": practice",
      won && [winners.length > 1 ? ": a tie between " : ": won by ", h("bdi", listed(winners))],
    ),
    h(
      "p.aside",
      GAME_NAMES[rules] ?? rules,
      when && ` · ${when}`,
      totals,
      total > 0 && ` · ${counted(total, "point")}`,
    ),
    h("ul.rounds", finished.map((round) => pastRound(round, () => changePast(past, round.round))).reverse()),
  );
}

/** The game is fetched again while the sheet is open, since a change may wait for another player's word.
 * @param {PastGame} past @param {number} round */
function changePast(past, round) {
  const own = past.id === state.view.game_id;
  const stored = () => {
    const { target, winners, points } = /** @type {PastRound} */ (past.rounds.find((one) => one.round === round));
    return { target, winners, won: points, points: Math.max(0, ...Object.values(points)) };
  };
  if (own) changeResult(ownResult(round));
  else {
    const [names, bands] = [Object.keys(past.scores), past.rule_set?.bands ?? []];
    changeResult({ game: past.game, round, names, bands, result: stored });
  }
  const { sheet } = state;
  const refresh = async () => {
    const reply = await request(`/api/history?before=${past.game + 1}`);
    if (reply.games?.[0]?.game === past.game) change(past, reply.games[0]);
  };
  const timer = setInterval(() => {
    if (state.sheet !== sheet) clearInterval(timer);
    refresh();
  }, REFRESH);
}

/** A round of the card game is one point, which goes without saying.
 * @param {PastRound} round */
function result({ won, winners, points }) {
  const score = (/** @type {string} */ name) => (points[name] > 1 ? ` (${counted(points[name], "point")})` : "");
  const others = Object.keys(points).filter((name) => name && !winners.includes(name));
  const scored = (/** @type {string[]} */ names) => listed(names.map((name) => name + score(name)));
  const verb = winners.length > 1 ? "a tie between" : "won by";
  if (winners.length) return `${verb} ${scored(winners)}${others.length ? `; also ${scored(others)}` : ""}`;
  return won ? `won${score("")}` : "no winner";
}

/** A line breaks between steps rather than within one.
 * @param {string} text */
function stepwise(text) {
  const steps = text.split(/\s*[\n;]\s*/).filter(Boolean);
  return h("code.stepwise", ...steps.map((step, n) => h("span", step, n < steps.length - 1 ? "; " : " ")));
}

/** @param {PastRound} past @param {() => void} changeIt */
function pastRound(past, changeIt) {
  const { round, target, hand, answer, distance, picture } = past;
  const declared = past.declarations.map(({ player, number }, n) => [
    n > 0 && ", ",
    h("bdi", player),
    ` ${number} (${nearness(number, target)})`,
  ]);
  const verdicts = past.verdicts.map(({ player, valid, working, message }) =>
    h(
      "p.ruling",
      icon(valid ? "tick" : "close"),
      h("span", player && [h("b", h("bdi", player)), ": "], working && stepwise(working), message),
    ),
  );
  return h(
    "li",
    picture && h("img", { src: picture, alt: `The deal of round ${round}`, loading: "lazy" }),
    h("p.aside", `Round ${round} · ${result(past)}`),
    h("p.summary", h("b", target), ` from ${hand.join(", ")}`),
    declared.length > 0 && h("p.aside", "Declared: ", declared),
    verdicts,
    answer && h("p.aside", distance ? `The closest possible, ${distance} away` : "Answer", ": ", stepwise(answer)),
    button("Change the result", changeIt, { "aria-label": `Change the result of round ${round}` }),
  );
}
