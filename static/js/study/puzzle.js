/** A puzzle goes on for as long as only one move wins. */
import { createBoard } from "../../boards/shepherds-and-wolf/board.js";
import { byId, write } from "../dom.js";
import { gettext } from "../text.js";
import { ask, sceneOf } from "./asking.js";

const REPLY_MS = 500;

/** @type {{variant: string, step: import("./asking.js").Step}} */
let { variant, step } = JSON.parse(byId("study").textContent ?? "");
const seat = step.turn;
const board = createBoard(byId("board"), tryMove);

/** @param {string} text */
function pose(text) {
  board.show(sceneOf(step.view, seat, true));
  write(byId("outcome"), text);
  byId("retry").hidden = true;
}

/** @param {string} move */
async function tryMove(move) {
  let answer;
  try {
    answer = await ask(byId("match").dataset.answers, { position: step.position, variant, move });
  } catch (error) {
    return pose(/** @type {Error} */ (error).message);
  }
  const [own, reply] = answer.steps;
  const isSolved = answer.is_right && !answer.goes_on;
  if (!isSolved && reply) await new Promise((resolve) => setTimeout(resolve, REPLY_MS));
  if (answer.goes_on) {
    step = reply;
    return pose(gettext("Right. The reply is %(move)s, and again only one move wins.", { move: reply.move }));
  }
  board.show(sceneOf((isSolved ? own : (reply ?? own)).view, seat, false));
  const wrong = reply ? gettext("That loses to %(move)s.", { move: reply.move }) : gettext("That loses.");
  write(byId("outcome"), isSolved ? gettext("Solved!") : wrong);
  [byId("retry").hidden, byId("explain").hidden] = [isSolved, false];
}

byId("retry").addEventListener("click", () => pose(""));
pose("");
