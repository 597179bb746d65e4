/** Which part of the table is on screen. It keeps all of it in view until the player takes over. */
import { SIZE } from "./art.js";

const SMALLEST_SCALE = 0.12;
const LARGEST_SCALE = 2;
const LARGEST_FITTED_SCALE = 0.9;
// A tile is then as large as a fingertip, and its sheep can be counted.
const TOUCH_SCALE = 0.48;
const MARGIN = 20;

/** @typedef {readonly [number, number, ...unknown[]]} Placed */

export class Camera {
  x = SIZE / 2;
  y = SIZE / 2;
  /** Pixels for each unit of the drawing. */
  scale = 0.6;
  isFollowing = true;
  #isLeaningIn = false;
  /** @type {Placed[]} */
  #everything = [[0, 0]];

  /**
   * @param {SVGElement} root
   * @param {HTMLElement} corner what covers its bottom right corner
   */
  constructor(root, corner) {
    this.root = root;
    this.corner = corner;
    new ResizeObserver(() => this.follow(this.#everything)).observe(root);
  }

  /** @param {Placed[]} cells */
  follow(cells) {
    this.#everything = cells;
    if (this.isFollowing) {
      this.#frame(cells, MARGIN);
      const { left, top } = this.corner.getBoundingClientRect();
      const [x, y] = this.pointAt({ clientX: left, clientY: top });
      const isCovered = cells.some(([column, row]) => (column + 1) * SIZE > x && (1 - row) * SIZE > y);
      if (isCovered) this.#frame(cells, MARGIN, this.root.getBoundingClientRect().right - left);
    }
    this.#apply();
  }

  fit() {
    this.isFollowing = true;
    this.#isLeaningIn = false;
    this.follow(this.#everything);
  }

  /**
   * Enlarges a small table around a finger, until `leanBack`.
   * @param {Placed} cell
   * @param {{clientX: number, clientY: number}} finger
   */
  leanIn(cell, finger) {
    if (!this.isFollowing || this.scale >= 0.75 * TOUCH_SCALE) return;
    this.#isLeaningIn = true;
    this.zoom(TOUCH_SCALE / this.scale, finger);
    this.bringIntoView(cell);
  }

  leanBack() {
    if (this.#isLeaningIn) this.fit();
  }

  /** @param {Placed} cell */
  isInUpperHalf([, row]) {
    return (0.5 - row) * SIZE < this.y;
  }

  /** @param {Placed[]} cells */
  closeIn(cells) {
    this.isFollowing = false;
    this.#frame(cells, 2 * SIZE);
    this.#apply();
  }

  /**
   * @param {number} across in pixels
   * @param {number} down
   */
  pan(across, down) {
    this.isFollowing = false;
    const [left, top, right, bottom] = bounds(this.#everything);
    this.x = Math.min(right, Math.max(left, this.x - across / this.scale));
    this.y = Math.min(bottom, Math.max(top, this.y - down / this.scale));
    this.#apply();
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [around] the point that stays put
   */
  zoom(factor, around) {
    const [x, y] = around ? this.pointAt(around) : [this.x, this.y];
    const scale = Math.min(LARGEST_SCALE, Math.max(SMALLEST_SCALE, this.scale * factor));
    this.x = x + ((this.x - x) * this.scale) / scale;
    this.y = y + ((this.y - y) * this.scale) / scale;
    this.scale = scale;
    this.pan(0, 0);
  }

  /** @param {Placed} cell */
  bringIntoView([column, row]) {
    const { width, height } = this.root.getBoundingClientRect();
    /** @type {(offset: number, room: number) => number} */
    const beyond = (offset, room) => Math.sign(offset) * Math.max(0, (Math.abs(offset) + SIZE / 2) * this.scale - room / 2);
    const across = beyond((column + 0.5) * SIZE - this.x, width);
    const down = beyond((0.5 - row) * SIZE - this.y, height);
    if (across || down) this.pan(-across, -down);
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  pointAt({ clientX, clientY }) {
    const box = this.root.getBoundingClientRect();
    return [
      this.x + (clientX - box.left - box.width / 2) / this.scale,
      this.y + (clientY - box.top - box.height / 2) / this.scale,
    ];
  }

  /**
   * @param {Placed[]} cells
   * @param {number} margin
   * @param {number} spare pixels to leave free on the right
   */
  #frame(cells, margin, spare = 0) {
    const { width, height } = this.root.getBoundingClientRect();
    const [left, top, right, bottom] = bounds(cells);
    const fitted = Math.min((width - spare) / (right - left + margin), height / (bottom - top + margin));
    this.scale = Math.min(LARGEST_FITTED_SCALE, fitted || this.scale);
    [this.x, this.y] = [(left + right + spare / this.scale) / 2, (top + bottom) / 2];
  }

  #apply() {
    const box = this.root.getBoundingClientRect();
    const [width, height] = [box.width / this.scale, box.height / this.scale];
    this.root.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
    // Labels keep their size on screen by this.
    this.root.style.setProperty("--pixel", String(1 / this.scale));
  }
}

/** @param {Placed[]} cells */
function bounds(cells) {
  const xs = cells.map(([x]) => x * SIZE);
  const ys = cells.map(([, y]) => -y * SIZE);
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + SIZE, Math.max(...ys) + SIZE];
}
