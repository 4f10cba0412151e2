// Stylesheets. A screen's own sheets are switched off on every other screen.
import { h } from "./dom.js";

/** @typedef {"home" | "lobby" | "room" | "event" | "big-screen" | "account"} ScreenName */

/** @type {Map<string, Promise<void>>} */
const requested = new Map();
/** @type {Map<CSSStyleSheet, ScreenName>} */
const owners = new Map();
/** @type {ScreenName | null} */
let showing = null;

/** @param {string} href @returns {Promise<CSSStyleSheet>} */
function link(href) {
  return new Promise((resolve, reject) => {
    const element = h("link", { rel: "stylesheet", href });
    element.addEventListener("load", () => resolve(/** @type {CSSStyleSheet} */ (element.sheet)));
    element.addEventListener("error", () => {
      requested.delete(href);
      element.remove();
      reject(Object.assign(new Error(`cannot load ${href}`), { code: "offline" }));
    });
    document.head.append(element);
  });
}

/** Not a `style` element, which the content security policy forbids. @param {string} text */
async function adopt(text) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  return sheet;
}

/** @param {ScreenName | null} screen */
export function showStylesOf(screen) {
  showing = screen;
  for (const [sheet, owner] of owners) sheet.disabled = owner !== screen;
}

/**
 * Adds a stylesheet once: `await loadStyles(new URL("./lobby.css", import.meta.url), "lobby")`.
 * @param {URL | string} source The bundler puts the sheet's text in place of that URL.
 * @param {ScreenName} [owner] None for the shell, or for a game, which shows on several screens.
 *   Such a sheet stays on, so each selector of a game's names a class of its own.
 * @returns {Promise<void>}
 */
export function loadStyles(source, owner) {
  const key = String(source);
  const loading =
    requested.get(key) ??
    (source instanceof URL ? link(key) : adopt(key)).then((sheet) => {
      if (owner) owners.set(sheet, owner);
      showStylesOf(showing);
    });
  requested.set(key, loading);
  return loading;
}
