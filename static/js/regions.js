/** Brings the page's `data-live` regions up to date, without disturbing whoever is using it. */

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
  return region.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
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
  region.replaceChildren(...fresh.childNodes);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (!focused) return;
  for (const twin of region.querySelectorAll(focused.tagName)) {
    if (twin instanceof HTMLElement && twin.isEqualNode(focused)) {
      twin.focus({ preventScroll: true });
      return;
    }
  }
}

/**
 * @param {string} url a page that holds fresh copies of regions, under the same ids
 * @throws when the server cannot be reached or has a fault
 */
export async function refreshRegions(url) {
  const response = await fetch(url, { cache: "no-store", headers: { "X-Regions": "1" } });
  if (response.status >= 500) throw new Error(`${url} answered ${response.status}`);
  if (!response.ok || response.redirected) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  await released;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const region = document.getElementById(fresh.id);
    if (region && region !== fresh) replace(region, fresh);
  }
}
