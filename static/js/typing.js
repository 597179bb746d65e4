/** Keeps what someone has half typed when the form around it is replaced. */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/**
 * By form, name and order, which stay the same from one copy of a region to the next.
 * @param {Element} region
 */
export function controlsOf(region) {
  /** @type {Map<string, Control>} */
  const found = new Map();
  const controls = /** @type {NodeListOf<Control>} */ (region.querySelectorAll("input:not([type=hidden]), select, textarea"));
  for (const control of controls) {
    let key = `${control.form?.getAttribute("action")} ${control.name} ${isTicked(control) === null ? "" : control.value}`;
    while (found.has(key)) key += "+";
    found.set(key, control);
  }
  return found;
}

/**
 * @param {Control} control
 * @returns {boolean | null} null for one that is not ticked but filled in
 */
function isTicked(control) {
  return control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type) ? control.checked : null;
}

/** @param {Control} control */
export function isEdited(control) {
  if (control instanceof HTMLSelectElement) return control.selectedIndex > 0 && !control.selectedOptions[0].defaultSelected;
  const ticked = isTicked(control);
  return ticked === null ? control.value !== control.defaultValue : ticked !== control.hasAttribute("checked");
}

/**
 * @param {Control | undefined} old
 * @param {Control} fresh
 * @param {Element | null} focused
 */
export function carryOver(old, fresh, focused) {
  if (!old) return;
  if (isEdited(old)) {
    const ticked = isTicked(old);
    if (ticked === null) fresh.value = old.value;
    else Object.assign(fresh, { checked: ticked });
  }
  if (old !== focused) return;
  fresh.focus({ preventScroll: true });
  if ("selectionStart" in old && "selectionStart" in fresh && old.selectionStart !== null) {
    fresh.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}
