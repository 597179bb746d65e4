/** What a tab in the background shows: its title and icon. */
import { byId, set } from "./dom.js";

const title = document.title;
let prompt = "";

/** @param {string} text such as "Your move", or nothing */
export function setPrompt(text) {
  prompt = text;
  showCue();
}

export function showCue() {
  const unseen = Number(document.querySelector("[data-unseen]")?.getAttribute("data-unseen") ?? 0);
  document.title = `${unseen ? `(${unseen}) ` : ""}${prompt ? `${prompt} · ` : ""}${title}`;
  const icon = byId("icon");
  const href = unseen ? icon.dataset.calling : icon.dataset.quiet;
  if (icon.getAttribute("href") !== href) set(icon, { href });
}
