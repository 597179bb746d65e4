/** Shows what is at stake against each member on a ladder, whose rows are the same for everyone. */
import { byId, write } from "./dom.js";
import { facts } from "./facts.js";
import { signed } from "./text.js";

/** @type {{rating: number, k: number, cap: number, legs: number}} */
const own = JSON.parse(byId("own-strength").textContent ?? "");

function showStakes() {
  own.rating = Number(document.getElementById(`member-${facts.member}`)?.dataset.rating ?? own.rating);
  for (const node of document.querySelectorAll(".rungs .stake")) {
    const gap = Math.max(-own.cap, Math.min(own.cap, Number(node.closest("tr")?.dataset.rating) - own.rating));
    const change = (/** @type {number} */ share) =>
      signed(Math.round(own.rating + own.k * own.legs * (share - 1 / (1 + 10 ** (gap / 400)))) - Math.round(own.rating));
    write(node, `${change(1)} ${change(0)}`);
  }
}

new MutationObserver(showStakes).observe(byId("ladder"), { childList: true });
showStakes();
