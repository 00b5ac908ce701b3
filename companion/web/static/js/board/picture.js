// The picture of the table, with each card outlined and named, and those of the present step lit.

import { demonstrating, usedCards } from "./cards.js";
import { h } from "../dom.js";
import { pickCard } from "../sheets/correct.js";
import { can, state, update } from "../store.js";
import { verdictInView } from "./verdict.js";
import { sumOf, SUITS } from "../words.js";

const DOUBTS = { too_small: "too small", glare: "glare", covered: "covered", cut_by_edge: "cut off", joker: "joker" };

const fetched = { live: { path: "/api/picture" }, deal: { path: "/api/picture/deal" } };

/** A photo is of one deal, and has no place beside a later one that was typed. */
export function hasPicture({ rule_set, house, deal, round_id }) {
  return rule_set.piece === "card" && Boolean(deal || (state.picture && (house.camera || !round_id)));
}

/** `live` insists on the camera. Otherwise the deal's own picture stands in when the real cards cannot be shown. */
export function picture(view, { live = false } = {}) {
  const lost = demonstrating(view) && [...usedCards(view).keys()].some((place) => !view.hand[place]?.corners);
  const kept = !live && view.deal && (lost || !state.picture || verdictInView(view)?.working);
  const kind = kept ? "deal" : "live";
  want(fetched[kind], `${view.run} ${kept ? view.deal.number : state.picture}`);
  const size = kept ? view.deal.picture_size : view.picture_size;
  const marks = kept ? marksOf(view, view.deal) : [...marksOf(view, view), ...strangers(view)];
  const { width = 16, height = 9 } = fetched[kind].bitmap ?? {};
  const frame = h(
    "div.frame",
    { role: "img", "aria-label": `${kept ? "The deal" : "The table"}, with ${marks.length} cards outlined` },
    h("canvas", { "data-kind": kind }),
    size && overlay(view, size, marks, !live && demonstrating(view)),
    h("span.tag", kept ? "The deal" : view.house.camera ? "Live" : "Photo"),
  );
  return h("div.picture", { "--shape": width / height }, frame);
}

/** One picture is fetched at a time, so a slow phone gets fewer, and never old ones. */
async function want(source, number) {
  if (source.busy || source.number === number || document.hidden || state.link !== "open") return;
  Object.assign(source, { busy: true, number });
  try {
    const response = await fetch(source.path);
    const bitmap = await createImageBitmap(await response.blob());
    source.bitmap?.close();
    source.bitmap = bitmap;
  } catch {
    setTimeout(() => update(void (source.number = null)), 1000);
  }
  source.busy = false;
  update();
}

export function paintPictures() {
  for (const canvas of document.querySelectorAll(".picture canvas")) {
    const { bitmap } = fetched[canvas.dataset.kind];
    if (!bitmap || canvas.painted === bitmap) continue;
    Object.assign(canvas, { painted: bitmap, width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
  }
}

/** The names are the game's, so that a correction shows on the picture too. */
function marksOf(view, lying) {
  const marks = (part, cards, places) =>
    cards.map((card, place) => {
      const seen = view.seen.find(({ id }) => id === card.id);
      return {
        ...card,
        part,
        place,
        corners: places[place]?.corners,
        doubt: card.rank ? null : (seen?.doubt ?? "unclear"),
      };
    });
  const all = [...marks("target", view.target_cards, lying.target_cards), ...marks("hand", view.hand, lying.hand)];
  return all.filter(({ corners }) => corners);
}

function strangers({ seen, target_cards, hand }) {
  return seen.filter(({ id }) => ![...target_cards, ...hand].some((card) => card.id === id));
}

function overlay(view, [width, height], marks, stepping) {
  const unit = Math.min(Math.max(median(marks.map(cardWidth)) / 4.2, width / 64), width / 30);
  const used = stepping ? usedCards(view) : new Map();
  const stepOf = (mark) => (mark.part === "hand" ? used.get(mark.place) : undefined);
  const lit = stepping ? marks.filter((mark) => stepOf(mark) === view.demonstration.step) : [];
  const hole = ({ corners }) => `M${grown(corners).join("L")}Z`;
  return h(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "--unit": `${unit}px`, "aria-hidden": true },
    stepping && h("path.shade", { d: `M-9999,-9999H19999V19999H-9999Z${lit.map(hole).join("")}` }),
    marks.map((mark) => outline(mark, unit, lit.includes(mark) ? "lit" : stepping && "idle")),
    stepping && bubble(view.demonstration, lit, [width, height], unit),
  );
}

function outline({ id, part, place, rank, suit, corners, doubt }, unit, look) {
  const name = doubt ? `? ${DOUBTS[doubt] ?? "unsure"}` : `${rank}${SUITS[suit] ?? ""}`;
  const onclick = part && can("change_card") ? () => pickCard(part, place) : null;
  const [x, y] = [centre(corners)[0], Math.max(...corners.map(([, y]) => y)) - unit * 0.3];
  const attributes = { key: id ?? `${part} ${place}`, class: [look, doubt && "unsure"], onclick };
  return h(
    "g.mark",
    attributes,
    h("polygon", { points: grown(corners).join(" ") }),
    pill(name, x, y, doubt ? unit * 0.85 : unit),
  );
}

function bubble({ steps, step, value }, lit, [width, height], unit) {
  const text = steps.length ? `${sumOf(steps[step])} = ${steps[step].result}` : String(value);
  const size = Math.min(Math.max(unit * 1.9, width / 22), (width * 1.4) / text.length);
  const points = lit.flatMap(({ corners }) => corners);
  const [top, bottom] = [Math.min(...points.map(([, y]) => y)), Math.max(...points.map(([, y]) => y))];
  const y = !lit.length
    ? height / 2
    : top > size * 2.2
      ? top - size * 1.1
      : Math.min(bottom + size * 1.5, height - size);
  const margin = pillWidth(text, size) / 2 + unit;
  const x = lit.length ? Math.min(Math.max(centre(points)[0], margin), width - margin) : width / 2;
  return h("g.bubble", { key: text }, pill(text, x, y, size));
}

function pill(text, x, y, size) {
  const width = pillWidth(text, size);
  return [
    h("rect", { x: x - width / 2, y: y - size * 0.72, width, height: size * 1.44, rx: size * 0.45 }),
    h("text", { x, y: y + size * 0.35, "font-size": size }, text),
  ];
}

const pillWidth = (text, size) => size * (text.length * (text.length > 3 ? 0.48 : 0.62) + 0.9);
const centre = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

/** A little larger, so that the outline lies on the table and not on the white card. */
function grown(corners) {
  const middle = centre(corners);
  return corners.map((corner) => corner.map((along, axis) => Math.round(middle[axis] + (along - middle[axis]) * 1.05)));
}

function cardWidth({ corners: [a, b, c] }) {
  return Math.min(Math.hypot(a[0] - b[0], a[1] - b[1]), Math.hypot(b[0] - c[0], b[1] - c[1]));
}
