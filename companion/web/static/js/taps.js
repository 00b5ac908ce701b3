// A tap does what the player saw. A control ignores a finger that came down before anyone could have seen it there.

import { state } from "./store.js";

const INERT = 500; // milliseconds; longer than a double tap, or than it takes to stop a finger on its way
const NUDGE = 6; // pixels by which a control may move and still be under the same finger

/** @type {WeakMap<Element, number>} when each control took its present place and meaning */
const shownAt = new WeakMap();
let coveredAt = -Infinity;
let moments = { before: "", now: "", changedAt: -Infinity };
/** @typedef {{control: HTMLElement | null, at: number}} Press */
/** @type {Press | null} */
let pressing = null;
/** @type {Press} */
let counted = { control: null, at: -Infinity };

/** Draws, and notes each control that has appeared, moved or changed its meaning.
 * @param {() => void} draw */
export function watchControls(draw) {
  const before = places();
  draw();
  const now = state.view?.moment ?? "";
  if (now !== moments.now) moments = { before: moments.now || now, now, changedAt: performance.now() };
  for (const [control, { edges, means }] of places()) {
    const was = before.get(control);
    const same = was && was.means === means && edges.every((edge, n) => Math.abs(edge - was.edges[n]) <= NUDGE);
    if (!same) shownAt.set(control, performance.now());
  }
}

/** Milliseconds from the game's last moving on to this key.
 * @param {KeyboardEvent} event */
export const sinceChange = ({ timeStamp }) => timeStamp - moments.changedAt;

/** The moment that a player can have taken in before pressing a key.
 * @param {KeyboardEvent} event */
export const momentSeen = (event) => (sinceChange(event) < INERT ? moments.before : moments.now);

/** When a sheet opens or closes, everything under a finger is new. */
export function coverControls() {
  coveredAt = performance.now();
}

/** Offsets leave out scrolling and animation, which are not the page moving a control. */
function places() {
  const place = (/** @type {HTMLElement} */ control) => {
    let [x, y] = [0, 0];
    for (let /** @type {Element | null} */ box = control; box instanceof HTMLElement; box = box.offsetParent) {
      [x, y] = [x + box.offsetLeft, y + box.offsetTop];
    }
    return { edges: [x, y, x + control.offsetWidth, y + control.offsetHeight], means: control.dataset.means };
  };
  return new Map([...document.querySelectorAll("button")].map((control) => [control, place(control)]));
}

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);

/** @param {Press} press */
function counts({ control, at }) {
  const again = control && control === counted.control && !("repeats" in control.dataset);
  const newest = Math.max(coveredAt, (control && shownAt.get(control)) ?? -Infinity, again ? counted.at : -Infinity);
  if (at - newest < INERT) return false;
  counted = { control: control?.onclick || control?.matches("[type=submit]") ? control : null, at };
  return true;
}

/** A buzzer acts as the finger comes down: that is the order of the calls, and two fingers at once make no click.
 * @param {PointerEvent} event */
function onPress(event) {
  const control = controlOf(event);
  pressing = { control, at: event.timeStamp };
  if (control && "instant" in control.dataset && event.button === 0 && counts(pressing)) control.click();
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!pressing || event.detail === 0) return; // a key acts on what has the focus, which a new control has not
  const [press, control] = [pressing, controlOf(event)];
  pressing = null;
  if (!(press.control && "instant" in press.control.dataset) && counts({ control, at: press.at })) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("pointerdown", onPress, true);
document.addEventListener("click", onClick, true);
