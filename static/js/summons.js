/** Takes a member to a game of theirs that has just started. */

const TYPING_MS = 30_000;
/** For reading a result, before a drop-in night's board goes back to its page. */
const READING_MS = 10_000;

/** The games that were already on when this page was opened. */
const known = new Set(calls().map((link) => link.dataset.call));
let typedAt = -Infinity;
/** Someone who opens a match that is over has come to look at it. */
let goesBackAt = document.querySelector("a[data-goes-back]") ? Infinity : 0;

function calls() {
  return [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-call]"))];
}

export function followSummons() {
  // A hidden tab waits, so that not every tab opens the game and nobody seems to be present.
  if (document.hidden || document.querySelector("[data-playing]")) return;
  if (performance.now() - typedAt < TYPING_MS) return;
  const link = calls().find((each) => !known.has(each.dataset.call));
  if (!link) return goBackInTime();
  known.add(link.dataset.call);
  location.assign(link.href);
}

function goBackInTime() {
  const link = /** @type {HTMLAnchorElement | null} */ (document.querySelector("a[data-goes-back]"));
  if (!link) return;
  goesBackAt ||= performance.now() + READING_MS;
  if (performance.now() < goesBackAt) return;
  goesBackAt = Infinity;
  location.assign(link.href);
}

addEventListener("input", () => (typedAt = performance.now()));
// Whatever held a member back may have ended.
setInterval(followSummons, 1000);
