/** The client's copy of a match, kept in step with the server. */
import { Connection } from "../connection.js";
import { facts } from "../facts.js";
import { gettext } from "../text.js";
import { told, translated } from "./told.js";

const REFUSAL_MS = 300;
const SEAT_KEY = "sheepclub.seat";

export class Session {
  /** @type {{type: "move", leg: number, after: number, move: unknown} | null} */
  pending = null;
  refusal = "";
  /** The viewer was playing, and has been signed out. */
  hasLostSeat = false;
  /** @type {Connection | null} */
  #connection = null;
  #receivedAt = performance.now();
  #refusedAt = 0;
  #isNewSocket = false;

  /**
   * @param {import("./types.js").State} state
   * @param {() => void} onChange
   */
  constructor(state, onChange) {
    this.state = translated(state);
    this.onChange = onChange;
  }

  /** @param {string} path */
  connect(path) {
    // Being signed out reloads the page, which must still say so.
    if (this.state.you) sessionStorage.setItem(SEAT_KEY, path);
    else this.hasLostSeat = !facts.member && sessionStorage.getItem(SEAT_KEY) === path;
    this.#connection = new Connection(path, {
      open: () => (this.#isNewSocket = true),
      message: (message) => this.#receive(message),
    });
  }

  /** Milliseconds since the times in `state` were true. */
  get elapsed() {
    return this.state.match.paused ? 0 : performance.now() - this.#receivedAt;
  }

  get leg() {
    return this.state.legs[this.state.game.leg - 1];
  }

  /** The viewer's seat in the leg on show. */
  get seat() {
    return this.leg.seats.findIndex((seat) => seat.position === this.state.you) + 1 || null;
  }

  /** By seat. */
  get names() {
    return this.leg.seats.map((seat) => this.state.match.players[seat.position - 1].name);
  }

  /** Whether the viewer still has a part in the game on show. */
  get isIn() {
    const { turn, out } = this.state.game;
    return this.seat !== null && turn !== null && !out.includes(this.seat);
  }

  /**
   * A move made while offline is kept, and sent when the connection is back.
   * @param {unknown} move
   */
  play(move) {
    const { leg, log } = this.state.game;
    this.pending = { type: "move", leg, after: log.length, move };
    this.refusal = "";
    this.#connection?.send(this.pending);
    this.onChange();
  }

  /** @param {{type: string, leg?: number}} message */
  ask(message) {
    const sent = this.#connection?.send(message);
    this.refusal = sent ? "" : gettext("You are offline. Try again in a moment.");
    this.onChange();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "state") this.#takeState(message);
    else if (message.type === "move") this.#takeMove(message);
    else if (message.type === "ack") this.#takeAck(message);
    else if (message.type === "error") {
      this.pending = null;
      this.refusal = message.message;
      this.#refusedAt = performance.now();
      if (message.code === "stale") this.#resync();
    }
    this.onChange();
  }

  /** @param {import("./types.js").State} state */
  #takeState(state) {
    if (state.version < this.state.version && !this.#isNewSocket) return;
    if (state.game.leg !== this.state.game.leg) this.refusal = "";
    this.hasLostSeat = !state.you && (this.hasLostSeat || this.state.you > 0);
    if (this.hasLostSeat) this.pending = null;
    this.state = translated(state);
    this.#receivedAt = performance.now();
    this.#settle();
    // The server applies a move once, however often it is sent.
    if (this.#isNewSocket && this.pending) this.#connection?.send(this.pending);
    this.#isNewSocket = false;
  }

  /** @param {any} message */
  #takeMove({ version, entry, turn, out, clock, view, begun }) {
    const { game, match } = this.state;
    if (version <= this.state.version) return;
    if (version !== this.state.version + 1 || entry.number !== game.log.length + 1) {
      return this.#resync();
    }
    // A refusal is news for the position that it was given in, and the one that overtook it.
    if (performance.now() - this.#refusedAt > REFUSAL_MS) this.refusal = "";
    game.log.push({ ...entry, text: told(entry) });
    Object.assign(game, { turn, out, clock, view });
    match.begun = begun;
    this.state.version = version;
    this.#receivedAt = performance.now();
    this.#settle();
  }

  /** @param {{leg: number, number: number}} ack */
  #takeAck({ leg, number }) {
    // The move itself usually follows at once. If it was lost, ask for it.
    setTimeout(() => {
      const { game } = this.state;
      if (game.leg === leg && game.log.length < number) this.#resync();
    }, 1000);
  }

  /** Forget the pending move once the log holds it, or its game has ended. */
  #settle() {
    const { leg, log, turn } = this.state.game;
    if (!this.pending) return;
    const played = log.slice(this.pending.after).some((entry) => entry.seat === this.seat);
    if (played || turn === null || leg !== this.pending.leg) this.pending = null;
  }

  #resync() {
    this.#connection?.send({ type: "sync" });
  }
}
