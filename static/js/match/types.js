/** The shapes of the match socket's messages, and of a game's board. */

/**
 * @typedef {object} Player
 * @property {number} position
 * @property {string} name
 * @property {string} url
 * @property {number | null} rating
 * @property {number | null} rating_change
 * @property {boolean} arrived
 * @property {boolean} ready
 * @property {boolean} forfeited
 * @property {number} game_points
 * @property {number | null} score
 * @property {number | null} rank
 */

/** @typedef {{code: string, params: Record<string, string | number>}} Told */
/** @typedef {{position: number, role: string, role_told: Told, rank: number | null, score: number | null, moves: number | null}} Seat */
/** @typedef {{leg: number, url: string, status: string, reason: string | null, reason_told: Told | null, conceded: boolean, missed: boolean, seats: Seat[]}} Leg */
/** @typedef {{number: number, seat: number, text: string} & Told} LogEntry */
/** @typedef {{running: number | null, remaining_ms: number[], first_move_ms: number | null}} Clock */

/**
 * @typedef {object} State
 * @property {number} version
 * @property {number} you the viewer's position, or 0 for a spectator
 * @property {{status: string, official: boolean, begun: boolean, paused: boolean,
 *   is_ruled: boolean, is_booked: boolean, leg: number, legs: number, next_leg_ms: number | null, players: Player[]}} match
 * @property {Leg[]} legs
 * @property {{leg: number, log: LogEntry[], turn: number | null, out: number[],
 *   clock: Clock | null, view: any}} game
 */

/**
 * @typedef {object} Scene
 * @property {any} view what the game's rules let the viewer see
 * @property {number | null} seat the viewer's own seat
 * @property {number} bottom the seat that the board faces
 * @property {string[]} names by seat
 * @property {Pick<LogEntry, "number" | "seat" | "text"> | undefined} entry the move that led to this view
 * @property {string} refusal why the server turned down the latest move
 * @property {string} [halt] why nobody is to move, whatever the view says
 * @property {boolean} canAct false while looking back, waiting for the server, or after the end
 */

/**
 * What a game's `board.js` returns from `createBoard(element, play)`.
 * @typedef {object} Board
 * @property {(scene: Scene) => void} show
 * @property {(seat: number, view: any) => Element} badge a picture for a player's bar
 * @property {(seat: number, view: any) => string} [caption] shown there in place of the role
 * @property {(view: any) => string} hint what to do on one's turn
 */

export {};
