/** The one line over the table, which says whatever matters most just now. */
import { gettext } from "../../js/text.js";
import { isSpecial, sameCell } from "./model.js";
import { faceName, fieldName, kindName, turnHint } from "./words.js";

/** What the others are told about, beyond an ordinary tile or pass. */
const NEWS = ["wolf", "hunter", "kill", "reveal", "stop", "resign", "time"];

/** @param {import("./model.js").Model} model */
export function news({ view, scene: { entry, names, seat } }) {
  return entry && entry.seat !== seat && NEWS.includes(view.last?.did ?? "") ? `${names[entry.seat - 1]} ${entry.text}` : "";
}

/**
 * @param {import("./model.js").Model} model
 * @returns {[text: string, mood: string]}
 */
export function stripText(model) {
  const { view, scene, held, at, cursor } = model;
  if (scene.halt && view.turn !== null) return [scene.halt, ""];
  if (model.isSent) return [gettext("Sending your move…"), ""];
  if (scene.refusal && scene.refusal !== model.dismissed) return [scene.refusal, "refused"];
  if (model.field !== null) return [fieldName(view.fields[model.field]), ""];
  if (cursor && !sameCell(cursor, at)) {
    const face = view.tiles.find((tile) => sameCell(tile, cursor))?.[2];
    const fits = held && model.places(held.face).some((cell) => sameCell(cell, cursor));
    return [`${cursor.join(", ")}: ${face ? faceName(face) : fits ? gettext("your tile fits here") : gettext("empty")}`, ""];
  }
  const mood = model.isMyTurn ? "mine" : "";
  if (held && at) {
    if (!model.fits(held.face, at)) return [gettext("It doesn’t fit there this way."), "refused"];
    return [model.move ? gettext("It fits. Confirm, or try another way.") : gettext("It fits. Lay it when your turn comes."), mood];
  }
  if (held) {
    if (isSpecial(held.face) && !view.special[held.face]) return [gettext("Wolves and hunters are not used in this game. Flip the tile."), mood];
    if (!model.places(held.face).length) return [gettext("This face fits nowhere."), mood];
    if (held.tile && !isSpecial(held.face) && !model.isMyTurn) return [`${whoseTurn(model)} ${gettext("You can try a lit place meanwhile.")}`, mood];
    return [held.tile ? gettext("Choose a lit place.") : gettext("Choose a lit place to show your colour and gain a free turn."), mood];
  }
  if (model.isMyTurn && view.solo) return [turnHint(view), mood];
  if (model.isMyTurn) {
    const colour = view.tiles.length <= view.seats.length && view.seats[(scene.seat ?? 1) - 1].colour;
    return [`${colour ? gettext("You keep the %(kind)s.", { kind: kindName(colour) }) : gettext("Your move.")} ${turnHint(view)}`, mood];
  }
  if (view.scores) return [gettext("The game is over. Choose a score to see its field."), ""];
  if (view.turn !== null) return [whoseTurn(model), ""];
  const rounds = view.solo?.scores ?? [];
  if (rounds.length !== view.solo?.of) return [gettext("The game was left unfinished, so it has no score."), ""];
  const total = rounds.flatMap(Object.values).reduce((sum, figure) => sum + figure, 0);
  return [gettext("The game is over, with %(total)s in all.", { total }), ""];
}

/** @param {import("./model.js").Model} model */
function whoseTurn({ view, scene }) {
  const name = scene.names[(view.turn ?? 1) - 1];
  return view.free_turn ? gettext("%(name)s has a free turn.", { name }) : gettext("%(name)s to move.", { name });
}
