// Past games, the latest first, each round with its picture.

import { button, icon } from "../controls.js";
import { h } from "../dom.js";
import { ask } from "../link.js";
import { openSheet, update } from "../store.js";
import { GAME_NAMES, listed } from "../words.js";

export function openHistory() {
  let games = null;
  const more = async () => {
    const reply = await ask(`/api/history${games?.length ? `?before=${games.at(-1).game}` : ""}`);
    if (reply) update(void (games = [...(games ?? []), ...reply.games]));
  };
  const body = () => [
    games?.length === 0 && h("p.aside", "No round has been played yet."),
    games?.map(pastGame),
    games?.at(-1)?.game > 1 && button("Earlier games", more),
  ];
  openSheet({ title: "History", body, wide: true });
  more();
}

function pastGame({ game, started, rules, scores, rounds }) {
  const when = new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const totals = Object.entries(scores).map(([name, score]) => [" · ", h("bdi", name), ` ${score}`]);
  return h(
    "div.game",
    { key: game },
    h("h3", `Game ${game}`),
    h("p.aside", `${GAME_NAMES[rules] ?? rules} · ${when}`, totals),
    h("ul.rounds", [...rounds].reverse().map(pastRound)),
  );
}

function pastRound({ round, target, hand, winners, answer, picture, verdicts }) {
  const ruling = ({ valid, working, message }) =>
    h("p.ruling", icon(valid ? "tick" : "close"), h("span", working && h("code", working), " ", message));
  return h(
    "li",
    picture && h("img", { src: picture, alt: `The deal of round ${round}`, loading: "lazy" }),
    h("p.aside", `Round ${round}`, winners.length > 0 && ` · won by ${listed(winners)}`),
    h("p.summary", h("b", target), ` from ${hand.join(" ")}`),
    verdicts.map(ruling),
    answer && h("p.aside", `Answer: ${answer}`),
  );
}
