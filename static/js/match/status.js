/** Says in words where the match stands, and what the viewer can do about it. */
import { byId, fill, html, set, write } from "../dom.js";
import { gettext, points, timeLeft } from "../text.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").Leg} Leg */

/**
 * @param {State} state
 * @param {number[]} positions
 */
function names(state, positions) {
  const listed = positions.map((position) => state.match.players[position - 1].name);
  return new Intl.ListFormat(document.documentElement.lang).format(listed);
}

/**
 * @param {State} state
 * @param {Leg} leg
 */
function legResult(state, leg) {
  if (leg.status === "playing") return gettext("In play");
  if (!leg.reason) return gettext("Not played");
  if (leg.seats.length === 1) return `${leg.reason}.`;
  const winners = leg.seats.filter((seat) => seat.rank === 1).map((seat) => seat.position);
  return gettext("%(reason)s. Won by %(name)s.", { reason: leg.reason, name: names(state, winners) });
}

/** @param {State} state */
function quickerWin({ match, legs }) {
  const said = gettext("The quicker win decides.");
  if (match.is_ruled) return said;
  if (legs.some((leg) => leg.conceded)) return `${said} ${gettext("A leg that was not played out counts as won in no moves.")}`;
  const counts = legs.map((leg) => leg.seats.find((seat) => seat.rank === 1)?.moves ?? 0);
  return gettext("The quicker win decides: %(fewer)s moves against %(more)s.", { fewer: Math.min(...counts), more: Math.max(...counts) });
}

/**
 * @param {State} state
 * @returns {[string, string]} a headline and its detail
 */
function matchResult(state) {
  const { status, players, legs } = state.match;
  if (status === "aborted") return [gettext("Match aborted"), gettext("It does not count.")];
  if (status === "void") return [gettext("Match void"), gettext("An organiser has struck out its result.")];
  const winners = players.filter((each) => each.rank === 1 && !each.forfeited).map((each) => each.position);
  const name = names(state, winners);
  if (status === "forfeited") {
    const absent = names(state, players.filter((each) => each.forfeited).map((each) => each.position));
    const detail = gettext("%(absent)s did not play. Ratings are unchanged.", { absent });
    return [name ? gettext("%(name)s wins by forfeit", { name }) : gettext("Double forfeit"), detail];
  }
  const scores = players.map((each) => each.game_points).sort((one, other) => other - one);
  const score = legs > 1 ? scores.map(points).join("–") : "";
  const lastLeg = state.legs[state.legs.length - 1];
  const detail =
    legs > 1 && winners.length === 1 && scores[0] === scores[1]
      ? quickerWin(state)
      : state.match.is_ruled
        ? gettext("An organiser set this result.")
        : `${lastLeg.reason}.`;
  if (players.length === 1) {
    const total = players[0].score;
    return [total === null ? gettext("No score") : gettext("Final score: %(total)s", { total }), detail];
  }
  if (winners.length > 1 && winners.length < players.length) {
    return [gettext("%(name)s win", { name }), detail];
  }
  if (winners.length === players.length) {
    return [gettext("Match drawn %(score)s", { score }), byId("match").dataset.ifDrawn ?? detail];
  }
  if (winners.includes(state.you)) return [gettext("You win the match %(score)s", { score }), detail];
  return [gettext("%(name)s wins the match %(score)s", { name, score }), detail];
}

/**
 * Why the viewer cannot play on, or nothing while they can.
 * @param {Session} session
 * @returns {[string, string] | null}
 */
function stoppage({ state, hasLostSeat }) {
  const { match, game } = state;
  if (game.leg === match.leg && match.status !== "playing") return matchResult(state);
  if (hasLostSeat) return [gettext("You are signed out"), gettext("You are only watching, and the game goes on. Sign in to play.")];
  return match.paused ? [gettext("Paused"), gettext("An organiser has stopped the clocks.")] : null;
}

/**
 * For a board that has a line of its own.
 * @param {Session} session
 */
export function haltOf(session) {
  return stoppage(session)?.[0].trim() ?? "";
}

/**
 * @param {Session} session
 * @param {import("./types.js").Board} board
 * @returns {[string, string]}
 */
