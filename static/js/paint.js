/** Makes a table of checkboxes paintable by dragging, and one stop for the Tab key. */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {EventTarget | null | undefined} node */
function asBox(node) {
  return node instanceof HTMLInputElement ? node : null;
}

/** @param {HTMLTableElement} table */
function paintByPointer(table) {
  /** @type {{first: HTMLInputElement, value: boolean, hasMoved: boolean} | null} */
  let stroke = null;
  table.addEventListener("pointerdown", ({ target }) => {
    const first = asBox(target);
    stroke = first && { first, value: !first.checked, hasMoved: false };
  });
  table.addEventListener("pointermove", ({ buttons, clientX, clientY }) => {
    const last = asBox(document.elementFromPoint(clientX, clientY));
    if (!stroke || !buttons || !last || !table.contains(last)) return;
    stroke.hasMoved ||= last !== stroke.first;
    // All between the two, since a quick finger skips boxes.
    if (stroke.hasMoved) for (const box of between(table, stroke.first, last)) box.checked = stroke.value;
  });
  // A stroke that ends where it began is a click too, which would undo that box.
  table.addEventListener("click", (event) => {
    if (stroke?.hasMoved && event.detail) event.preventDefault();
    stroke = null;
  });
}

/**
 * @param {HTMLInputElement} box
 * @returns {[number, number]}
 */
function placeOf(box) {
  return [box.closest("tr")?.rowIndex ?? 0, box.closest("td")?.cellIndex ?? 0];
}

/**
 * A block of hours, or a run of days.
 * @param {HTMLTableElement} table
 * @param {HTMLInputElement} one
 * @param {HTMLInputElement} other
 */
function between(table, one, other) {
  const boxes = [...table.querySelectorAll("input")];
  const ends = [boxes.indexOf(one), boxes.indexOf(other)];
  if (table.classList.contains("days")) return boxes.slice(Math.min(...ends), Math.max(...ends) + 1);
  const [from, to] = [placeOf(one), placeOf(other)];
  return boxes.filter((box) => placeOf(box).every((at, axis) => (at - from[axis]) * (at - to[axis]) <= 0));
}

/** @param {HTMLTableElement} table */
function paintByKeyboard(table) {
  const boxes = [...table.querySelectorAll("input")];
  const makeStop = (/** @type {EventTarget | null} */ stop) => boxes.forEach((box) => (box.tabIndex = box === stop ? 0 : -1));
  makeStop(boxes[0]);
  table.addEventListener("focusin", ({ target }) => makeStop(target));
  table.addEventListener("keydown", (event) => {
    const [box, step] = [asBox(event.target), STEPS[event.key]];
    if (!box || !step) return;
    event.preventDefault();
    const [row, column] = placeOf(box);
    const next = table.rows[row + step[0]]?.cells[column + step[1]]?.querySelector("input");
    if (next && event.shiftKey) next.checked = box.checked;
    next?.focus();
  });
}

for (const table of document.querySelectorAll("table")) {
  if (!table.hasAttribute("data-paint")) continue;
  paintByPointer(table);
  paintByKeyboard(table);
}
