/** Small comforts that any page can ask for with a data attribute. */
import { write } from "./dom.js";
import { now } from "./facts.js";
import { rememberPlace, resumePlace } from "./place.js";
import { holdBack, isConfirmed } from "./questions.js";
import { timeLeft } from "./text.js";

// What scrolls sideways fades out over this much.
const EDGE_PIXELS = 32;

export function tickCountdowns() {
  for (const node of document.querySelectorAll("[data-countdown]")) {
    write(node, timeLeft(Number(node.getAttribute("data-countdown")) - now()));
  }
}

/** @param {SubmitEvent} event */
function confirmAndSendOnce(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  if (form.dataset.sending || (form.dataset.confirm && !isConfirmed(form.dataset.confirm))) {
    event.preventDefault();
    return;
  }
  form.dataset.sending = "true";
  setTimeout(() => delete form.dataset.sending, 2000);
  rememberPlace(form);
}

/** @param {Event} event */
function swapOnceTwoAreTicked({ target }) {
  const form = target instanceof Element ? target.closest("form[data-swaps]") : null;
  if (form instanceof HTMLFormElement && form.querySelectorAll(":checked").length === 2) form.requestSubmit();
}

/** @param {Event} event */
function copy({ target }) {
  const button = target instanceof Element ? target.closest("[data-copies]") : null;
  const source = document.getElementById(button?.getAttribute("data-copies") ?? "");
  if (!button || !(source instanceof HTMLTextAreaElement)) return;
  source.select();
  // The clipboard's own API needs HTTPS, which a hall's laptop does not have.
  if (document.execCommand("copy")) write(button, button.getAttribute("data-done") ?? "");
}

function guessTimeZone() {
  const select = document.querySelector("[data-guess-zone] select");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // For visitors, and for whoever signs up.
  document.cookie = `sheepclub_zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  if (select instanceof HTMLSelectElement && [...select.options].some((o) => o.value === zone)) {
    select.value = zone;
  }
}

function scrollSidewaysToWhatIsCurrent() {
  for (const node of document.querySelectorAll("[data-scrolled-to]")) {
    const row = node.parentElement;
    row?.scrollBy(node.getBoundingClientRect().right - row.getBoundingClientRect().right + EDGE_PIXELS, 0);
  }
}

addEventListener("submit", confirmAndSendOnce);
addEventListener("click", copy);
addEventListener("change", swapOnceTwoAreTicked);
addEventListener("click", ({ target }) => target instanceof Element && target.closest("[data-prints]") && print());
setInterval(tickCountdowns, 250);
tickCountdowns();
document.querySelectorAll("[data-answers]").forEach(holdBack);
guessTimeZone();
scrollSidewaysToWhatIsCurrent();
resumePlace();
