/**
 * A screen module exports `mount`. It runs anew after each navigation and change of language.
 * @callback Mount
 * @param {HTMLElement} container Empty. It scrolls; put a `div.page` in it for a centred column.
 * @param {URLSearchParams} params
 * @returns {Screen | void | Promise<Screen | void>}
 */

/**
 * @typedef {object} Screen
 * @property {() => void} [destroy]
 * @property {() => void} [translate] Redraws in the new language, instead of a new `mount`.
 */

export {};
