// How cards, steps and times are written.

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
/** @type {Record<string, string>} */
export const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
export const GAME_NAMES = { cards: "The card game", junior: "The junior game", tv: "The TV game" };

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, number[]>} */
const LETTER_VALUES = { A: [1, 11], J: [5], Q: [8], K: [10] };
/** @type {[Op, string][]} */
const FREE = [
  ["square", "squares"],
  ["sqrt", "square roots"],
  ["!", "factorials"],
];
/** @type {Record<string, string>} */
const ORDINALS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @type {Record<Op, [sign: string, name: string]>} */
export const OPERATIONS = {
  "+": ["+", "plus"],
  "-": ["−", "minus"],
  "*": ["×", "times"],
  "/": ["÷", "divided by"],
  square: ["x²", "squared"],
  sqrt: ["√", "square root"],
  "!": ["x!", "factorial"],
  "^": ["xʸ", "to the power of"],
  root: ["ʸ√", "root"],
};
export const ALL_OPERATIONS = /** @type {Op[]} */ (Object.keys(OPERATIONS));

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;
/** @param {string} rank */
export const valuesOf = (rank) => LETTER_VALUES[rank] ?? [Number(rank)];
/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @param {number} seconds */
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {string} rank @param {number} place */
export function digitOf(rank, place) {
  const [value] = valuesOf(rank);
  return value === 10 ? Number(place === 0) : value;
}

/** The left of a step, in a form that the judge reads.
 * @param {Omit<Sum, "result">} step */
export function sumOf({ op, args: [a, b] }) {
  if (op === "root") return rootOf(a, Number(b));
  const usual = { "+": `${a} + ${b}`, "-": `${a} − ${b}`, "*": `${a} × ${b}`, "/": `${a} ÷ ${b}` };
  return { ...usual, "^": `${a}^${b}`, square: `${a}²`, sqrt: `√${a}`, "!": `${a}!` }[op];
}

/** @param {number | string} value @param {number} degree */
function rootOf(value, degree) {
  const ending = ORDINALS[new Intl.PluralRules("en", { type: "ordinal" }).select(degree)];
  return degree === 3 ? `∛${value}` : `${degree}${ending} root of ${value}`;
}

export const LETTERS_WORTH = "An ace is 1 or 11, a jack 5, a queen 8 and a king 10.";

/** @param {RuleSet} rules */
export function freeOperations({ operations }) {
  const names = listed(FREE.filter(([op]) => operations.includes(op)).map(([, name]) => name));
  return names && `${names[0].toUpperCase()}${names.slice(1)} take no further card.`;
}

/** @param {RuleSet} rules */
export const largeTiles = ({ pack }) => `The large tiles are ${listed(pack.filter((tile) => Number(tile) > 10))}.`;

/** @param {number | string} value @param {number} target */
export function nearness(value, target) {
  const difference = BigInt(value) - BigInt(target);
  return difference ? `${difference > 0 ? difference : -difference} away` : "on target";
}
