// What this page knows: the referee's view, and the few things that are this device's own.

/** @type {State} */
export const state = {
  view: /** @type {never} */ (null),
  link: "connecting",
  refusal: "",
  picture: null,
  me: recalled("name") === "" ? "" : null,
  sheet: null,
  notice: "",
};

let draw = () => {};
let due = false;
let noticeTimer = 0;

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

/** @param {Partial<State>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/** Changes something that a module keeps for itself, and draws the page again.
 * @template {object} T
 * @param {T} own @param {Partial<T>} changes */
export function change(own, changes) {
  Object.assign(own, changes);
  update();
}

/** @param {string} action */
export const can = (action) => state.link === "open" && state.view.allowed.includes(action);

/** Whether the referee would take this action from this player, who is "" at a table with no names.
 * @param {string} player @param {string} action */
export function may(player, action) {
  const { may, over } = state.view;
  if (!can(action)) return false;
  return Object.hasOwn(may, player) ? may[player].includes(action) : over; // a working that is only checked needs no name
}

/** The one player who uses this screen, or null if several do. */
export function onlyPlayer() {
  const { players, practice } = state.view;
  return state.me || practice?.player || (players.length < 2 ? (players[0] ?? "") : null);
}

/** It opens over any other, which Back leads to.
 * @param {Sheet} sheet */
export function openSheet(sheet) {
  sheet.parent = state.sheet;
  update({ sheet, notice: "" });
}

/** @param {Sheet | null} sheet */
function leaveFor(sheet) {
  state.sheet?.onLeave?.();
  update({ sheet });
}

export const goBack = () => leaveFor(state.sheet?.parent ?? null);
export const closeSheet = () => leaveFor(null);

/** @param {string} notice */
export function notify(notice) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => update({ notice: "" }), 7000);
  update({ notice });
}

/** Storage may be switched off, and then nothing is remembered.
 * @param {string} key */
export function recalled(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {}
}
