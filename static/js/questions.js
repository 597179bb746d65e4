/** Guards every "are you sure?": an answer that comes as fast as a double tap does not count. */

const TOO_SOON_MS = 600;

/**
 * For a question in the page, whose answer may appear under the finger that asked.
 * @param {Element} answer the button that says yes
 */
export function holdBack(answer) {
  answer.toggleAttribute("disabled", true);
  setTimeout(() => answer.toggleAttribute("disabled", false), TOO_SOON_MS);
}

/**
 * For a question in the browser's own dialog, which is asked again.
 * @param {string} question
 */
export function isConfirmed(question) {
  const askedAt = performance.now();
  while (confirm(question)) if (performance.now() - askedAt >= TOO_SOON_MS) return true;
  return false;
}
