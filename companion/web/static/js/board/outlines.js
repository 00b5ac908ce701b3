// What is drawn over the picture, in the picture's own pixels.

import { h } from "../dom.js";
import { pickCard } from "../sheets/correct.js";
import { can } from "../store.js";
import { SUITS, sumOf } from "../words.js";
import { usedCards } from "./cards.js";

/** @typedef {Omit<Card, "values"> & {corners: Point[], doubt: string | null, part?: Part, place?: number}} Mark */

/** @type {Record<string, string>} */
const DOUBTS = { too_small: "too small", glare: "glare", covered: "covered", cut_by_edge: "cut off", joker: "joker" };

/** The names are the game's, so that a correction shows on the picture too.
 * @param {View} view @param {Layout} lying where the cards are */
export function marksOf(view, lying) {
  /** @type {(part: Part, cards: Card[], places: Card[]) => Mark[]} */
  const marks = (part, cards, places) =>
    cards.flatMap((card, place) => {
      const corners = places[place]?.corners;
      const doubt = card.rank ? null : (view.seen.find(({ id }) => id === card.id)?.doubt ?? "unclear");
      return corners ? [{ ...card, part, place, corners, doubt }] : [];
    });
  return [...marks("target", view.target_cards, lying.target_cards), ...marks("hand", view.hand, lying.hand)];
}

/** Cards in view that are no part of the deal.
 * @param {View} view */
export function strangers({ seen, target_cards, hand }) {
  return seen.filter(({ id }) => ![...target_cards, ...hand].some((card) => card.id === id));
}

/** @param {Point} size @param {Mark[]} marks @param {Demonstration | null} shown */
export function overlay([width, height], marks, shown) {
  const unit = Math.min(Math.max(median(marks.map(cardWidth)) / 4.2, width / 64), width / 30);
  const lit = marks.filter(({ part, place }) => shown && part === "hand" && usedCards(shown).get(place) === shown.step);
  const holes = lit.map(({ corners }) => `M${grown(corners).join("L")}Z`);
  return h(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "--unit": `${unit}px`, "aria-hidden": true },
    shown && h("path.shade", { d: `M-9999,-9999H19999V19999H-9999Z${holes.join("")}` }),
    marks.map((mark) => outline(mark, unit, lit.includes(mark) ? "lit" : shown && "idle")),
    shown && bubble(shown, lit, [width, height], unit),
  );
}

/** @param {Mark} mark @param {number} unit @param {string | null} look */
function outline({ id, part, place, rank, suit, corners, doubt }, unit, look) {
  const name = doubt ? `? ${DOUBTS[doubt] ?? "unsure"}` : `${rank}${SUITS[suit ?? ""] ?? ""}`;
  const onclick = part && can("change_card") ? () => pickCard(part, place) : null;
  const [x, y] = [centre(corners)[0], Math.max(...corners.map(([, y]) => y)) - unit * 0.3];
  return h(
    "g.mark",
    { key: id ?? `${part} ${place}`, class: [look, part && `of-${part}`, doubt && "unsure"], onclick },
    h("polygon", { points: grown(corners).join(" ") }),
    pill(name, [x, y], doubt ? unit * 0.85 : unit),
  );
}

/** @param {Demonstration} shown @param {Mark[]} lit @param {Point} pictureSize @param {number} unit */
function bubble({ steps, step, value }, lit, [width, height], unit) {
  const text = steps.length ? `${sumOf(steps[step])} = ${steps[step].result}` : String(value);
  const size = Math.min(Math.max(unit * 1.9, width / 22), (width * 1.4) / text.length);
  const points = lit.flatMap(({ corners }) => corners);
  const [top, bottom] = [Math.min(...points.map(([, y]) => y)), Math.max(...points.map(([, y]) => y))];
  const y = top > size * 2.2 ? top - size * 1.1 : Math.min(bottom + size * 1.5, height - size);
  const margin = pillWidth(text, size) / 2 + unit;
  const x = Math.min(Math.max(centre(points)[0], margin), width - margin);
  return h("g.bubble", { key: text }, pill(text, lit.length ? [x, y] : [width / 2, height / 2], size));
}

/** @param {string} text @param {Point} middle @param {number} size */
function pill(text, [x, y], size) {
  const width = pillWidth(text, size);
  return [
    h("rect", { x: x - width / 2, y: y - size * 0.72, width, height: size * 1.44, rx: size * 0.45 }),
    h("text", { x, y: y + size * 0.35, "font-size": size }, text),
  ];
}

/** @param {string} text @param {number} size */
const pillWidth = (text, size) => size * (text.length * (text.length > 3 ? 0.48 : 0.62) + 0.9);
/** @param {Point[]} points */
const centre = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

/** A little larger, so that the outline lies on the table and not on the white card.
 * @param {Point[]} corners */
function grown(corners) {
  const middle = centre(corners);
  return corners.map((corner) => corner.map((along, axis) => Math.round(middle[axis] + (along - middle[axis]) * 1.05)));
}

/** @param {Mark} mark */
function cardWidth({ corners: [a, b, c] }) {
  return Math.min(Math.hypot(a[0] - b[0], a[1] - b[1]), Math.hypot(b[0] - c[0], b[1] - c[1]));
}
