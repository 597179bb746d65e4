/** The Shepherds and Wolf board. */
import { html, svg } from "../../js/dom.js";
import { gettext } from "../../js/text.js";
import { Drawing, artOf } from "./drawing.js";
import { listen } from "./input.js";
import { Model } from "./model.js";
import { SHEPHERDS, SIZE } from "./squares.js";

/** The marks that squares refer to by id. */
function marks() {
  const toes = [[31, 45], [43, 33], [57, 33], [69, 45]];
  const sheep = new URL("../../art/sheep.svg", import.meta.url).href;
  return svg(
    "defs",
    {},
    svg("circle", { id: "dot", class: "mark", cx: 50, cy: 50, r: 16 }),
    svg("circle", { id: "ring", class: "mark hollow", cx: 50, cy: 50, r: 13 }),
    svg(
      "g",
      { id: "paw", class: "mark" },
      svg("path", { d: "M50 47c9 0 11 8 16 14s-2 12-8 10-10-2-16 0-13-4-8-10 7-14 16-14z" }),
      ...toes.map(([cx, cy]) => svg("ellipse", { cx, cy, rx: 6, ry: 8 })),
    ),
    svg("image", { id: "folded-sheep", href: sheep, x: 24, y: 22, width: SIZE / 2, height: SIZE / 2 }),
  );
}

/**
 * @param {HTMLElement} element
 * @param {(move: string) => void} play
 * @returns {import("../../js/match/types.js").Board}
 */
export function createBoard(element, play) {
  const model = new Model();
  const drawing = new Drawing();
  if (!document.getElementById("dot")) drawing.root.prepend(marks());
  element.replaceChildren(drawing.root);
  listen(model, drawing, play);
  return {
    show(scene) {
      model.take(scene);
      drawing.draw(model);
    },
    badge(seat) {
      return html("img", { class: "seat-badge", alt: "", src: artOf(seat === SHEPHERDS ? "shepherd" : "wolf") });
    },
    hint(/** @type {import("./model.js").View} */ view) {
      if (view.wolf) {
        return view.legal[0]?.startsWith(view.wolf)
          ? gettext("Reach the fold, or leave the shepherds without a move.")
          : gettext("Pick a shepherd and step forward. Trap the wolf.");
      }
      return view.reaches_fold.length < view.legal.length
        ? gettext("Place the wolf. From a paw print it can reach the fold; from a ring it can only outlast the shepherds.")
        : gettext("Place the wolf on any paw print.");
    },
  };
}
