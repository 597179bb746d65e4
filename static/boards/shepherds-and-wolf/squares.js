/** Squares by name, and where they fall on a screen that faces one side or the other. */

export const SHEPHERDS = 1;
export const SIZE = 100;
const FILES = "abcdefgh";

export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

/** @param {string} square */
export function isDark(square) {
  return (FILES.indexOf(square[0]) + Number(square[1])) % 2 === 1;
}

/**
 * @param {string} square
 * @param {number} bottom the seat whose end is at the bottom
 * @returns {[number, number]} column and row, from the top left
 */
export function placeOf(square, bottom) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return bottom === SHEPHERDS ? [file, 7 - rank] : [7 - file, rank];
}

/**
 * @param {number} column
 * @param {number} row
 * @param {number} bottom
 * @returns {string | null}
 */
export function squareAt(column, row, bottom) {
  if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
  return bottom === SHEPHERDS ? FILES[column] + (8 - row) : FILES[7 - column] + (row + 1);
}

/**
 * @param {string} move such as `c1-d2` or `@c7`
 * @returns {{from: string | null, to: string}}
 */
export function ends(move) {
  return { from: move.startsWith("@") ? null : move.slice(0, 2), to: move.slice(-2) };
}
