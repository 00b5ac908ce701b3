// The steps of a working, and the numbers that they leave. The arithmetic is in BigInts, so every result is exact.

import { sumOf, valuesOf } from "../words.js";

/** @typedef {{place: number, value: string, rank?: string, used?: boolean}} Operand */
/** @typedef {{op: Op, args: string[], result: string, places: number[]}} Move */

const LARGEST = 10n ** 24n; // the judge takes far more, if it is typed
const TOO_LARGE = LARGEST + 1n;

/** Each gives 0 where the result would be no whole number.
 * @type {Record<Op, (a: bigint, b: bigint) => bigint>} */
const ARITHMETIC = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (a % b ? 0n : a / b),
  "^": (a, b) => (a === 1n ? 1n : b > 80n ? TOO_LARGE : a ** b),
  root: (a, b) => (b < 2n || b > 80n ? 0n : wholeRoot(a, b)),
  square: (a) => a * a,
  sqrt: (a) => wholeRoot(a, 2n),
  "!": (a) => (a > 30n ? TOO_LARGE : factorial(a)),
};
/** @type {Partial<Record<Op, Op>>} */
const FREE_WITH_A_TWO = { "^": "square", root: "sqrt" };

/** @param {bigint} n @returns {bigint} */
const factorial = (n) => (n < 2n ? 1n : n * factorial(n - 1n));

/** @param {bigint} value @param {bigint} degree */
function wholeRoot(value, degree) {
  if (value > LARGEST) return TOO_LARGE;
  const guess = BigInt(Math.round(Number(value) ** (1 / Number(degree))));
  return guess ** degree === value ? guess : 0n;
}

/** @param {Op} op @param {string[]} args */
const resultOf = (op, [a, b]) => ARITHMETIC[op](BigInt(a), BigInt(b ?? 0));

/** @param {Op} op */
export const takesTwo = (op) => ARITHMETIC[op].length === 2;

/** What each place in the hand offers: a card's values, or a result, which takes the place of its first operand.
 * @param {string[]} hand @param {Move[]} moves */
export function operandsOf(hand, moves) {
  /** @type {Operand[][]} */
  const offered = hand.map((rank, place) => valuesOf(rank).map((value) => ({ place, rank, value: String(value) })));
  for (const { places, result } of moves) {
    for (const place of places) offered[place] = offered[place].map((operand) => ({ ...operand, used: true }));
    offered[places[0]] = [{ place: places[0], value: result }];
  }
  return offered;
}

/** @param {Op} op @param {Operand[]} operands @param {RuleSet} rules
 * @returns {Move | string} the step, or why it is against the rules */
export function move(op, operands, rules) {
  const [first, second] = operands;
  if (first.place === second?.place) return "A number can be used only once. Tap another.";
  const free = second?.value === "2" && FREE_WITH_A_TWO[op];
  if (free && rules.operations.includes(free)) return move(free, [first], rules);
  if (rules.strict_powers && op in FREE_WITH_A_TWO && !second.rank) return "The small number must be a single card.";
  const [args, places] = [operands.map(({ value }) => value), operands.map(({ place }) => place)];
  const [result, sum] = [resultOf(op, args), sumOf({ op, args })];
  if (result > LARGEST) return `${sum} is too large to tap in.`;
  if (result > 0n) return { op, args, result: String(result), places };
  return op === "-" ? `${sum} is not above zero.` : `${sum} is not a whole number.`;
}

/** The steps as the judge read them. Those that were listed before keep their places, so that no key moves.
 * @param {string[]} hand @param {Step[]} steps @param {Move[]} listed */
export function movesOf(hand, steps, listed) {
  /** @type {Move[]} */
  const moves = [];
  for (const [n, { op, args, result, from }] of steps.entries()) {
    let free = operandsOf(hand, moves).flat();
    const places = args.map((arg, k) => {
      const equal = free.filter(({ value, used }) => !used && value === String(arg));
      const same = equal.filter(({ rank }) => Boolean(rank) === (from[k].card !== undefined));
      const at = (/** @type {number | undefined} */ wanted) => same.find(({ place }) => place === wanted);
      const { place } = at(listed[n]?.places[k]) ?? at(from[k].card) ?? same[0] ?? equal[0];
      free = free.filter((operand) => operand.place !== place);
      return place;
    });
    moves.push({ op, args: args.map(String), result: String(result), places });
  }
  return moves;
}

/** The first step whose total the player gave wrongly, or -1.
 * @param {Move[]} moves */
export function firstSlip(moves) {
  return moves.findIndex(({ op, args, result }) => ![TOO_LARGE, BigInt(result)].includes(resultOf(op, args)));
}

/** @param {Move[]} moves */
export const written = (moves) => moves.map((step) => `${sumOf(step)} = ${step.result}`).join("\n");
