/** Draws the rules page's figures with the real board. */
import { createBoard } from "./board.js";

for (const figure of document.querySelectorAll("[data-view]")) {
  if (!(figure instanceof HTMLElement)) continue;
  const view = { last: null, legal: [], reaches_fold: [], ...JSON.parse(figure.dataset.view ?? "") };
  createBoard(figure, () => {}).show({ view, seat: null, bottom: 1, names: [], entry: undefined, refusal: "", canAct: true });
  figure.inert = true;
}
