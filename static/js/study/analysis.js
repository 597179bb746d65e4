/** The analysis board. In a review it starts with a game, which any other move branches off. */
import { createBoard } from "../../boards/shepherds-and-wolf/board.js";
import { byId, fill, html, set, write } from "../dom.js";
import { gettext } from "../text.js";
import { ask, sceneOf } from "./asking.js";

/** @typedef {import("./asking.js").Step} Step */
/** @typedef {{winner?: string, plies?: number, moves: Step[]}} Verdict */

/** @type {{variant: string, steps: Step[], lines?: Record<string, Step[]>, bottom?: number}} */
const study = JSON.parse(byId("study").textContent ?? "");
const { variant, steps: game, lines } = study;
const board = createBoard(byId("board"), play);
const field = /** @type {HTMLInputElement} */ (byId("position"));
let [line, at, bottom] = [game, 0, study.bottom ?? 1];
/** @type {Step[]} */
let choices = [];

/**
 * @param {number} target
 * @param {Step[]} along
 */
async function go(target, along = line) {
  [line, at] = [along, Math.max(0, Math.min(along.length - 1, target))];
  const step = line[at];
  draw(step);
  try {
    /** @type {Verdict} */
    const verdict = await ask(byId("match").dataset.verdicts, { position: step.position, variant });
    if (step !== line[at]) return;
    choices = verdict.moves;
    write(byId("headline"), headline(verdict));
    fill(byId("choices"), ...choices.map((choice) => choiceRow(choice, step.turn)));
    board.show(sceneOf(step.view, bottom, true));
  } catch (error) {
    write(byId("headline"), /** @type {Error} */ (error).message);
    fill(byId("choices"));
  }
}

/** @param {string} move */
function play(move) {
  const next = choices.find((each) => each.move === move);
  if (line[at + 1]?.move === move) go(at + 1);
  else if (next) go(at + 1, [...line.slice(0, at + 1), next]);
}

/** @param {Verdict} verdict */
function headline({ winner, plies = 0 }) {
  if (!winner) return gettext("This position is in a game that is being played, so the solver keeps quiet.");
  if (!plies) return winner === "wolf" ? gettext("The wolf has won") : gettext("The shepherds have won");
  return winner === "wolf"
    ? gettext("The wolf wins. Moves to go: %(plies)s", { plies })
    : gettext("The shepherds win. Moves to go: %(plies)s", { plies });
}

/**
 * @param {Step} choice
 * @param {number} turn
 */
function choiceRow({ move, winner, plies = 0 }, turn) {
  const wins = winner === (turn === 1 ? "shepherds" : "wolf");
  const worth = wins ? gettext("wins in %(plies)s", { plies: plies + 1 }) : gettext("loses in %(plies)s", { plies: plies + 1 });
  const button = html("button", { type: "button", class: wins && "wins" }, html("b", {}, move), winner && html("span", {}, worth));
  button.addEventListener("click", () => play(move ?? ""));
  return html("li", {}, button);
}

/**
 * The board takes no move until the solver has answered.
 * @param {Step} step
 */
function draw(step) {
  choices = [];
  board.show(sceneOf(step.view, bottom, false));
  const rows = line.slice(1).map((each, index) => {
    const ahead = each.winner && (each.winner === "wolf" ? gettext("wolf winning") : gettext("shepherds winning"));
    const facts = { "data-number": index + 1, "aria-current": index + 1 === at, class: each.winner && `ahead-${each.winner}`, title: ahead };
    const button = html("button", { type: "button", ...facts }, each.move);
    button.addEventListener("click", () => go(index + 1));
    return html("li", {}, button);
  });
  const list = fill(byId("moves"), ...rows);
  list.scrollTop = (rows[at - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  byId("back").hidden = !lines || line === game;
  const href = `${byId("match").dataset.analysis}?${new URLSearchParams({ position: step.position, variant })}`;
  set(byId("share"), { href });
  // A position that was mistyped stays there to be mended, until the board is used.
  if (field.getAttribute("aria-invalid") && line.length === 1) return;
  set(field, { "aria-invalid": null }).value = step.position;
  if (!lines) history.replaceState(null, "", href);
}

/** @type {Record<string, () => void>} */
const keys = {
  Home: () => go(0),
  ArrowLeft: () => go(at - 1),
  // Past the end of the line it follows the best move.
  ArrowRight: () => (at + 1 < line.length ? go(at + 1) : choices[0]?.winner && play(choices[0].move ?? "")),
  End: () => go(Infinity),
};
for (const [key, action] of Object.entries(keys)) byId(`step-${key}`).addEventListener("click", action);
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, select");
  if (event.defaultPrevented || event.altKey || event.metaKey || isTyping || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});
byId("turn").addEventListener("click", () => {
  bottom = 3 - bottom;
  go(at);
});
byId("back").addEventListener("click", () => go(line.findIndex((step, index) => step !== game[index]) - 1, game));
for (const button of document.querySelectorAll("[data-slip]")) {
  const number = Number(button.getAttribute("data-slip"));
  button.addEventListener("click", () => {
    go(number, [...game.slice(0, number), ...(lines?.[number] ?? [])]);
    byId("board").scrollIntoView({ block: "nearest" });
  });
}
go(Number(Object.keys(lines ?? {}).at(-1) ?? 1) - 1);
