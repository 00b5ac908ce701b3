// Who plays, and with what handicap. A name that has been typed is kept however the sheet is left.

import { amounts, button, field, form, unseen } from "../controls.js";
import { pickName } from "../devices/seat.js";
import { h } from "../dom.js";
import { act } from "../link.js";
import { change, closeSheet, goBack, notify, openSheet, state } from "../store.js";

const LONGEST_NAME = 40;
const newcomer = { name: "" };

/** @param {string} name */
const tidy = (name) => name.replace(/\s+/g, " ").trim();

/** @param {string} label @param {{name: string}} typed */
function nameField(label, typed) {
  return field(label, {
    maxlength: LONGEST_NAME,
    autocapitalize: "words",
    value: typed.name,
    oninput: ({ target }) => change(typed, { name: target.value }),
  });
}

/** @param {string} name @param {string[]} others */
function taken(name, others) {
  const twin = others.find((other) => other.toLowerCase() === name.toLowerCase());
  if (twin) notify(`There is already a player called ${twin}. Choose another name.`);
  return Boolean(twin);
}

/** Several may be typed at once, with commas between them. */
export function addTypedNames() {
  const { players } = state.view;
  const names = newcomer.name.split(",").map(tidy).filter(Boolean);
  if (!names.length || names.some((name, n) => taken(name, [...players, ...names.slice(0, n)]))) return;
  act("players", { names: [...players, ...names] });
  change(newcomer, { name: "" });
}

/** @param {Player} player */
function line({ id, name, left, points }) {
  /** @param {string} verb @param {() => unknown} tap */
  const control = (verb, tap) => button([verb, unseen(` ${name}`)], tap, { key: verb });
  const controls = left
    ? control("Bring back", () => act("join", { player: name }))
    : [control("Edit", () => editPlayer(id)), control("Remove", () => act("leave", { player: name }))];
  return h("li", { key: id, class: left && "gone" }, h("bdi", name), h("b", points), controls);
}

export const playersList = () => [
  state.view.roster.length > 0 && h("ul.list", state.view.roster.map(line)),
  form(addTypedNames, h("div.inline", nameField("Add a player", newcomer), button("Add", null, { type: "submit" }))),
];

export function openPlayers() {
  const body = () => [
    !state.view.roster.length && h("p.aside", "Names are only needed for keeping score."),
    playersList(),
    button(state.me ? "Change who plays on this device" : "Make this device one player’s", pickName, { look: "plain" }),
    button("Done", closeSheet, { look: "gold" }),
  ];
  openSheet({ title: "Players", body, onLeave: addTypedNames });
}

/** @param {Player} player */
function handicaps({ name, handicap }) {
  /** @param {string} label @param {keyof typeof handicap} kind @param {number[]} usual @param {string} [unit] */
  const one = (label, kind, usual, unit) =>
    amounts(
      label,
      usual,
      handicap[kind],
      (amount) => act("handicap", { player: name, ...handicap, [kind]: amount }),
      unit,
    );
  return [
    h("p.aside", "A handicap helps this player, so that a child can beat a parent."),
    one("Head start before others may call", "head_start", [0, 10, 20, 30, 60]),
    one("Counts as on target within", "allowance", [0, 1, 2, 5, 10], ""),
    one("More time to show working", "extra_time", [0, 15, 30, 60]),
  ];
}

/** @param {string} id */
function editPlayer(id) {
  const playerIn = (/** @type {View} */ view) => view.roster.find((player) => player.id === id && !player.left);
  const typed = { name: playerIn(state.view)?.name ?? "" };
  const title = typed.name;
  const rename = () => {
    const [player, name] = [playerIn(state.view)?.name, tidy(typed.name)];
    const others = state.view.players.filter((other) => other !== player);
    if (player && name && name !== title && !taken(name, others)) act("rename", { player, name });
  };
  const body = () => {
    const player = playerIn(state.view);
    return (
      player && [form(goBack, nameField("Name", typed)), handicaps(player), button("Done", goBack, { look: "gold" })]
    );
  };
  openSheet({ title, body, onLeave: rename, stillWanted: (view) => Boolean(playerIn(view)) });
}
