/** The hand, and the buttons for whatever can be done with it now. */
import { fill, html, set, write } from "../../js/dom.js";
import { holdBack } from "../../js/questions.js";
import { gettext } from "../../js/text.js";
import { faceIcon } from "./art.js";
import { isSpecial } from "./model.js";
import { faceName } from "./words.js";

/** @typedef {import("./model.js").Model} Model */

export class Tray {
  #hand = html("ul", { class: "hand" });
  #buttons = html("div", { class: "deeds" });
  #question = html("p", { class: "question" });
  /** Kept from one drawing to the next, so that focus and presses survive. @type {Map<string, HTMLElement>} */
  #kept = new Map();
  root = html("div", { class: "tray" }, this.#hand, this.#question, this.#buttons);

  /**
   * @param {Model} model
   * @param {(change: () => void) => void} act
   * @param {(move: unknown) => void} send
   */
  constructor(model, act, send) {
    this.model = model;
    this.act = act;
    this.send = send;
  }

  draw() {
    const { view } = this.model;
    this.root.hidden = !view.own?.may_act || Boolean(this.model.scene.halt);
    this.#drawHand();
    this.#drawButtons();
  }

  #drawHand() {
    const { model } = this;
    const hand = model.view.own?.hand ?? [];
    set(this.#hand, { "aria-label": gettext("Your tiles") });
    // The newest first, where they are sure to be on screen.
    const items = [...hand].reverse().map(({ tile, faces }) => {
      const item = this.#keep(`tile ${tile}`, () => html("li", {}, ...faces.map((face, index) => this.#faceButton(tile, face, faces[1 - index]))));
      faces.forEach((face, index) => {
        const isHeld = model.held?.tile === tile && model.held.back === faces[1 - index];
        const places = model.places(face).length;
        const label = gettext("%(face)s. Places: %(places)s", { face: faceName(face), places });
        set(item.children[index], { "aria-pressed": String(isHeld), "aria-label": label, class: places ? false : "nowhere" });
      });
      return item;
    });
    arrange(this.#hand, items);
  }

  /**
   * @param {number} tile
   * @param {string} face
   * @param {string} back
   */
  #faceButton(tile, face, back) {
    const button = html("button", { type: "button", "data-tile": tile, "data-face": face }, faceIcon(face));
    button.addEventListener("click", () => {
      const isHeld = button.getAttribute("aria-pressed") === "true";
      this.act(() => (isHeld ? this.model.putDown() : this.model.own && this.model.pick({ tile, face, back })));
    });
    return button;
  }

  #drawButtons() {
    const { model } = this;
    const { own, held, view } = model;
    const bonus = view.bonus ?? 0;
    const question = bonus
      ? gettext("Stop for a bonus of %(bonus)s? You will play no more tiles, not even a wolf or a hunter.", { bonus })
      : gettext("Stop, and end the game? The last player in gets no bonus.");
    write(this.#question, model.isAskingToStop ? question : "");
    /** @type {(key: string, label: string, action: () => void, style?: string) => HTMLElement} */
    const button = (key, label, action, style = "") => {
      const node = this.#keep(key, () => html("button", { type: "button" }));
      node.onclick = () => this.act(action);
      write(node, label);
      return set(node, { class: `button ${style}` });
    };
    if (model.isAskingToStop) {
      return arrange(this.#buttons, [
        button("stop", gettext("Keep playing"), () => (model.isAskingToStop = false)),
        button("really", gettext("Yes, stop"), () => this.send({ do: "stop" }), "danger"),
      ]);
    }
    const special = (/** @type {string} */ face) => {
      const found = own?.hand.find(({ faces }) => faces.includes(face));
      if (!found || view.solo || !model.places(face).length) return null;
      const back = found.faces[1 - found.faces.indexOf(face)];
      return button(face, faceName(face), () => model.pick({ tile: found.tile, face, back }), "any-time");
    };
    const colour = view.seats[(model.scene.seat ?? 1) - 1].colour ?? "";
    const canReveal = own?.may_reveal && model.places(colour.repeat(4)).length > 0;
    const canTurn = held?.tile && !isSpecial(held.face);
    const confirmLabel = held?.tile === null ? gettext("Reveal here") : gettext("Lay it");
    const wanted = held
      ? [
          button("drop", gettext("Back"), () => model.putDown(), "quiet"),
          set(button("rotate", gettext("Rotate"), () => model.rotate()), { disabled: !canTurn }),
          set(button("flip", gettext("Flip"), () => model.flip()), { disabled: !held.back }),
          set(button("lay", confirmLabel, () => this.send(model.move), "primary"), { disabled: !model.move }),
        ]
      : [
          special("WOLF"),
          special("HUNTER"),
          canReveal && button("reveal", gettext("Reveal"), () => model.pickShepherd(), "any-time"),
          own?.may_pass && button("pass", view.solo ? gettext("Next round") : gettext("Pass"), () => this.send({ do: "pass" }), "primary"),
          own?.may_stop && button("stop", bonus ? gettext("Stop +%(bonus)s", { bonus }) : gettext("Stop"), () => this.#askToStop()),
        ];
    arrange(this.#buttons, wanted.flatMap((node) => (node ? [node] : [])));
  }

  #askToStop() {
    this.model.isAskingToStop = true;
    holdBack(this.#keep("really", () => html("button", { type: "button" })));
  }

  /**
   * @param {string} key
   * @param {() => HTMLElement} make
   */
  #keep(key, make) {
    const node = this.#kept.get(key) ?? make();
    this.#kept.set(key, node);
    return node;
  }
}

/**
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function arrange(parent, children) {
  if (children.length === parent.children.length && children.every((child, index) => child === parent.children[index])) return;
  const [focused, scrolled] = [document.activeElement, parent.scrollLeft];
  const hadFocus = parent.contains(focused);
  fill(parent, ...children).scrollLeft = scrolled;
  const next = parent.contains(focused) ? focused : parent.querySelector("button:enabled");
  if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
}
