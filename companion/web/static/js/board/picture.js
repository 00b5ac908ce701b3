// The picture of the table, with each card outlined and named, and those of the present step lit.

import { h } from "../dom.js";
import { state, update } from "../store.js";
import { demonstrated, usedCards } from "./cards.js";
import { marksOf, overlay, strangers } from "./outlines.js";

/** @typedef {{path: string, bitmap?: ImageBitmap, number?: string, busy?: boolean}} Source */

/** @type {Record<string, Source>} */
const sources = { live: { path: "/api/picture" }, deal: { path: "/api/picture/deal" } };
/** @type {WeakMap<HTMLCanvasElement, ImageBitmap | undefined>} */
const painted = new WeakMap();

/** A photo is of one deal, and has no place beside a later one that was typed, or once its cards are gone.
 * @param {View} view */
export function hasPicture({ rule_set, house, deal, round_id, seen, practice }) {
  const current = (house.camera && !practice) || (!round_id && seen.length > 0);
  return rule_set.piece === "card" && Boolean(deal || (state.picture && current));
}

/** `live` insists on the camera. Otherwise the deal's own picture stands in when the real cards cannot be shown.
 * @param {View} view */
export function picture(view, { live = false } = {}) {
  const shown = live ? null : demonstrated(view);
  const lost = shown && view.hand.some(({ corners }, place) => !corners && usedCards(shown).has(place));
  const deal = !live && (lost || !state.picture) ? view.deal : null;
  const kind = deal ? "deal" : "live";
  want(sources[kind], `${view.run} ${deal ? deal.number : state.picture}`, Boolean(deal));
  const size = (deal ?? view).picture_size;
  const marks = [...marksOf(view, deal ?? view), ...(deal || view.drawn ? [] : strangers(view))];
  const { width = 16, height = 9 } = sources[kind].bitmap ?? {};
  const frame = h(
    "div.frame",
    { role: "img", "aria-label": `${deal ? "The deal" : "The table"}, with ${marks.length} cards outlined` },
    h("canvas", { "data-kind": kind }),
    size && overlay(size, marks, shown),
    h("span.tag", deal ? "The deal" : view.house.camera ? "Live" : "Photo"),
  );
  return h("div.picture", { "--shape": width / height }, frame);
}

/** One picture is fetched at a time, so a slow phone gets fewer, and never old ones.
 * @param {Source} source @param {string} number @param {boolean} exactly the last one may not stand in meanwhile */
async function want(source, number, exactly) {
  if (source.busy || source.number === number || document.hidden || state.link !== "open") return;
  Object.assign(source, { busy: true, number }, exactly && { bitmap: undefined });
  try {
    const response = await fetch(source.path);
    const bitmap = await createImageBitmap(await response.blob());
    source.bitmap?.close();
    source.bitmap = bitmap;
  } catch {
    await new Promise((later) => setTimeout(later, 1000));
    source.number = undefined;
  }
  source.busy = false;
  update();
}

export function paintPictures() {
  for (const canvas of document.querySelectorAll("canvas")) {
    const bitmap = sources[canvas.dataset.kind ?? ""]?.bitmap;
    if (painted.get(canvas) === bitmap) continue;
    painted.set(canvas, bitmap);
    Object.assign(canvas, { width: bitmap?.width ?? 0, height: bitmap?.height ?? 0 });
    if (bitmap) canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  }
}
