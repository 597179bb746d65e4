/** A seat's view of the game, as games/rules/wooly_bully/views.py sends it. */

/** @typedef {[number, number]} Cell x grows east and y north */
/** @typedef {[x: number, y: number, face: string, fields: (number | null)[]]} LaidTile */
/** @typedef {[colour: string, sheep: number, openEdges: number, wolves: Cell[]]} Field */
/** @typedef {{colour: string | null, tiles: number, bonus: number | null, left: string | null, team?: string | null}} Seat */

/**
 * @typedef {object} Score
 * @property {number} rank
 * @property {number} total
 * @property {number} sheep
 * @property {number} bonus
 * @property {number | null} field
 * @property {number | null} lost_to_wolf
 */

/**
 * @typedef {object} Own
 * @property {{tile: number, faces: string[]}[]} hand
 * @property {boolean} may_act
 * @property {boolean} may_pass
 * @property {boolean} may_reveal
 * @property {boolean} may_stop
 */

/**
 * @typedef {object} View
 * @property {LaidTile[]} tiles
 * @property {Field[]} fields
 * @property {[x: number, y: number, needs: string][]} open
 * @property {Record<string, Cell[]>} special where a wolf or a hunter may go
 * @property {Cell[]} shepherds
 * @property {number} bag
 * @property {number | null} turn
 * @property {boolean} [free_turn]
 * @property {number} [bonus] for the next to stop
 * @property {{seat: number, did: string, at: Cell | null} | null} last
 * @property {Seat[]} seats
 * @property {Own | null} own
 * @property {Score[] | null} [scores]
 * @property {{round: number, of: number, scores: Record<string, number>[]}} [solo]
 */

export {};
