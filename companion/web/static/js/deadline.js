// Nobody runs out of time unwarned, or while they are tapping or typing.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { act } from "./link.js";
import { can, state } from "./store.js";
import { minutes } from "./words.js";

const OFTENEST = 1000; // milliseconds
const WHILE_THE_BOARD_IS_COVERED = 3000;

let busyAt = -Infinity;

/** The seconds left, on the button that asks for more.
 * @param {View} view */
export function countdown({ deadline }) {
  if (!deadline || state.link !== "open") return null;
  const left = deadline.left < 100 ? `${deadline.left} s` : minutes(deadline.left);
  return button([h("b", left), " ", h("small", "More time")], () => act("wait"), {
    key: "wait",
    look: deadline.warned ? "countdown warned" : "countdown",
    off: !can("wait"),
  });
}

/** A rival's taps on their own phone do not lengthen a caller's turn. */
function busy() {
  const { view, me } = state;
  const anothers = me && view?.hearing?.player && view.hearing.player !== me;
  if (!view?.deadline || anothers || !can("busy") || performance.now() - busyAt < OFTENEST) return;
  busyAt = performance.now();
  act("busy");
}

for (const kind of ["pointerdown", "keydown", "input"]) document.addEventListener(kind, busy, true);
setInterval(() => {
  const covered = state.sheet || document.querySelector(".welcome");
  if (covered && state.view.deadline?.kind === "deal" && !document.hidden) busy();
}, WHILE_THE_BOARD_IS_COVERED);
