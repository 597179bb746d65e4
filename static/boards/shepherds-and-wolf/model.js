/** What is on the board and what is picked up. The server supplies the legal moves. */
import { SHEPHERDS, ends } from "./squares.js";

/**
 * @typedef {object} View
 * @property {string[]} shepherds
 * @property {string | null} wolf
 * @property {string | null} last
 * @property {string[]} legal
 * @property {string[]} reaches_fold while the wolf is unplaced
 */

export class Model {
  /** @type {View} */
  view = { shepherds: [], wolf: null, last: null, legal: [], reaches_fold: [] };
  bottom = SHEPHERDS;
  /** @type {string | null} */
  selected = null;
  /** The square that the keyboard is on. */
  cursor = "d4";

  /** @param {import("../../js/match/types.js").Scene} scene */
  take({ view, bottom, canAct }) {
    this.view = { ...view, legal: canAct ? view.legal : [] };
    this.bottom = bottom;
    if (!this.selected || !this.canLift(this.selected)) this.deselect();
  }

  /** The wolf is its side's only piece, so it stays picked up. */
  deselect() {
    const { wolf } = this.view;
    this.selected = wolf && this.canLift(wolf) ? wolf : null;
  }

  /** @param {string} square */
  canLift(square) {
    return this.view.legal.some((move) => ends(move).from === square);
  }

  /** @param {string} square */
  moveTo(square) {
    const move = this.selected ? `${this.selected}-${square}` : `@${square}`;
    return this.view.legal.includes(move) ? move : null;
  }

  /**
   * Show a move at once, ahead of the server's answer.
   * @param {string} move
   */
  anticipate(move) {
    const { from, to } = ends(move);
    const { shepherds, wolf } = this.view;
    this.view = {
      shepherds: shepherds.map((square) => (square === from ? to : square)),
      wolf: from === wolf ? to : wolf,
      last: move,
      legal: [],
      reaches_fold: [],
    };
    this.selected = null;
  }
}
