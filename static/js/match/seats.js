/** The players' bars above and below the board, with their clocks. */
import { byId, fill, html, write } from "../dom.js";
import { gettext, signed, timeLeft } from "../text.js";

export const LOW_TIME_MS = 10_000;

/** @typedef {import("./session.js").Session} Session */

/**
 * @param {Session} session
 * @param {number} seat
 */
export function clockOf(session, seat) {
  const { clock, turn } = session.state.game;
  if (!clock) return Infinity;
  // Until a player's first move, the time that matters is what they have left for it.
  if (clock.first_move_ms !== null && turn === seat) return clock.first_move_ms - session.elapsed;
  return clock.remaining_ms[seat - 1] - (clock.running === seat ? session.elapsed : 0);
}

/**
 * @param {Session} session
 * @param {import("./types.js").Board} board
 * @param {number} bottom
 * @param {any} view
 */
export function drawSeats(session, board, bottom, view) {
  const bars = session.leg.seats.map((_seat, index) => bar(session, index + 1, board, view));
  fill(byId("far-seats"), ...bars.slice(bottom), ...bars.slice(0, bottom - 1));
  fill(byId("near-seat"), bars[bottom - 1]);
}

/** @param {Session} session */
export function tickClocks(session) {
  for (const node of document.querySelectorAll(".clock")) {
    const left = clockOf(session, Number(node.getAttribute("data-seat")));
    write(node, timeLeft(left, true));
    node.classList.toggle("low", left < LOW_TIME_MS);
  }
}

/**
 * @param {Session} session
 * @param {number} number
 * @param {import("./types.js").Board} board
 * @param {any} view
 */
function bar(session, number, board, view) {
  const { game, match } = session.state;
  const seat = session.leg.seats[number - 1];
  const player = match.players[seat.position - 1];
  const isAwaited = match.status === "playing" && !match.begun && !player.arrived;
  const absence = isAwaited ? gettext("not here yet") : player.forfeited && gettext("forfeited");
  const caption = absence || (board.caption?.(number, view) ?? seat.role);
  const change = player.rating_change;
  const direction = !change ? "" : change > 0 ? "up" : "down";
  return html(
    "div",
    { class: `seat ${game.turn === number ? "to-move" : ""}` },
    board.badge(number, view),
    html(
      "div",
      { class: "grow" },
      html("a", { class: "name", href: player.url }, html("bdi", {}, player.name)),
      html("span", { class: "soft small" }, caption),
      player.rating !== null && html("span", { class: "soft small rating" }, ` · ${player.rating}`),
      " ",
      change !== null && html("span", { class: `change ${direction}` }, signed(change)),
    ),
    game.clock && html("div", { class: "clock", role: "timer", "data-seat": number }),
  );
}
