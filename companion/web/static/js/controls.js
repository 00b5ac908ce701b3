// Buttons and small parts that every panel shares.

import { h } from "./dom.js";
import { act } from "./link.js";
import { can, state } from "./store.js";
import { sumOf } from "./words.js";

/** @type {Record<string, string>} */
const ICONS = {
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3z",
  pause: "M8 5v14M16 5v14",
  resume: "M7 4l13 8-13 8z",
  time: "M6 21V4M6 5h12l-3 4 3 4H6",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  tick: "M4 13l5 5L20 6",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  cards: "M9 3h11v15H9zM5 7v14h11",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  ear: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  speaker: "M4 9h4l5-4v14l-5-4H4zM17 9a4 4 0 0 1 0 6",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  ask: "M4 4h16v12H10l-5 4v-4H4z",
  people: "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 15a6 6 0 0 1 3 5",
  phone: "M7 3h10v18H7zM11 18h2",
  history: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  book: "M12 6v14M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1z",
  tiles: "M3 4h18v13H3zM8 21h8",
  reverse: "M4 8h15l-4-4M20 16H5l4 4",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
};

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));
/** For screen readers only.
 * @param {Child} text */
export const unseen = (text) => h("span.unseen", text);

/**
 * @typedef {object} ButtonOptions
 * @property {string | false | null} [icon]
 * @property {string | false | null} [look] its classes
 * @property {unknown} [off] it stays in the tab order, so that the keyboard never loses its place
 * @property {boolean} [bare] only the icon is seen
 * @property {boolean} [repeats] a quick second tap counts, as on a digit
 * @property {boolean} [instant] it acts as the finger comes down
 * @property {unknown} [means] when this changes it is a new control, although it keeps the focus
 */

/** @param {Child} label @param {(() => unknown) | null} onclick @param {ButtonOptions & Attributes} [options] */
export function button(label, onclick, { icon: name, look, off, bare, repeats, instant, means, ...attributes } = {}) {
  const key = typeof label === "string" ? label : undefined;
  const own = { type: "button", key, class: look, "aria-disabled": off ? true : null, onclick: off ? null : onclick };
  const taps = { "data-repeats": repeats, "data-instant": instant, "data-means": means };
  const face = [name && icon(name), bare ? unseen(label) : h("span", label)];
  return h("button.button", { ...own, ...taps, ...attributes }, face);
}

/** A button for one of the referee's actions, if it is allowed just now.
 * @param {Child} label @param {string} action @param {ButtonOptions & Attributes & {fields?: object}} [options] */
export function offer(label, action, { fields, ...options } = {}) {
  return can(action) && button(label, () => act(action, fields), options);
}

/** The same, for an action that decides something about this turn only.
 * @type {typeof offer} */
export const ruling = (label, action, options) =>
  offer(label, action, { key: action, means: state.view.moment, ...options });

/** A large button that says more about itself. Its name is the label alone.
 * @param {string} label @param {string} detail @param {() => unknown} onclick
 * @param {ButtonOptions & Attributes} [options] */
export function entry(label, detail, onclick, options) {
  const own = { key: label, look: "entry", "aria-label": label, "aria-description": detail };
  return button([h("b", label), " ", h("small", detail)], onclick, { ...own, ...options });
}

/** @param {...Child} children */
export function row(...children) {
  return /** @type {unknown[]} */ (children).flat(Infinity).some(Boolean) && h("div.row", children);
}

/** @param {Child} label @param {boolean} on @param {() => unknown} onclick @param {ButtonOptions & Attributes} [options] */
export const toggle = (label, on, onclick, options) => button(label, onclick, { "aria-pressed": on, ...options });

/** @param {string} label @param {...Child} buttons */
export const group = (label, ...buttons) => h("fieldset.choice", { key: label }, h("legend", label), row(buttons));

/** One of the options is chosen.
 * @template T
 * @param {string} label @param {[value: T, label: string][]} options @param {unknown} chosen
 * @param {(value: T) => unknown} choose */
export function choice(label, options, chosen, choose) {
  const buttons = options.map(([value, text]) => toggle(text, value === chosen, () => choose(value)));
  return group(label, buttons);
}

/** @param {string} label @param {boolean} chosen @param {(yes: boolean) => unknown} choose */
export function yesOrNo(label, chosen, choose) {
  return group(
    label,
    toggle("No", !chosen, () => choose(false)),
    toggle("Yes", chosen, () => choose(true)),
  );
}

/** Lengths of time or distances, where 0 is none. One that was set elsewhere is shown among the usual ones.
 * @param {string} label @param {number[]} usual @param {number} chosen @param {(amount: number) => unknown} choose */
export function amounts(label, usual, chosen, choose, unit = " s") {
  const all = [...new Set([...usual, chosen])].sort((a, b) => a - b);
  /** @type {[number, string][]} */
  const options = all.map((amount) => [amount, amount ? amount + unit : "None"]);
  return choice(label, options, chosen, choose);
}

/** @param {(fields: Record<string, HTMLInputElement>, form: HTMLFormElement) => unknown} submit
 * @param {...Child} children */
export function form(submit, ...children) {
  const onsubmit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    submit(Object.fromEntries([...event.target.querySelectorAll("input")].map((one) => [one.name, one])), event.target);
  };
  return h("form", { onsubmit }, children);
}

/** @param {string} label
 * @param {Attributes & {oninput?: (event: {target: HTMLInputElement}) => unknown}} attributes */
export function field(label, attributes) {
  const plain = { autocomplete: "off", spellcheck: "false" };
  return h("label.field", { key: label }, h("span", label), h("input", { ...plain, ...attributes }));
}

/** @param {string} digits @param {(digits: string) => void} enter @param {Child} last the key beside the zero
 * @param {() => void} [rubOut] */
export function digitKeys(digits, enter, last, rubOut = () => enter(digits.slice(0, -1))) {
  const digit = (/** @type {string} */ n) => button(n, () => enter(digits + n), { repeats: true });
  const erase = button("Rub out", rubOut, { icon: "erase", bare: true, repeats: true });
  return h("div.keypad", [..."123456789"].map(digit), erase, digit("0"), last);
}

/** @param {Sum} step */
export function stepLine(step) {
  const sum = step.op === "^" ? [step.args[0], unseen("^"), h("sup", step.args[1])] : sumOf(step);
  return h("span.sum", sum, " = ", h("b", step.result));
}
