/** Words and figures for people to read. */

/**
 * Translate a message, and fill its %(name)s slots.
 * @param {string} message
 * @param {Record<string, string | number>} values
 */
export function gettext(message, values = {}) {
  const catalogue = /** @type {{gettext?: (text: string) => string}} */ (globalThis);
  const translated = catalogue.gettext?.(message) ?? message;
  return translated.replace(/%\((\w+)\)s/g, (_slot, name) => String(values[name]));
}

/**
 * @param {number} ms
 * @param {boolean} tenths whether to show tenths in the last ten seconds
 */
export function timeLeft(ms, tenths = false) {
  const left = Math.max(0, ms);
  if (tenths && left < 10_000) return `0:0${(Math.floor(left / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(left / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const two = (/** @type {number} */ figure) => String(figure % 60).padStart(2, "0");
  if (hours >= 24) {
    return gettext("%(days)s d %(hours)s h", { days: Math.floor(hours / 24), hours: hours % 24 });
  }
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** @param {number} value */
export function points(value) {
  return value % 1 === 0.5 ? `${Math.floor(value) || ""}½` : String(value);
}

/** @param {number} value */
export function signed(value) {
  return value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "±0";
}
