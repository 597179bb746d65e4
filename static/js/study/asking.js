/** Asking the server about a position. */
import { gettext } from "../text.js";

/**
 * @typedef {object} Step
 * @property {string} position
 * @property {string | null} move the one that led here
 * @property {number} turn
 * @property {any} view
 * @property {"shepherds" | "wolf"} [winner]
 * @property {number} [plies]
 */

/**
 * @param {string | undefined} path
 * @param {Record<string, string>} query
 * @returns {Promise<any>}
 * @throws {Error} with a message for people
 */
export async function ask(path, query) {
  let response, answer;
  try {
    response = await fetch(`${path}?${new URLSearchParams(query)}`);
    answer = await response.json();
  } catch {
    throw new Error(gettext("The site could not be reached. Try again."));
  }
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

/**
 * @param {any} view
 * @param {number} seat
 * @param {boolean} canAct
 * @returns {import("../match/types.js").Scene}
 */
export function sceneOf(view, seat, canAct) {
  return { view, seat, bottom: seat, names: [gettext("You"), gettext("Your opponent")], entry: undefined, refusal: "", canAct };
}
