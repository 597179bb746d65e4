/** Tap, drag and keyboard, all ending in the same `choose`. */
import { moveTo } from "./drawing.js";
import { SIZE, placeOf, squareAt } from "./squares.js";

// In board units. A finger that wobbles less than this has tapped.
const DRAG_THRESHOLD = 18;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {import("./model.js").Model} model
 * @param {import("./drawing.js").Drawing} drawing
 * @param {(move: string) => void} play
 */
export function listen(model, drawing, play) {
  const { root } = drawing;
  /** @type {{square: string, x: number, y: number, wasSelected: boolean, piece?: SVGElement} | null} */
  let press = null;

  /** @param {string} square */
  function choose(square) {
    const move = model.moveTo(square);
    model.cursor = square;
    if (move) {
      model.anticipate(move);
      play(move);
    } else if (model.canLift(square) && model.selected !== square) model.selected = square;
    else model.deselect();
    drawing.draw(model);
  }

  /** @param {PointerEvent} event */
  function locate(event) {
    const box = root.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * 8 * SIZE;
    const y = ((event.clientY - box.top) / box.height) * 8 * SIZE;
    return { x, y, square: squareAt(Math.floor(x / SIZE), Math.floor(y / SIZE), model.bottom) };
  }

  function release() {
    press?.piece?.classList.remove("dragged");
    press = null;
    drawing.draw(model);
  }

  root.addEventListener("pointerdown", (event) => {
    const { x, y, square } = locate(event);
    if (!square || event.button !== 0 || !event.isPrimary) return;
    press = { square, x, y, wasSelected: model.selected === square };
    root.setPointerCapture(event.pointerId);
    if (model.canLift(square) && !press.wasSelected) choose(square);
  });

  root.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary || model.selected !== press.square) return;
    const { x, y } = locate(event);
    if (!press.piece && Math.hypot(x - press.x, y - press.y) < DRAG_THRESHOLD) return;
    if (!press.piece) {
      press.piece = drawing.pieces.get(press.square);
      press.piece?.classList.add("dragged");
      press.piece?.parentNode?.append(press.piece);
    }
    if (press.piece) moveTo(press.piece, x - SIZE / 2, y - SIZE / 2);
  });

  root.addEventListener("pointerup", (event) => {
    if (!press || !event.isPrimary) return;
    const { square } = locate(event);
    const { square: start, piece, wasSelected } = press;
    if (square && piece && model.moveTo(square)) choose(square);
    else if (!piece && square === start && (wasSelected || !model.canLift(start))) choose(start);
    release();
  });

  root.addEventListener("pointercancel", release);

  // Screen readers click without a pointer.
  root.addEventListener("click", (event) => {
    const square = /** @type {Element} */ (event.target).closest("[data-square]");
    if (event.detail === 0 && square) choose(square.getAttribute("data-square") ?? "");
  });

  root.addEventListener("focusin", (event) => {
    model.cursor = /** @type {SVGElement} */ (event.target).dataset.square ?? model.cursor;
  });

  root.addEventListener("keydown", (event) => {
    if (ARROWS[event.key] && !event.altKey) {
      const [column, row] = placeOf(model.cursor, model.bottom);
      const [across, down] = ARROWS[event.key];
      model.cursor = squareAt(column + across, row + down, model.bottom) ?? model.cursor;
    } else if (event.key === "Enter" || event.key === " ") choose(model.cursor);
    else if (event.key === "Escape") model.deselect();
    else return;
    event.preventDefault();
    drawing.draw(model);
    drawing.squares.get(model.cursor)?.focus();
  });
}
