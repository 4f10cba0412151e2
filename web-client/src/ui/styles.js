import { h } from "./dom.js";

/** @type {Map<string, Promise<void>>} */
const requested = new Map();

/** @param {string} href @returns {Promise<void>} */
function link(href) {
  return new Promise((resolve, reject) => {
    const element = h("link", { rel: "stylesheet", href, onload: () => resolve() });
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
}

/**
 * Adds a stylesheet once: `await loadStyles(new URL("./table.css", import.meta.url))`.
 * @param {URL | string} sheet The bundler puts the sheet's text in place of that URL.
 * @returns {Promise<void>}
 */
export function loadStyles(sheet) {
  const key = String(sheet);
  const loading = requested.get(key) ?? (sheet instanceof URL ? link(key) : adopt(key));
  requested.set(key, loading);
  return loading;
}
