/** Brings the page's `data-live` regions up to date, without disturbing whoever is using it. */
import { facts } from "./facts.js";
import { carryOver, controlsOf, isEdited } from "./typing.js";

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();
/** @type {Promise<unknown>} */
let released = Promise.resolve();

// Replacing a button between press and release would swallow the click.
addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    addEventListener("pointerup", () => setTimeout(resolve, 100), { once: true });
    setTimeout(resolve, 1000);
  });
});

/** @param {Element} region */
function content(region) {
  return region.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w*"/g, "");
}

/**
 * @param {Element} region
 * @param {Element} fresh
 */
function replace(region, fresh) {
  // A region that has a key holds regions of its own, and is replaced only when the key changes.
  const key = fresh.getAttribute("data-live");
  if (key && key === region.getAttribute("data-live")) return;
  region.setAttribute("data-live", key ?? "");
  const markup = content(fresh);
  if (markup === (shown.get(region) ?? content(region))) return;
  shown.set(region, markup);
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  const opened = [...region.querySelectorAll("details[open][id]")].map((details) => details.id);
  const typed = new Map([...controlsOf(region)].filter(([, control]) => control === focused || isEdited(control)));
  region.replaceChildren(...fresh.childNodes);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  for (const [key, control] of controlsOf(region)) carryOver(typed.get(key), control, focused);
  if (!focused || region.contains(document.activeElement)) return;
  for (const twin of region.querySelectorAll(focused.tagName)) {
    if (twin instanceof HTMLElement && twin.isEqualNode(focused)) {
      twin.focus({ preventScroll: true });
      return;
    }
  }
}

/**
 * Add what a region that is rendered for many cannot hold: the viewer's rows, and their form token.
 * @param {Document} page
 */
export function makeOwn(page) {
  for (const row of page.querySelectorAll(`[data-members~="${facts.member}"]`)) {
    row.classList.add("mine");
    for (const node of row.querySelectorAll("[data-for-others]")) node.remove();
  }
  const token = document.cookie.match(/(?:^|; )sheepclub_csrf=(\w+)/)?.[1] ?? "";
  for (const input of page.querySelectorAll('[name="csrfmiddlewaretoken"][value="placeholder"]')) {
    input.setAttribute("value", token);
  }
}

/** @param {string} html holds fresh copies of regions, under the same ids */
export async function showRegions(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  makeOwn(page);
  await released;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const region = document.getElementById(fresh.id);
    if (region && region !== fresh) replace(region, fresh);
  }
}
