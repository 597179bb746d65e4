/** The tile that is picked up and where it is tried out. The server judges the move itself. */

/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("./types.js").View} View */
/** @typedef {{tile: number | null, face: string, back: string | null}} Held no tile is the shepherd */

/** @param {string} face */
export function isSpecial(face) {
  return face === "WOLF" || face === "HUNTER";
}

/** @param {string} face */
function turned(face) {
  return isSpecial(face) ? face : face[3] + face.slice(0, 3);
}

/** @param {string} face */
function rotations(face) {
  const once = turned(face);
  return [face, once, turned(once), turned(turned(once))];
}

/**
 * @param {readonly unknown[] | null} one
 * @param {readonly unknown[] | null} other
 */
export function sameCell(one, other) {
  return Boolean(one && other && one[0] === other[0] && one[1] === other[1]);
}

export class Model {
  /** @type {Held | null} */
  held = null;
  /** Where the held tile is previewed. @type {Cell | null} */
  at = null;
  /** The field that is pointed at. @type {number | null} */
  field = null;
  /** The keyboard's cell, once it has been used. @type {Cell | null} */
  cursor = null;
  isAskingToStop = false;
  isSent = false;
  /** A refusal that the player has moved on from. */
  dismissed = "";

  /** @param {import("../../js/match/types.js").Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /** @returns {View} */
  get view() {
    return this.scene.view;
  }

  get own() {
    return this.scene.canAct && !this.isSent && this.view.own?.may_act ? this.view.own : null;
  }

  get isMyTurn() {
    return this.own !== null && this.view.turn === this.scene.seat;
  }

  /** @param {import("../../js/match/types.js").Scene} scene */
  take(scene) {
    const hasMoved = scene.entry?.number !== this.scene.entry?.number;
    this.scene = scene;
    this.isSent = false;
    // Fields are numbered afresh after each move.
    if (hasMoved) this.field = null;
    if (hasMoved && !this.at) this.cursor = null;
    if (!this.isMyTurn) this.isAskingToStop = false;
    const { held, own } = this;
    const isKept = held?.tile === null ? own?.may_reveal : own?.hand.some(({ tile }) => tile === held?.tile);
    if (!isKept) this.putDown();
    else if (this.at && !this.canTry(this.at)) this.at = null;
  }

  putDown() {
    this.held = this.at = this.cursor = null;
  }

  /** @param {Held} held */
  pick(held) {
    this.held = held;
    this.field = null;
    const { at } = this;
    this.at = null;
    if (at && this.places(held.face).some((cell) => sameCell(cell, at))) this.tryAt(at);
  }

  pickShepherd() {
    const colour = this.view.seats[(this.scene.seat ?? 1) - 1].colour ?? "";
    this.pick({ tile: null, face: colour.repeat(4), back: null });
  }

  rotate() {
    if (this.held) this.held.face = turned(this.held.face);
  }

  flip() {
    if (this.held?.back) this.pick({ ...this.held, face: this.held.back, back: this.#frontOf(this.held) });
  }

  /**
   * The face that is up, as the hand has it before any rotation.
   * @param {Held} held
   */
  #frontOf({ tile, face, back }) {
    return this.view.own?.hand.find((each) => each.tile === tile)?.faces.find((each) => each !== back) ?? face;
  }

  /**
   * @param {string} face as it would lie
   * @param {Cell} cell
   */
  fits(face, cell) {
    if (isSpecial(face)) return Boolean(this.view.special[face]?.some((each) => sameCell(each, cell)));
    return this.clashes(face, cell)?.length === 0;
  }

  /**
   * The sides that do not match, if the cell is open.
   * @param {string} edges
   * @param {Cell} cell
   */
  clashes(edges, cell) {
    const needs = this.view.open.find((each) => sameCell(each, cell))?.[2];
    return needs ? [0, 1, 2, 3].filter((side) => needs[side] !== "." && needs[side] !== edges[side]) : undefined;
  }

  /**
   * Where a face fits in some rotation.
   * @param {string} face
   * @returns {Cell[]}
   */
  places(face) {
    if (isSpecial(face)) return this.view.special[face] ?? [];
    const ways = rotations(face);
    return this.view.open.flatMap(([x, y, needs]) => (ways.some((way) => new RegExp(needs).test(way)) ? [[x, y]] : []));
  }

  /** @param {Cell} cell */
  canTry(cell) {
    return this.held !== null && (this.view.open.some((each) => sameCell(each, cell)) || this.fits(this.held.face, cell));
  }

  /**
   * Preview the held tile, turned to fit. Asking for the same cell again gives its next way to fit.
   * @param {Cell} cell
   */
  tryAt(cell) {
    if (!this.held) return;
    const ways = rotations(sameCell(cell, this.at) ? turned(this.held.face) : this.held.face);
    this.held.face = ways.find((way) => this.fits(way, cell)) ?? ways[0];
    this.at = cell;
    this.field = null;
  }

  tryNextPlace() {
    const places = this.held ? this.places(this.held.face) : [];
    const next = places[(places.findIndex((cell) => sameCell(cell, this.at)) + 1) % places.length];
    if (next) this.tryAt((this.cursor = next));
  }

  /** The previewed move, if it is one that can be made now. */
  get move() {
    const { held, at } = this;
    if (!held || !at || !this.own) return null;
    if (held.tile === null) return { do: "reveal", at };
    const isAnyTime = isSpecial(held.face) && !this.view.solo;
    return this.isMyTurn || isAnyTime ? { do: "lay", tile: held.tile, face: held.face, at } : null;
  }
}
