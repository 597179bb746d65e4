/** One step of a lesson, on the game's real board. */
import { byId, write } from "../dom.js";
import { gettext } from "../text.js";
import { ask, sceneOf } from "./asking.js";

const { view, seat } = JSON.parse(byId("scene").textContent ?? "");
const { createBoard } = await import(byId("match").dataset.board ?? "");
/** @type {import("../match/types.js").Board} */
const board = createBoard(byId("board"), tryMove);

/** @param {unknown} move */
async function tryMove(move) {
  try {
    const answer = await ask("try/", { move: JSON.stringify(move) });
    if (!answer.is_done) throw new Error(gettext("That is allowed, but it is not the move. Try again."));
    board.show({ ...sceneOf(answer.view, seat, false), entry: { number: 1, seat, text: "" } });
    write(byId("refusal"), "");
    [byId("task").hidden, byId("done").hidden] = [true, false];
    /** @type {HTMLElement | null} */ (byId("done").querySelector(".button"))?.focus();
  } catch (error) {
    board.show(sceneOf(view, seat, true));
    write(byId("refusal"), /** @type {Error} */ (error).message);
  }
}

board.show(sceneOf(view, seat, true));
