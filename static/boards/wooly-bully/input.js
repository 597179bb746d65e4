/** Mouse, touch and keyboard on the table. */
import { SIZE } from "./art.js";
import { sameCell } from "./model.js";

/** @typedef {import("./types.js").Cell} Cell */

// In pixels. A finger that wobbles less than this has tapped.
const DRAG_THRESHOLD = 8;
// And one this near the middle of a lit place has meant that place.
const FINGER_REACH = 22;
export const ZOOM_STEP = 1.4;
/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {import("./model.js").Model} model
 * @param {import("./camera.js").Camera} camera
 * @param {(change: () => void) => void} act makes a change and redraws
 */
export function listenToPointers(model, camera, act) {
  const { root } = camera;
  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  let isDragging = false;

  /** @param {PointerEvent} event */
  function locate(event) {
    const [x, y] = camera.pointAt(event).map((units) => units / SIZE);
    /** @type {Cell} */
    const cell = [Math.floor(x), 0 - Math.floor(y)];
    const [east, south] = [x - Math.floor(x) - 0.5, y - Math.floor(y) - 0.5];
    const side = Math.abs(east) > Math.abs(south) ? (east > 0 ? 1 : 3) : south > 0 ? 2 : 0;
    return { cell, field: model.view.tiles.find((tile) => sameCell(tile, cell))?.[3][side] ?? null };
  }

  /** @param {PointerEvent} event */
  function placeUnderFinger(event) {
    const [x, y] = camera.pointAt(event);
    const away = (/** @type {Cell} */ cell) => camera.scale * Math.hypot((cell[0] + 0.5) * SIZE - x, (0.5 - cell[1]) * SIZE - y);
    const near = model.held ? model.places(model.held.face).filter((cell) => away(cell) < FINGER_REACH) : [];
    return near.sort((one, other) => away(one) - away(other)).at(0);
  }

  /** @type {(one: PointerEvent, other: PointerEvent) => number} */
  const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    root.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    isDragging = pressed.size > 1;
  });

  root.addEventListener("pointermove", (event) => {
    const before = pressed.get(event.pointerId);
    if (!before) {
      const { field } = locate(event);
      if (field !== model.field) act(() => (model.field = field));
      return;
    }
    if (!isDragging && distance(before, event) < DRAG_THRESHOLD) return;
    isDragging = true;
    const other = [...pressed.values()].find((each) => each !== before);
    if (other) camera.zoom(distance(event, other) / (distance(before, other) || 1), other);
    else camera.pan(event.clientX - before.clientX, event.clientY - before.clientY);
    pressed.set(event.pointerId, event);
  });

  root.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId) || isDragging) return;
    const [found, isTouch] = [locate(event), event.pointerType === "touch"];
    const cell = (isTouch && placeUnderFinger(event)) || found.cell;
    const isTry = model.own && model.canTry(cell);
    act(() => {
      model.cursor = null;
      if (isTry) model.tryAt(cell);
      else model.field = found.field;
    });
    if (isTry && isTouch) camera.leanIn(cell, event);
  });

  root.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  root.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse" && model.field !== null) act(() => (model.field = null));
  });
  root.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
    },
    { passive: false },
  );
}

/**
 * @param {HTMLElement} element the whole board, since a tile is turned from the hand too
 * @param {import("./model.js").Model} model
 * @param {import("./camera.js").Camera} camera
 * @param {(change: () => void) => void} act
 * @param {() => void} confirm
 */
export function listenToKeys(element, model, camera, act, confirm) {
  /** @param {Cell} step */
  function moveCursor([across, up]) {
    const [x, y] = model.cursor ?? model.at ?? model.view.last?.at ?? [0, 0];
    const cell = /** @type {Cell} */ (model.cursor ? [x + across, y + up] : [x, y]);
    const isNear = model.view.tiles.some((tile) => Math.abs(tile[0] - cell[0]) < 3 && Math.abs(tile[1] - cell[1]) < 3);
    if (isNear) model.cursor = cell;
    model.field = null;
  }

  function enter() {
    const { cursor } = model;
    if (model.at && (!cursor || sameCell(cursor, model.at))) return confirm();
    if (cursor && model.canTry(cursor)) return model.tryAt(cursor);
    // On a laid tile, each press points at the next of its fields.
    const fields = [...new Set(model.view.tiles.find((tile) => sameCell(tile, cursor))?.[3])].filter((each) => each !== null);
    model.field = fields[model.field === null ? 0 : fields.indexOf(model.field) + 1] ?? null;
  }

  /** @type {Record<string, () => void>} */
  const anywhere = {
    r: () => model.rotate(),
    f: () => model.flip(),
    n: () => {
      model.tryNextPlace();
      camera.root.focus();
    },
    Escape: () => model.putDown(),
    "+": () => camera.zoom(ZOOM_STEP),
    "=": () => camera.zoom(ZOOM_STEP),
    "-": () => camera.zoom(1 / ZOOM_STEP),
    0: () => camera.fit(),
  };

  element.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = ARROWS[event.key];
    let action = anywhere[event.key] ?? anywhere[event.key.toLowerCase()];
    if (step && (event.target === camera.root || model.held)) {
      action = () => {
        moveCursor(step);
        camera.root.focus();
      };
    }
    if (event.target === camera.root && ["Enter", " "].includes(event.key)) action = enter;
    // In the hand, the arrows go from face to face, and not back through the game.
    const faces = [...element.querySelectorAll(".hand button")];
    const place = faces.indexOf(/** @type {Element} */ (event.target));
    if (place >= 0 && step) action = () => /** @type {HTMLElement} */ (faces[place + 2 * step[0] - step[1]])?.focus();
    if (!action) return;
    event.preventDefault();
    const before = model.cursor;
    act(action);
    if (model.cursor && model.cursor !== before) camera.bringIntoView(model.cursor);
  });
}
