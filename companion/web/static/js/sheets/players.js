// Who plays. Each change is also saved for the next start.

import { amounts, button, field, form, unseen } from "../controls.js";
import { h } from "../dom.js";
import { act, ask } from "../link.js";
import { closeSheet, notify, openSheet, state } from "../store.js";

const LONGEST_NAME = 40;

/** @param {string} label @param {string} verb @param {(name: string) => unknown} take @param {string} [value] */
function nameForm(label, verb, take, value) {
  const input = field(label, { name: "name", maxlength: LONGEST_NAME, required: true, autocapitalize: "words", value });
  return form(
    ({ name }) => {
      const tidy = name.value.replace(/\s+/g, " ").trim();
      if (tidy && take(tidy) !== false && !value) name.value = "";
    },
    h("div.inline", input, button(verb, null, { type: "submit", look: "gold" })),
  );
}

let unsaved = 0; // changes that were made here

/** @param {string} action @param {object} fields */
function apply(action, fields) {
  unsaved += 1;
  act(action, fields);
}

/** Called when the players have changed. A guest who only joins by phone is not saved.
 * @param {View} view */
export function savePlayers({ players, roster }) {
  if (!unsaved) return;
  const handicaps = roster
    .filter(({ left, handicap }) => !left && Object.values(handicap).some(Boolean))
    .map(
      ({ name, handicap: has }) =>
        `${name}: head start ${has.head_start}, allowance ${has.allowance}, extra time ${has.extra_time}`,
    );
  unsaved -= 1;
  ask("/api/settings", { players, handicaps });
}

/** @param {string} name @param {string[]} others */
function taken(name, others) {
  const twin = others.find((other) => other.toLowerCase() === name.toLowerCase());
  if (twin) notify(`There is already a player called ${twin}. Choose another name.`);
  return Boolean(twin);
}

/** @param {string} name */
function add(name) {
  const names = [...state.view.players, name];
  return !taken(name, state.view.players) && apply("players", { names });
}

/** @param {Player} player */
function line({ id, name, left, points }) {
  /** @param {string} verb @param {() => unknown} tap */
  const control = (verb, tap) => button([verb, unseen(` ${name}`)], tap, { key: verb });
  const controls = left
    ? control("Bring back", () => apply("join", { player: name }))
    : [control("Edit", () => editPlayer(id)), control("Remove", () => apply("leave", { player: name }))];
  return h("li", { key: id, class: left && "gone" }, h("bdi", name), h("b", points), controls);
}

export function openPlayers() {
  const body = () => [
    state.view.roster.length
      ? h("ul.list", state.view.roster.map(line))
      : h("p.aside", "Names are only needed for keeping score."),
    nameForm("Add a player", "Add", add),
    button("Done", closeSheet),
  ];
  openSheet({ title: "Players", body });
}

/** @param {Player} player */
function handicaps({ name, handicap }) {
  /** @param {string} label @param {keyof typeof handicap} kind @param {number[]} usual @param {string} [unit] */
  const one = (label, kind, usual, unit) =>
    amounts(
      label,
      usual,
      handicap[kind],
      (amount) => apply("handicap", { player: name, ...handicap, [kind]: amount }),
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
  /** @param {string} player @param {string} name */
  const rename = (player, name) => {
    const { roster } = state.view;
    const others = roster.flatMap((other) => (other.id === id || other.left ? [] : [other.name]));
    if (taken(name, others)) return;
    apply("rename", { player, name });
    openPlayers();
  };
  const body = () => {
    const player = playerIn(state.view);
    return (
      player && [
        nameForm("Name", "Rename", (name) => rename(player.name, name), player.name),
        handicaps(player),
        button("Done", openPlayers),
      ]
    );
  };
  openSheet({ title: playerIn(state.view)?.name ?? "", body, stillWanted: (view) => Boolean(playerIn(view)) });
}
