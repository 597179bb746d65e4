/** Puts an organiser who is working down a list back where they were, with what they had typed. */

const STORAGE_KEY = "sheepclub.place";

function keptForms() {
  return [.../** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("form[data-keeps-input]"))];
}

/** @param {HTMLFormElement} form */
function boxesOf(form) {
  return [...form.querySelectorAll("input")].filter((input) => input.type === "text");
}

/** @param {HTMLFormElement} sent */
export function rememberPlace(sent) {
  const typed = Object.fromEntries(keptForms().map((form) => [form.action, boxesOf(form).map((box) => box.value)]));
  const focus = sent.querySelector("[data-keeps-focus]")?.id;
  const place = { path: location.pathname, top: scrollY, focus, typed, sent: sent.action };
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(place));
}

export function resumePlace() {
  const place = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  sessionStorage.removeItem(STORAGE_KEY);
  if (place?.path !== location.pathname) return;
  const wasRefused = document.querySelector(".notice.error[role=alert], .errorlist");
  for (const form of keptForms()) {
    if (form.action === place.sent && !wasRefused) continue;
    boxesOf(form).forEach((box, index) => (box.value = place.typed[form.action]?.[index] || box.value));
  }
  if (!wasRefused) scrollTo({ top: place.top });
  const focused = document.getElementById(place.focus);
  focused?.focus({ preventScroll: true });
  // Selected, so that typing replaces a refused line and an arrow key mends it.
  if (focused instanceof HTMLInputElement) focused.select();
}
