// Preferences in localStorage. Where that is blocked or full they last as long as the page.

/** In place of localStorage, for what only this tab may know. */
export const TAB = "sessionStorage";

/** @typedef {"localStorage" | typeof TAB} Place */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback Also given for a stored value of another type.
 * @param {Place} [place]
 * @returns {T}
 */
export function getPref(key, fallback, place = "localStorage") {
  try {
    const value =
      unsaved.get(key) ?? JSON.parse(globalThis[place].getItem(`nolpan.${key}`) ?? "null");
    return value !== null && typeof value === typeof fallback ? value : fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Place} [place]
 */
export function setPref(key, value, place = "localStorage") {
  try {
    globalThis[place].setItem(`nolpan.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