function situation(session, board) {
  const { state, leg, seat } = session;
  const { game } = state;
  const stopped = stoppage(session);
  if (stopped) return stopped;
  if (game.turn === null) {
    const won = seat && leg.seats[seat - 1].rank === 1;
    const headline = won ? gettext("You won leg %(leg)s", { leg: game.leg }) : gettext("Leg %(leg)s is over", { leg: game.leg });
    return [headline, won ? `${leg.reason}.` : legResult(state, leg)];
  }
  if (game.turn === seat && !session.pending) return [gettext("Your move"), board.hint(game.view)];
  if (game.turn === seat) return [gettext("Sending your move…"), ""];
  const name = names(state, [leg.seats[game.turn - 1].position]);
  return [gettext("%(name)s to move", { name }), ""];
}

/**
 * @param {Session} session
 * @param {import("./types.js").Board} board
 * @param {boolean} isLive
 * @param {boolean} isLookingBack
 */
export function drawStatus(session, board, isLive, isLookingBack) {
  const { state, seat } = session;
  const { match, game } = state;
  // The last move comes a moment before the result.
  if (game.turn === null && session.leg.status === "playing") return;
  const [headline, detail] = isLookingBack
    ? [gettext("An earlier position"), gettext("The game goes on. Step forward to get back to it.")]
    : situation(session, board);
  write(byId("headline"), headline.trim());
  write(byId("detail"), detail);
  write(byId("refusal"), session.refusal);

  const isPlaying = isLive && session.isIn;
  const mayReady = isLive && seat !== null && match.next_leg_ms !== null;
  const isReady = mayReady && match.players[state.you - 1].ready;
  const mayAbort = isPlaying && !match.official && !match.begun && !game.out.length;
  byId("status").classList.toggle("mine", (isPlaying && game.turn === seat) || mayReady);
  const holdsPlayer = byId("match").dataset.pace === "live" && match.players.length > 1;
  set(byId("status"), { "data-playing": (isPlaying || (mayReady && match.official)) && holdsPlayer });
  byId("match").classList.toggle("halted", stoppage(session) !== null);
  byId("sign-in").hidden = !session.hasLostSeat;
  set(byId("ready"), { hidden: !mayReady, disabled: isReady });
  write(byId("ready"), isReady ? gettext("Waiting for your opponent") : gettext("Ready"));
  const review = document.getElementById("review");
  if (review) {
    const isOpen = match.status !== "playing" || (game.turn === null && review.hasAttribute("data-each-leg"));
    set(review, { hidden: !isOpen || !game.log.length, href: `${session.leg.url}review/` });
  }
  const later = document.getElementById("later");
  if (later) later.hidden = !mayReady && !match.is_booked;
  byId("abort").hidden = !mayAbort;
  byId("resign").hidden = !isPlaying || mayAbort;
  for (const node of document.querySelectorAll("[data-after-match]")) {
    set(node, { hidden: match.status === "playing" });
  }
  drawLegs(state);
}

/** @param {State} state */
function drawLegs(state) {
  const rows = state.legs.map((leg) => {
    const title = state.match.legs > 1 ? gettext("Leg %(leg)s", { leg: leg.leg }) : gettext("Game");
    return html(
      "li",
      { class: "small" },
      leg.leg === state.game.leg ? html("b", {}, title) : html("a", { href: leg.url }, title),
      html("span", { class: "grow soft" }, legResult(state, leg)),
      leg.status !== "playing" && html("a", { href: `${leg.url}record/`, download: "" }, gettext("Download")),
    );
  });
  const list = byId("legs");
  if (list.textContent !== rows.map((row) => row.textContent).join("")) fill(list, ...rows);
}

/**
 * @param {Session} session
 * @param {boolean} isLive
 */
export function tickStatus(session, isLive) {
  write(byId("countdown"), isLive ? countdown(session) : "");
}

/** @param {Session} session */
function countdown({ state: { match, game, you }, elapsed, seat }) {
  if (match.is_booked) return gettext("Leg %(leg)s has a time of its own.", { leg: match.leg + 1 });
  if (match.next_leg_ms !== null) {
    const values = { leg: match.leg + 1, time: timeLeft(match.next_leg_ms - elapsed) };
    const other = match.players.find((player) => player.ready && player.position !== you);
    const ready = other ? ` ${gettext("%(name)s is ready.", { name: other.name })}` : "";
    return gettext("Leg %(leg)s starts in %(time)s, with the roles swapped.", values) + ready;
  }
  if (game.clock?.first_move_ms == null) return "";
  const time = timeLeft(game.clock.first_move_ms - elapsed);
  if (game.turn !== seat) return gettext("They have %(time)s for their first move.", { time });
  return match.official || match.players.length > 2
    ? gettext("Make your first move within %(time)s, or you forfeit.", { time })
    : gettext("Make your first move within %(time)s, or the match is called off.", { time });
}
