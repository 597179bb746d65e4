/** The server tells every viewer the same English words, which are translated here. */
import { gettext } from "../text.js";

const gettext_noop = (/** @type {string} */ text) => text;

export const TOLD = [
  gettext_noop("Shepherds"),
  gettext_noop("Wolf"),
  gettext_noop("Seat %(n)s"),
  gettext_noop("The wolf is trapped"),
  gettext_noop("The wolf reached the fold"),
  gettext_noop("The shepherds have no move left"),
  gettext_noop("The shepherds resigned"),
  gettext_noop("The shepherds ran out of time"),
  gettext_noop("The wolf resigned"),
  gettext_noop("The wolf ran out of time"),
  gettext_noop("An organiser adjudicated the game"),
  gettext_noop("Everyone else resigned or ran out of time"),
  gettext_noop("Nobody could lay a tile"),
  gettext_noop("Everyone has stopped"),
  gettext_noop("Given up"),
  gettext_noop("so there is no score"),
  gettext_noop("All three rounds are played"),
  gettext_noop("lays a tile"),
  gettext_noop("lets a wolf loose"),
  gettext_noop("posts a hunter"),
  gettext_noop("shoots a wolf"),
  gettext_noop("passes"),
  gettext_noop("begins the next round"),
  gettext_noop("resigns"),
  gettext_noop("out of time"),
  gettext_noop("is out of time"),
  gettext_noop("stops"),
  gettext_noop("for a bonus of %(n)s"),
  gettext_noop("draws %(n)s"),
  gettext_noop("reveals the black sheep"),
  gettext_noop("reveals the blue sheep"),
  gettext_noop("reveals the red sheep"),
  gettext_noop("reveals the yellow sheep"),
];

/** @param {string} text a role, the reason that a game ended, or a line of the move list */
export function told(text) {
  const clauses = text.split(", ").map((clause) => {
    const key = clause.replace(/\d+$/, "%(n)s");
    return TOLD.includes(key) ? gettext(key, { n: clause.match(/\d+$/)?.[0] ?? "" }) : clause;
  });
  return clauses.join(", ");
}

/** @param {import("./types.js").State} state */
export function translated(state) {
  for (const leg of state.legs) {
    leg.reason &&= told(leg.reason);
    const loser = leg.missed && leg.seats.find((seat) => seat.rank !== 1);
    if (loser) leg.reason = gettext("%(name)s did not come", { name: state.match.players[loser.position - 1].name });
    for (const seat of leg.seats) seat.role = told(seat.role);
  }
  const isMissed = state.legs[state.game.leg - 1].missed;
  for (const entry of state.game.log) entry.text = isMissed ? gettext("did not come") : told(entry.text);
  return state;
}
