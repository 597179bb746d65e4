/** Pages through the projector's lists, with as many rows at a time as the screen holds. */
import { write } from "./dom.js";

const PAGE_MS = 10_000;
let turn = 0;
let timer = setInterval(next, PAGE_MS);
let round = roundShown();

function roundShown() {
  return [...document.querySelectorAll("[data-round]")].map((each) => each.getAttribute("data-round")).join();
}

function show() {
  const slides = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".slide"))];
  const pages = slides.flatMap((slide) => {
    const rows = [...slide.querySelectorAll("li")];
    // A slide has to be on screen to be measured.
    for (const each of slides) each.hidden = each !== slide;
    if (rows.length) rows[0].hidden = false;
    const room = slide.querySelector("ol")?.clientHeight ?? 0;
    // An encounter's rows stay on one page, if they fit.
    const together = Number(slide.dataset.together ?? 1);
    const pagesNeeded = (/** @type {boolean} */ isDense) => {
      slide.classList.toggle("dense", isDense);
      const fit = Math.max(1, Math.floor(room / (rows[0]?.getBoundingClientRect().height || 1)));
      return Math.max(1, Math.ceil(rows.length / (fit - (fit % together) || fit)));
    };
    // Rows close up only if that saves a page.
    const count = pagesNeeded(pagesNeeded(true) < pagesNeeded(false));
    const even = Math.ceil(rows.length / count);
    const size = count <= Math.ceil(rows.length / together) ? Math.ceil(even / together) * together : even;
    return Array.from({ length: count }, (_unused, index) => ({ slide, rows, index, count, size }));
  });
  if (!pages.length) return;
  const { slide, rows, index, count, size } = pages[turn % pages.length];
  for (const each of slides) each.hidden = each !== slide;
  rows.forEach((row, place) => (row.hidden = Math.floor(place / size) !== index));
  const label = slide.querySelector(".of");
  if (label) write(label, count > 1 ? `${index + 1} / ${count}` : "");
}

function next() {
  turn++;
  show();
}

/** When a round is paired, everyone wants their table at once. */
function follow() {
  if (round !== roundShown()) {
    round = roundShown();
    turn = 0;
    clearInterval(timer);
    timer = setInterval(next, PAGE_MS);
  }
  show();
}

addEventListener("keydown", (event) => [" ", "ArrowRight", "PageDown"].includes(event.key) && next());
addEventListener("resize", show);
new MutationObserver(follow).observe(/** @type {Element} */ (document.querySelector("main")), { childList: true });
show();
