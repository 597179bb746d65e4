/** The server tells every viewer the same codes, which are put into their language here. */
import { gettext } from "../text.js";

const gettext_noop = (/** @type {string} */ text) => text;

/** @type {Record<string, string>} */
const PHRASES = {
  shepherds: gettext_noop("Shepherds"),
  wolf: gettext_noop("Wolf"),
  "wolf-trapped": gettext_noop("The wolf is trapped"),
  "wolf-in-fold": gettext_noop("The wolf reached the fold"),
  "shepherds-stuck": gettext_noop("The shepherds have no move left"),
  "shepherds-resigned": gettext_noop("The shepherds resigned"),
  "shepherds-flagged": gettext_noop("The shepherds ran out of time"),
  "wolf-resigned": gettext_noop("The wolf resigned"),
  "wolf-flagged": gettext_noop("The wolf ran out of time"),
  adjudicated: gettext_noop("An organiser adjudicated the game"),
  "others-left": gettext_noop("Everyone else resigned or ran out of time"),
  "no-tile-fits": gettext_noop("Nobody could lay a tile"),
  "all-stopped": gettext_noop("Everyone has stopped"),
  "given-up": gettext_noop("Given up, so there is no score"),
  "rounds-played": gettext_noop("All three rounds are played"),
  flag: gettext_noop("out of time"),
  stop: gettext_noop("stops"),
  lay: gettext_noop("lays a tile"),
  "loose-wolf": gettext_noop("lets a wolf loose"),
  hunter: gettext_noop("posts a hunter"),
  kill: gettext_noop("shoots a wolf"),
  pass: gettext_noop("passes"),
  round: gettext_noop("begins the next round"),
  resign: gettext_noop("resigns"),
  time: gettext_noop("is out of time"),
  "reveal-black": gettext_noop("reveals the black sheep"),
  "reveal-blue": gettext_noop("reveals the blue sheep"),
  "reveal-red": gettext_noop("reveals the red sheep"),
  "reveal-yellow": gettext_noop("reveals the yellow sheep"),
  seat: gettext_noop("Seat %(seat)s"),
  "stop-for-bonus": gettext_noop("stops, for a bonus of %(bonus)s"),
  notation: "%(move)s",
};

/** @param {import("./types.js").Told} said a role, the reason that a game ended, or a line of the move list */
export function told({ code, params }) {
  const phrase = gettext(PHRASES[code], params);
  return params.draws ? gettext("%(deed)s, draws %(count)s", { deed: phrase, count: params.draws }) : phrase;
}

/** @param {import("./types.js").State} state */
export function translated(state) {
  for (const leg of state.legs) {
    if (leg.reason_told) leg.reason = told(leg.reason_told);
    const loser = leg.missed && leg.seats.find((seat) => seat.rank !== 1);
    if (loser) leg.reason = gettext("%(name)s did not come", { name: state.match.players[loser.position - 1].name });
    for (const seat of leg.seats) seat.role = told(seat.role_told);
  }
  const isMissed = state.legs[state.game.leg - 1].missed;
  for (const entry of state.game.log) entry.text = isMissed ? gettext("did not come") : told(entry);
  return state;
}
