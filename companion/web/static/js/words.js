// How cards, steps and times are written.

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
const LETTER_VALUES = { A: [1, 11], J: [5], Q: [8], K: [10] };
const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷" };
const FREE = { square: "squares", sqrt: "square roots", "!": "factorials" };
const ORDINALS = { one: "st", two: "nd", few: "rd", other: "th" };

export const GAME_NAMES = { cards: "The card game", tv: "The TV game" };

export const rankName = (rank) => RANK_NAMES[rank] ?? rank;
export const valuesOf = (rank) => LETTER_VALUES[rank] ?? [Number(rank)];
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export function digitOf(rank, place) {
  const [value] = valuesOf(rank);
  return value === 10 ? Number(place === 0) : value;
}

/** The left of a step, in a form that the judge reads. */
export function sumOf({ op, args: [a, b] }) {
  if (op in SIGNS) return `${a} ${SIGNS[op]} ${b}`;
  if (op === "root") return rootOf(a, Number(b));
  return { "^": `${a}^${b}`, square: `${a}²`, sqrt: `√${a}`, "!": `${a}!` }[op];
}

function rootOf(value, degree) {
  const ending = ORDINALS[new Intl.PluralRules("en", { type: "ordinal" }).select(degree)];
  return { 2: `√${value}`, 3: `∛${value}` }[degree] ?? `${degree}${ending} root of ${value}`;
}

export function freeOperations({ operations }) {
  const names = listed(Object.entries(FREE).flatMap(([op, name]) => (operations.includes(op) ? [name] : [])));
  return names && `${names[0].toUpperCase()}${names.slice(1)} take no further card.`;
}

export const largeTiles = ({ pack }) => `The large tiles are ${listed(pack.filter((tile) => Number(tile) > 10))}.`;

export function nearness(value, target) {
  return value === target ? "on target" : `${value > target ? value - target : target - value} away`;
}
