/** Shows only the fields of a challenge or tournament form that fit the chosen game. */
import { byId, set, write } from "./dom.js";
import { gettext } from "./text.js";

/**
 * @typedef {{seats: number[], legs: number, rated: boolean, teams: boolean, options: string[],
 *   starts: boolean, minutes: number, increment: number}} Traits
 */

/** @type {Record<string, Traits>} */
const traits = JSON.parse(byId("traits").textContent ?? "");
const form = /** @type {HTMLFormElement} */ (byId("traits").closest("form"));
const control = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
let previous = Object.values(traits)[0];
// Until one is chosen, a game for one has no clock.
let isPaceChosen = Boolean(form.querySelector(".errorlist, .notice.error"));

function adapt() {
  const game = traits[control("game").value];
  const seats = game.seats.length > 1 ? Number(control("players")?.value ?? 2) : game.seats[0];
  /** @type {Record<string, boolean>} */
  const has = {
    legs: game.legs > 1,
    rated: game.rated,
    options: game.options.length > 0,
    starts: game.starts,
    more: game.legs > 1 || game.options.length > 0,
    "choice-of-seats": game.seats.length > 1,
    company: seats > 1,
    solitude: seats === 1,
  };
  for (const node of form.querySelectorAll("[data-needs]")) {
    set(node, { hidden: !has[node.getAttribute("data-needs") ?? ""] });
  }
  for (const box of form.querySelectorAll("input[name=options]")) {
    const row = box.closest("div");
    if (row) row.hidden = !game.options.includes(box.getAttribute("value") ?? "");
  }
  form.querySelectorAll("[data-guest]").forEach((node, index) => {
    set(node, { hidden: index + 1 >= seats });
    const label = node.querySelector("label");
    if (label) write(label, game.teams && index === 0 ? gettext("Partner") : gettext("Opponent"));
  });
  // A clock that was only ever the suggestion follows the game.
  const [minutes, increment] = [control("minutes"), control("increment")];
  if (Number(minutes.value) === previous.minutes && Number(increment.value) === previous.increment) {
    [minutes.value, increment.value] = [String(game.minutes), String(game.increment)];
  }
  if (!isPaceChosen && (seats === 1) !== (previous.seats[0] === 1)) control("pace").value = seats === 1 ? "untimed" : "live";
  previous = game;
}

form.addEventListener("change", (event) => {
  if (event.target instanceof Element && event.target.matches("[name=pace]")) isPaceChosen = true;
  if (event.target instanceof Element && event.target.matches("[name=game], [name=players]")) adapt();
});
if (form.matches("[data-keeps-clock]")) previous = traits[control("game").value];
adapt();
