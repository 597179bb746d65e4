/** Sends the forms that only say "I am looking at this page", once it is really in view. */

/** @type {Set<string>} */
const sent = new Set();

export function reportPresence() {
  if (document.hidden) return;
  for (const form of document.querySelectorAll("form")) {
    const key = `${form.action} ${form.dataset.sendsItself}`;
    if (!form.dataset.sendsItself || sent.has(key)) continue;
    sent.add(key);
    fetch(form.action, { method: "POST", body: new FormData(form), headers: { "X-Regions": "1" }, redirect: "manual" })
      .then((response) => response.status >= 500 && sent.delete(key))
      .catch(() => sent.delete(key));
  }
}

document.addEventListener("visibilitychange", reportPresence);
