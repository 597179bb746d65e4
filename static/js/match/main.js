/** The match page. It knows no game: the page names the module that draws the board. */
import { setPrompt } from "../cue.js";
import { byId, set, write } from "../dom.js";
import { holdBack } from "../questions.js";
import { gettext } from "../text.js";
import { History } from "./history.js";
import { LOW_TIME_MS, clockOf, drawSeats, tickClocks } from "./seats.js";
import { Session } from "./session.js";
import { isMuted, sound, toggleMuted } from "./sound.js";
import { drawStatus, haltOf, tickStatus } from "./status.js";

const CONFIRM_MS = 4000;

const { board: boardUrl = "", socket } = byId("match").dataset;
const isLive = Boolean(socket);
const session = new Session(JSON.parse(byId("state").textContent ?? ""), draw);
const history = new History(session, draw);
const { createBoard } = await import(boardUrl);
/** @type {import("./types.js").Board} */
const board = createBoard(byId("board"), (/** @type {unknown} */ move) => session.play(move));

let turnedBy = 0;
let heard = progress();
let hasHurried = false;

function progress() {
  const { leg, log, turn } = session.state.game;
  return { leg, moves: log.length, isOver: turn === null };
}

function draw() {
  const { seat, leg } = session;
  const { game } = session.state;
  history.draw();
  const bottom = (((seat ?? 1) - 1 + turnedBy) % leg.seats.length) + 1;
  const canAct = isLive && session.isIn && history.step === null && !session.state.match.paused;
  // The board shows a pending move by itself, until the server has answered.
  if (!session.pending) {
    const { names, refusal } = session;
    const halt = history.step === null ? haltOf(session) : "";
    board.show({ view: history.view, entry: history.entry, seat, bottom, names, refusal, canAct, halt });
  }
  drawSeats(session, board, bottom, history.view);
  const isLookingBack = isLive && game.turn !== null && history.step !== null;
  byId("match").classList.toggle("looking-back", isLookingBack);
  drawStatus(session, board, isLive, isLookingBack);
  set(byId("mute"), { "aria-pressed": String(isMuted()) });
  setPrompt(canAct && game.turn === seat ? gettext("Your move") : "");
  announce();
  tick();
}

/** Tell the ear, and a screen reader, what has changed. */
function announce() {
  const [before, now] = [heard, (heard = progress())];
  const latest = session.state.game.log.at(-1);
  if (now.leg !== before.leg) {
    hasHurried = false;
    scrollTo({ top: 0 });
    sound("start");
  } else if (now.isOver && !before.isOver) sound("end");
  else if (now.moves > before.moves) sound("move");
  if (latest && now.moves !== before.moves) {
    write(byId("spoken"), `${session.names[latest.seat - 1]}: ${latest.text}`);
  }
}

function tick() {
  const { seat } = session;
  tickClocks(session);
  tickStatus(session, isLive);
  const isRunning = seat !== null && session.state.game.clock?.running === seat;
  if (isRunning && !hasHurried && clockOf(session, seat) < LOW_TIME_MS) {
    hasHurried = true;
    sound("hurry");
  }
}

/** The first press asks, and the second resigns. A dialog would hide the board and the clock. */
function resign() {
  const button = byId("resign");
  /** @param {boolean} isAsking */
  const show = (isAsking) => {
    button.classList.toggle("danger", isAsking);
    const question = session.state.match.begun ? gettext("Really resign?") : gettext("Forfeit the match?");
    write(button, isAsking ? question : gettext("Resign"));
  };
  const isSure = button.classList.contains("danger");
  show(!isSure);
  if (isSure) session.ask({ type: "resign", leg: session.state.game.leg });
  else {
    holdBack(button);
    setTimeout(() => show(false), CONFIRM_MS);
  }
}

const buttons = {
  resign,
  abort: () => session.ask({ type: "abort" }),
  ready: () => session.ask({ type: "ready", leg: session.state.match.leg + 1 }),
  mute: toggleMuted,
  turn: () => turnedBy++,
};
for (const [id, action] of Object.entries(buttons)) {
  byId(id).addEventListener("click", () => {
    action();
    draw();
  });
}

draw();
if (socket) {
  session.connect(socket);
  setInterval(tick, 100);
  if (session.seat && !session.state.game.log.length) sound("start");
}
