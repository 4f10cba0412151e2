// Fetches one edition's view.js, style.css and strings.json.
import { locate } from "./fault.js";
import { adoptScoped } from "./scoped-styles.js";
import { Words } from "./words.js";

/**
 * @typedef {object} DeclaredOption
 * @property {string} name
 * @property {string} [label]
 * @property {string} [korean_label]
 * @property {number | boolean | string} default
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [in_events]
 * @property {string[]} [choices]
 */

/**
 * What is read here of an entry of `GET /api/games`.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} [edition]
 * @property {string} title
 * @property {string} [korean_title]
 * @property {string} [pitch]
 * @property {string} [korean_pitch]
 * @property {string} [color]
 * @property {string[]} [files]
 * @property {DeclaredOption[]} [options]
 */

/**
 * @typedef {object} Folder
 * @property {Entry} entry
 * @property {string} base Its address, which ends with a slash.
 * @property {string} scope A class that is this edition's alone.
 * @property {Partial<import("./types.js").ViewModule>} view
 * @property {Words} words
 * @property {(animation: string) => string} renameAnimations As in its style.css.
 * @property {string} fault Why it cannot be shown, or "".
 */

/** @param {string} url */
async function fetchText(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.text();
}

const IMPORT = /^[^/*\n]*?\b(?:from|import)\s*["'](\.[^"'\n]*)["']/gm;

/**
 * When an import is missing, a browser blames the module that it was asked for.
 * @param {string} first That module's address.
 * @param {string} base
 * @returns {Promise<{place: string, error: Error} | undefined>}
 */
async function findMissingImport(first, base) {
  const importers = new Map([[first, ""]]);
  for (const [url, place] of importers) {
    try {
      const text = await fetchText(url);
      for (const { 1: path, index } of text.matchAll(IMPORT)) {
        const { href } = new URL(path, url);
        const line = text.slice(0, index).split("\n").length;
        if (!importers.has(href)) importers.set(href, `${url.slice(base.length)}:${line}`);
      }
    } catch (error) {
      const words = `${url} cannot be imported: ${Object(error).message}`;
      return place ? { place, error: new Error(words) } : undefined;
    }
  }
}

/** @param {Entry} entry @returns {Promise<Folder>} */
export async function loadFolder(entry) {
  const { id, edition = "", files = [] } = entry;
  const base = new URL(`games/${id}/${edition}/`, location.href).href;
  const scope = `dropin-${id}-${edition.slice(0, 12)}`;
  const words = new Words(entry, scope);
  /** @type {Folder} */
  const folder = { entry, base, scope, words, view: {}, renameAnimations: String, fault: "" };

  /** @type {Record<string, (url: string) => Promise<void>>} */
  const readers = {
    async "view.js"(url) {
      folder.view = await import(url);
      if (typeof folder.view.default !== "function")
        throw new Error("its default export must be the function that draws");
    },
    async "style.css"(url) {
      folder.renameAnimations = adoptScoped(await fetchText(url), scope, base);
    },
    async "strings.json"(url) {
      words.add(JSON.parse(await fetchText(url)));
    },
  };
  const reading = Object.entries(readers)
    .filter(([file]) => file === "view.js" || files.includes(file))
    .map(([file, read]) =>
      read(base + file).catch(async (error) => {
        const mayLackImport = file === "view.js" && error instanceof TypeError;
        const missing = mayLackImport ? await findMissingImport(base + file, base) : undefined;
        folder.fault ||= locate(missing?.error ?? error, base, missing?.place ?? file);
      }),
    );
  await Promise.all(reading);
  return folder;
}
