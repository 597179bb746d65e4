/** The client's copy of a thread, kept in step with the server. */
import { Connection } from "../connection.js";
import { facts } from "../facts.js";

/** @typedef {{id: number, author: number, text: string, phrase: string, sent_at: string}} Message */
/** @typedef {{type: "say", key: string, text: string, phrase: string}} Unsent */
/**
 * @typedef {object} Shown
 * @property {{id: number, role: string}[]} readers
 * @property {Record<number, string>} names
 * @property {Message[]} messages
 * @property {boolean} has_earlier
 * @property {number} read_up_to
 * @property {boolean} is_muted
 * @property {number[]} reported
 * @property {"words" | "phrases" | "nothing"} may_write
 * @property {boolean} may_remove
 */

export class Thread {
  /** @type {Shown | null} */
  shown = null;
  /** @type {Unsent[]} */
  unsent = [];
  refusal = "";
  #isNewSocket = false;

  /**
   * @param {string} path
   * @param {() => void} onChange
   * @param {(text: string) => void} onRefused
   */
  constructor(path, onChange, onRefused) {
    this.onChange = onChange;
    this.onRefused = onRefused;
    this.connection = new Connection(path, {
      open: () => (this.#isNewSocket = true),
      message: (message) => this.#receive(message),
    });
  }

  /** Muting hides all but one's own and the organisers'. */
  get messages() {
    const { messages = [], readers = [], is_muted: isMuted } = this.shown ?? {};
    const heard = [facts.member, ...readers.filter(({ role }) => role === "organiser").map(({ id }) => id)];
    return isMuted ? messages.filter(({ author }) => heard.includes(author)) : messages;
  }

  get unread() {
    const upTo = this.shown?.read_up_to ?? 0;
    return this.messages.filter((each) => each.id > upTo && each.author !== facts.member && (each.text || each.phrase));
  }

  /**
   * One that is written while offline is kept, and sent when the connection is back.
   * @param {string} text
   * @param {string} phrase
   */
  say(text, phrase) {
    // A double tap.
    if (this.unsent.some((each) => each.text === text && each.phrase === phrase)) return;
    // Not randomUUID, which needs HTTPS.
    const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.unsent.push({ type: "say", key, text, phrase });
    this.refusal = "";
    if (this.unsent.length === 1) this.#sendNext();
    this.onChange();
  }

  #sendNext() {
    if (this.unsent.length) this.connection.send(this.unsent[0]);
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "thread") {
      this.shown = message;
      if (this.#isNewSocket) this.#sendNext();
      this.#isNewSocket = false;
    } else if (message.type === "said") this.#take(message.message);
    else if (message.type === "read" && this.shown) this.shown.read_up_to = Math.max(this.shown.read_up_to, message.id);
    else if (message.type === "ack") {
      this.unsent = this.unsent.filter(({ key }) => key !== message.key);
      this.#sendNext();
    } else if (message.type === "error") {
      this.refusal = message.message;
      if (message.code === "not-seated") this.shown = null;
      this.onRefused(this.unsent.splice(0).map(({ text }) => text).join(" ").trim());
    }
    this.onChange();
  }

  /** @param {Message} message */
  #take(message) {
    if (!this.shown?.names[message.author]) this.connection.send({ type: "sync" });
    else if (!this.shown.messages.some(({ id }) => id === message.id)) {
      this.shown.messages.push(message);
      this.shown.messages.sort((one, other) => one.id - other.id);
    }
  }
}
