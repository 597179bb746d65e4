/** Says whether this device can take push, and subscribes it on a tap. */
import { byId } from "./dom.js";

const card = byId("push");
const form = card.querySelector("form");

/** @param {string} state */
function show(state) {
  for (const node of card.querySelectorAll("[data-state]")) {
    node.toggleAttribute("hidden", !node.matches(`[data-state~="${state}"]`));
  }
}

async function currentState() {
  if (!isSecureContext) return "insecure";
  // Safari on iOS has `standalone`, and offers push only to a site on the home screen.
  if (!("PushManager" in self)) return "standalone" in navigator && !navigator.standalone ? "to-install" : "unable";
  if (Notification.permission === "denied") return "blocked";
  const subscription = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  return subscription && card.querySelector("[data-is-known]") ? "on" : "off";
}

/** @param {HTMLFormElement} form */
async function subscribe(form) {
  // First, since iOS asks only in answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return show(await currentState());
  const { key } = await (await fetch(form.dataset.key ?? "", { method: "POST", body: new FormData(form) })).json();
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier one may be under another key, or another member's.
  await (await pushManager.getSubscription())?.unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) form[name].value = value;
  form.submit();
}

form?.querySelector("button")?.addEventListener("click", () => subscribe(form).catch(() => show("failed")));
show(await currentState());
