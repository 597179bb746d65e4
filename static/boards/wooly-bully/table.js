/** Draws the laid tiles, and over them the places, the preview and the fields of interest. */
import { fill, set, svg } from "../../js/dom.js";
import { gettext } from "../../js/text.js";
import { SIZE, SPOTS, drawFace, edgesOf, triangle } from "./art.js";
import { sameCell } from "./model.js";

/** @typedef {import("./model.js").Model} Model */
/** @typedef {import("./types.js").View} View */

const CORNERS = [[0, 0], [SIZE, 0], [SIZE, SIZE], [0, SIZE]];
// In the drawing's units, at the largest that a label is drawn.
const LETTER_WIDTH = 42;
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/**
 * @param {readonly [number, number, ...unknown[]]} cell
 * @param {import("../../js/dom.js").Attributes} attributes
 * @param {import("../../js/dom.js").Child[]} children
 */
function onCell([x, y], attributes, ...children) {
  return svg("g", { transform: `translate(${x * SIZE} ${-y * SIZE})`, ...attributes }, ...children);
}

/** @param {string} name */
function frame(name) {
  return svg("rect", { class: name, x: 4, y: 4, width: SIZE - 8, height: SIZE - 8, rx: 8 });
}

export class Table {
  /** @type {Map<string, SVGElement>} */
  #drawn = new Map();
  #tiles = svg("g");
  #marks = svg("g");
  root = svg("svg", { class: "meadow", tabindex: 0, role: "application" }, this.#tiles, this.#marks);

  /** @param {Model} model */
  draw(model) {
    const help = gettext(
      "The table. Arrows move about, N finds a place, R rotates, F flips, Enter tries and then lays, plus and minus zoom.",
    );
    set(this.root, { "aria-label": help });
    this.#drawTiles(model.view);
    const { view, held, cursor } = model;
    const places = held && model.own ? model.places(held.face) : [];
    const [outlines, labels] = scoredFields(model);
    fill(
      this.#marks,
      ...(model.own ? view.open : []).map((cell) => onCell(cell, { "data-open": `${cell[0]},${cell[1]}` }, frame("vacant"))),
      ...places.map((cell) => onCell(cell, { "data-place": String(cell) }, frame("place"))),
      view.last?.at && !view.scores && onCell(view.last.at, {}, frame("latest")),
      ...outlines,
      model.field !== null && outline(view, model.field, "pointed"),
      ...labels,
      preview(model),
      cursor && onCell(cursor, {}, frame("cursor")),
    );
  }

  /** @param {View} view */
  #drawTiles(view) {
    const stale = this.#drawn;
    this.#drawn = new Map();
    for (const tile of view.tiles) {
      const [x, y, face] = tile;
      const key = `${x},${y},${face}`;
      const hasShepherd = view.shepherds.some((cell) => sameCell(cell, tile));
      const attributes = { "data-cell": `${x},${y}`, "data-face": face };
      this.#drawn.set(key, stale.get(key) ?? this.#tiles.appendChild(onCell(tile, attributes, drawFace(face, hasShepherd))));
      stale.delete(key);
    }
    for (const node of stale.values()) node.remove();
  }
}

/** @param {Model} model */
function preview(model) {
  const { held, at } = model;
  if (!held || !at) return null;
  const clashes = model.clashes(edgesOf(held.face), at) ?? [];
  const cross = (/** @type {number} */ side) =>
    svg("path", { class: "clash", d: "M38-12l24 24m0-24l-24 24", transform: `rotate(${90 * side} 50 50)` });
  return onCell(
    at,
    { class: "preview" },
    drawFace(held.face, held.tile === null),
    frame(model.fits(held.face, at) ? "fitting" : "clashing"),
    ...clashes.map(cross),
  );
}

/**
 * @param {View} view
 * @param {number} field
 */
export function quartersOf(view, field) {
  return view.tiles.flatMap((tile) => tile[3].flatMap((each, side) => (each === field ? [{ tile, side }] : [])));
}

/**
 * Lights a field up, draws its border with gaps where it is open, and rings its wolves.
 * @param {View} view
 * @param {number} field
 * @param {string} name
 */
function outline(view, field, name) {
  const parts = quartersOf(view, field).map(({ tile, side }) => {
    const [from, to] = [CORNERS[side], CORNERS[(side + 1) % 4]];
    const across = [tile[0] + STEPS[side][0], tile[1] + STEPS[side][1]];
    const fences = [tile[3].at(side - 1) !== field && from, tile[3][(side + 1) % 4] !== field && to];
    return onCell(
      tile,
      {},
      svg("path", { class: "glow", d: triangle(side) }),
      ...fences.map((corner) => corner && svg("path", { class: "border", d: `M${corner}L50 50` })),
      !view.tiles.some((each) => sameCell(each, across)) && svg("path", { class: "border gap", d: `M${from}L${to}` }),
    );
  });
  const wolves = view.fields[field][3].map((cell) => onCell(cell, {}, svg("circle", { class: "menace", cx: 50, cy: 50, r: 42 })));
  return svg("g", { class: name }, ...parts, ...wolves);
}

/**
 * At the end, each player's field with their name on it.
 * @param {Model} model
 */
function scoredFields({ view, scene }) {
  const firstNames = scene.names.map((name) => name.split(" ")[0]);
  const marked = (view.scores ?? []).flatMap((score, index) => {
    const isShared = firstNames.filter((each) => each === firstNames[index]).length > 1;
    const name = (isShared ? scene.names : firstNames)[index];
    return [
      { field: score.lost_to_wolf, kind: "lost", text: gettext("%(name)s: lost to the wolf", { name }) },
      { field: score.field, kind: "scored", text: `${name}: ${score.sheep}${score.bonus ? ` + ${score.bonus}` : ""}` },
    ].flatMap(({ field, ...rest }) => (field === null ? [] : [{ field, ...rest }]));
  });
  const labels = marked.map(({ field, kind, text }) => {
    const spots = quartersOf(view, field).map(({ tile, side }) => [tile[0] * SIZE + SPOTS[side][0], SPOTS[side][1] - tile[1] * SIZE]);
    const [x, y] = [0, 1].map((axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length);
    return { x, y, kind, text };
  });
  // From the top down, each label keeps clear of those above it.
  labels.sort((one, other) => one.y - other.y).forEach((label, index) => {
    for (const above of labels.slice(0, index)) {
      if (Math.abs(above.x - label.x) < (LETTER_WIDTH * (above.text.length + label.text.length)) / 2) {
        label.y = Math.max(label.y, above.y + 0.8 * SIZE);
      }
    }
  });
  return [marked.map(({ field, kind }) => outline(view, field, kind)), labels.map(({ x, y, kind, text }) => svg("text", { class: `label ${kind}`, x, y }, text))];
}
