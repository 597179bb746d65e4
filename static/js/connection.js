/** A websocket that answers the server's pings, notices silence, and reconnects by itself. */
import { byId, write } from "./dom.js";
import { gettext } from "./text.js";

// The server pings every four seconds.
const SILENCE_MS = 10_000;
const LONGEST_RETRY_MS = 3000;
// A short blip is not worth a banner.
const QUIET_MS = 700;
const CLOSE_NOT_FOUND = 4404;

/** @type {Set<Connection>} */
const broken = new Set();

function showBanner() {
  write(byId("connection"), broken.size ? gettext("Reconnecting…") : "");
}

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #heardAt = 0;
  /** @type {Promise<unknown>} */
  #unpacked = Promise.resolve();

  /**
   * @param {string} path
   * @param {{open?: () => void, message: (message: any) => unknown}} listener
   */
  constructor(path, listener) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.listener = listener;
    addEventListener("offline", () => this.#lose());
    addEventListener("online", () => this.#connect());
    // Timers stop while a phone sleeps, and its sockets often die unannounced.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && Date.now() - this.#heardAt > SILENCE_MS / 2) this.#connect();
    });
    this.#connect();
  }

  /**
   * @param {object} message
   * @returns {boolean} whether it went out
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #connect() {
    this.#drop();
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onopen = () => {
      broken.delete(this);
      showBanner();
      this.listener.open?.();
    };
    socket.onmessage = ({ data }) => {
      if (typeof data === "string") return this.#hear(JSON.parse(data));
      const text = new Response(data.stream().pipeThrough(new DecompressionStream("gzip"))).json();
      // One after another, though a short one is unpacked sooner.
      this.#unpacked = this.#unpacked.then(async () => this.listener.message(await text)).catch(reportError);
    };
    socket.onclose = (event) => (event.code === CLOSE_NOT_FOUND ? location.reload() : this.#lose());
    this.#after(SILENCE_MS, () => this.#lose());
  }

  /** @param {any} message */
  #hear(message) {
    this.#failures = 0;
    this.#heardAt = Date.now();
    this.#after(SILENCE_MS, () => this.#lose());
    if (message.type === "ping") this.send({ type: "pong", token: message.token });
    else this.listener.message(message);
  }

  #lose() {
    this.#drop();
    broken.add(this);
    setTimeout(showBanner, QUIET_MS);
    // Spread out, so that a whole hall does not come back in the same instant.
    const wait = Math.min(LONGEST_RETRY_MS, 250 * 2 ** this.#failures++);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#connect());
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
