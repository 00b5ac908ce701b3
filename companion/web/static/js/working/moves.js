// The legal moves of a working that is being tapped in. The arithmetic is in BigInts, so every result is exact.

import { sumOf, valuesOf } from "../words.js";

/** @typedef {{place: number, value: string, rank?: string, used?: boolean}} Operand */
/** @typedef {Step & {result: string, places: number[]}} Move */

const LARGEST = 10n ** 24n; // the judge takes far more, if it is typed

/** Each gives 0 where the rules allow no result.
 * @type {Record<Op, (a: bigint, b: bigint) => bigint>} */
const ARITHMETIC = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (a % b ? 0n : a / b),
  "^": (a, b) => (a === 1n ? 1n : b > 80n ? 0n : a ** b),
  root: (a, b) => (b < 2n || b > 80n ? 0n : wholeRoot(a, b)),
  square: (a) => a * a,
  sqrt: (a) => wholeRoot(a, 2n),
  "!": (a) => (a > 30n ? 0n : factorial(a)),
};

/** @param {bigint} n @returns {bigint} */
const factorial = (n) => (n < 2n ? 1n : n * factorial(n - 1n));

/** @param {bigint} value @param {bigint} degree */
function wholeRoot(value, degree) {
  const guess = BigInt(Math.round(Number(value) ** (1 / Number(degree))));
  return guess ** degree === value ? guess : 0n;
}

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

/** @param {Op} op @param {Operand[]} operands @param {boolean} strictPowers
 * @returns {Move | null} null if it is against the rules */
export function move(op, operands, strictPowers) {
  const [first, second] = operands;
  if (operands.some(({ used }) => used) || first.place === second?.place) return null;
  if (strictPowers && (op === "^" || op === "root") && !second.rank) return null;
  const result = ARITHMETIC[op](BigInt(first.value), BigInt(second?.value ?? 0));
  const [args, places] = [operands.map(({ value }) => value), operands.map(({ place }) => place)];
  return result > 0n && result <= LARGEST ? { op, args, result: String(result), places } : null;
}

/** @param {Move[]} moves */
export const written = (moves) => moves.map((step) => `${sumOf(step)} = ${step.result}`).join("\n");
