/** The table in words, for the strip above it and for screen readers. */
import { gettext } from "../../js/text.js";

/** @param {string} kind */
export function kindName(kind) {
  /** @type {Record<string, string>} */
  const names = {
    k: gettext("black sheep"),
    b: gettext("blue sheep"),
    r: gettext("red sheep"),
    y: gettext("yellow sheep"),
    V: gettext("village"),
    F: gettext("forest"),
  };
  return names[kind];
}

/** @param {string} face */
export function faceName(face) {
  if (face === "WOLF") return gettext("Wolf");
  if (face === "HUNTER") return gettext("Hunter");
  const [north, east, south, west] = [...face].map(kindName);
  return gettext("north %(north)s, east %(east)s, south %(south)s, west %(west)s", { north, east, south, west });
}

/** @param {import("./types.js").Field} field */
export function fieldName([colour, sheep, openEdges, wolves]) {
  const state = openEdges
    ? gettext("not enclosed (open edges: %(count)s)", { count: openEdges })
    : gettext("enclosed");
  const threat = wolves.length ? ` ${gettext("A wolf threatens it, so it counts for nothing.")}` : "";
  return `${sheep} ${kindName(colour)}, ${state}.${threat}`;
}

/** @param {import("./types.js").Seat} seat */
export function seatCaption({ tiles, bonus, left }) {
  if (left) return left === "time" ? gettext("out of time") : gettext("resigned");
  if (bonus !== null) return bonus ? gettext("stopped +%(bonus)s", { bonus }) : gettext("stopped");
  return tiles === 1 ? gettext("1 tile") : gettext("%(tiles)s tiles", { tiles });
}

/** @param {import("./types.js").Seat} seat */
export function teamNote({ team }) {
  return team ? ` · ${gettext("team %(team)s", { team })}` : "";
}

/** @param {import("./types.js").View} view */
export function turnHint(view) {
  if (view.solo) {
    return view.own?.may_pass ? gettext("This round is over.") : gettext("Fill a square of 4 by 4.");
  }
  if (view.free_turn) return gettext("A free turn: lay a tile, or pass.");
  if (view.own?.hand.length === 0) return gettext("You have no tiles left. Pass, or stop.");
  return view.own?.may_pass ? gettext("No tile of yours fits. Pass, or stop.") : gettext("Pick a tile to lay.");
}
