/** The move list, and stepping back through a game. */
import { byId, html, set } from "../dom.js";
import { gettext } from "../text.js";

export class History {
  /** How many moves are on the board, or null to follow the game. @type {number | null} */
  step = null;
  /** The board after each number of moves. @type {unknown[]} */
  #views = [];
  #leg = 0;
  /** The step that is being fetched. @type {number | null} */
  #wanted = null;

  /**
   * @param {import("./session.js").Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.session = session;
    this.onChange = onChange;
    /** @type {Record<string, () => number>} */
    const targets = {
      Home: () => 0,
      ArrowLeft: () => (this.#wanted ?? this.#shown) - 1,
      ArrowRight: () => (this.#wanted ?? this.#shown) + 1,
      End: () => Infinity,
    };
    for (const [key, target] of Object.entries(targets)) {
      byId(`step-${key}`).addEventListener("click", () => this.#go(target()));
    }
    addEventListener("keydown", (event) => {
      if (event.defaultPrevented || event.altKey || event.metaKey || !targets[event.key]) return;
      event.preventDefault();
      this.#go(targets[event.key]());
    });
  }

  get view() {
    return this.#views[this.#shown] ?? this.session.state.game.view;
  }

  get entry() {
    return this.session.state.game.log[this.#shown - 1];
  }

  get #shown() {
    return this.step ?? this.session.state.game.log.length;
  }

  /** Take in the session's latest state. A new move brings the board back to the present. */
  draw() {
    const { leg, log, view } = this.session.state.game;
    const list = byId("moves");
    if (leg !== this.#leg || log.length < list.children.length) {
      [this.#leg, this.#views, this.step] = [leg, [], null];
      list.replaceChildren();
    }
    this.#views[log.length] = view;
    for (const entry of log.slice(list.children.length)) {
      const facts = { "data-number": entry.number, "data-who": this.session.names[entry.seat - 1] };
      const button = html("button", { type: "button", ...facts }, entry.text);
      button.addEventListener("click", () => this.#go(entry.number));
      list.append(html("li", {}, button));
      if (this.session.seat) this.step = null;
    }
    list.querySelectorAll("button").forEach((button, index) => {
      const isShown = index + 1 === this.#shown;
      if (isShown && !button.hasAttribute("aria-current")) {
        list.scrollTop = button.offsetTop - list.clientHeight / 2;
      }
      set(button, { "aria-current": isShown });
    });
    byId("step-End").classList.toggle("primary", this.step !== null);
  }

  /** @param {number} target */
  async #go(target) {
    const { leg, log } = this.session.state.game;
    const step = Math.max(0, Math.min(log.length, target));
    this.#wanted = step;
    if (this.#views[step] === undefined) {
      try {
        const { views } = await (await fetch(`${this.session.leg.url}views/`)).json();
        if (leg === this.#leg) Object.assign(this.#views, views);
      } catch {
        this.session.refusal = gettext("The earlier moves could not be loaded. Try again.");
      }
    }
    // A later press has overtaken this one.
    if (this.#wanted !== step) return;
    this.#wanted = null;
    if (this.#views[step] !== undefined) this.step = step === log.length ? null : step;
    this.onChange();
  }
}
