/** Draws the model as SVG. */
import { fill, set, svg } from "../../js/dom.js";
import { gettext } from "../../js/text.js";
import { SIZE, SQUARES, ends, isDark, placeOf } from "./squares.js";

/** @typedef {import("./model.js").Model} Model */

/** @param {"shepherd" | "wolf"} piece */
export function artOf(piece) {
  return new URL(`../../art/${piece}.svg`, import.meta.url).href;
}

export class Drawing {
  /** @type {Map<string, SVGElement>} */
  squares = new Map(SQUARES.map((square) => [square, svg("g", { role: "button", "data-square": square })]));
  /** @type {Map<string, SVGElement>} */
  pieces = new Map();
  #pieceLayer = svg("g", { class: "pieces", "aria-hidden": "true" });
  root = svg(
    "svg",
    { class: "pasture", viewBox: `0 0 ${8 * SIZE} ${8 * SIZE}`, role: "group" },
    ...this.squares.values(),
    this.#pieceLayer,
  );

  /** @param {Model} model */
  draw(model) {
    set(this.root, { "aria-label": gettext("Board. Arrow keys choose a square, Enter plays it.") });
    this.root.classList.toggle("my-turn", model.view.legal.length > 0);
    for (const [square, node] of this.squares) drawSquare(node, square, model);
    this.#drawPieces(model);
  }

  /**
   * A piece keeps its element when it moves, so that it slides.
   * @param {Model} model
   */
  #drawPieces({ view, bottom }) {
    /** @type {Map<string, "shepherd" | "wolf">} */
    const wanted = new Map(view.shepherds.map((square) => [square, "shepherd"]));
    if (view.wolf) wanted.set(view.wolf, "wolf");
    const spare = [];
    for (const [square, node] of this.pieces) {
      if (wanted.get(square) === node.dataset.piece) continue;
      spare.push(node);
      this.pieces.delete(square);
    }
    for (const [square, piece] of wanted) {
      let node = this.pieces.get(square);
      if (!node) {
        const index = spare.findIndex((each) => each.dataset.piece === piece);
        const attributes = { href: artOf(piece), width: SIZE, height: SIZE, "data-piece": piece };
        node = index < 0 ? this.#pieceLayer.appendChild(svg("image", attributes)) : spare.splice(index, 1)[0];
        this.pieces.set(square, node);
      }
      node.dataset.on = square;
      const [column, row] = placeOf(square, bottom);
      if (!node.classList.contains("dragged")) moveTo(node, column * SIZE, row * SIZE);
    }
    for (const node of spare) node.remove();
  }
}

/**
 * @param {SVGElement} piece
 * @param {number} x
 * @param {number} y
 */
export function moveTo(piece, x, y) {
  piece.style.transform = `translate(${x}px, ${y}px)`;
}

/**
 * @param {SVGElement} node
 * @param {string} square
 * @param {Model} model
 */
function drawSquare(node, square, model) {
  const { view } = model;
  const [column, row] = placeOf(square, model.bottom);
  const last = view.last ? ends(view.last) : null;
  const isTarget = model.moveTo(square) !== null;
  const isPlacing = isTarget && !view.wolf;
  const reachesFold = isPlacing && view.reaches_fold.includes(square);
  const classes = {
    square: true,
    dark: isDark(square),
    fold: square[1] === "1",
    last: square === last?.from || square === last?.to,
    selected: square === model.selected,
    target: isTarget,
    liftable: model.canLift(square),
  };
  const spoken = [
    square,
    view.shepherds.includes(square) && gettext("shepherd"),
    view.wolf === square && gettext("wolf"),
    isTarget && gettext("legal move"),
    isPlacing && (reachesFold ? gettext("can reach the fold") : gettext("cannot reach the fold")),
  ];
  set(node, {
    class: Object.entries(classes).flatMap(([name, isOn]) => (isOn ? [name] : [])).join(" "),
    transform: `translate(${column * SIZE} ${row * SIZE})`,
    tabindex: square === model.cursor ? 0 : -1,
    "aria-label": spoken.filter(Boolean).join(", "),
    "aria-pressed": classes.selected,
  });
  const look = `${column} ${row} ${isTarget} ${isPlacing}`;
  // A touch is bound to the element under the finger, so that one must outlive a redraw.
  if (node.dataset.look === look) return;
  node.dataset.look = look;
  const ground = node.querySelector(".ground") ?? svg("rect", { class: "ground", width: SIZE, height: SIZE });
  const marks = fill(
    svg("g", { class: "marks" }),
    svg("rect", { class: "tint", width: SIZE, height: SIZE }),
    classes.fold && !classes.dark && svg("use", { href: "#folded-sheep" }),
    column === 0 && svg("text", { x: 5, y: 21 }, square[1]),
    row === 7 && svg("text", { x: 84, y: 94 }, square[0]),
    isTarget && svg("use", { href: reachesFold ? "#paw" : isPlacing ? "#ring" : "#dot" }),
    svg("rect", { class: "focus", x: 4, y: 4, width: SIZE - 8, height: SIZE - 8, rx: 8 }),
  );
  node.querySelector(".marks")?.remove();
  if (!ground.parentNode) node.append(ground);
  node.append(marks);
}
