import { h } from "./dom.js";

/** @type {Map<string, Promise<void>>} */
const requested = new Map();

/**
 * Adds a stylesheet once: `await loadStyles(new URL("./table.css", import.meta.url))`.
 * @param {URL} url
 * @returns {Promise<void>}
 */
export function loadStyles({ href }) {
  const loading =
    requested.get(href) ??
    new Promise((resolve, reject) => {
      const link = h("link", { rel: "stylesheet", href, onload: () => resolve(undefined) });
      link.addEventListener("error", () => {
        requested.delete(href);
        link.remove();
        reject(Object.assign(new Error(`cannot load ${href}`), { code: "offline" }));
      });
      document.head.append(link);
    });
  requested.set(href, loading);
  return loading;
}
