// English and Korean. Each module registers its own strings, as pairs, so that none lacks a half.
import { getPref, setPref } from "./prefs.js";
import { HAS_OWN_NAME, SITE_NAME } from "./site.js";

/** @typedef {"en" | "ko"} Language */

/** @type {Map<string, readonly string[]>} */
const strings = new Map();

/**
 * @param {readonly string[]} wishes Language tags, the favourite first.
 * @returns {Language}
 */
export function pickLanguage(wishes) {
  const known = wishes.find((tag) => /^(en|ko)\b/i.test(tag));
  return known?.toLowerCase().startsWith("ko") ? "ko" : "en";
}

let current = pickLanguage([getPref("language", ""), ...(globalThis.navigator?.languages ?? [])]);

export const language = () => current;

/** @param {Language} next */
export function setLanguage(next) {
  current = next;
  setPref("language", next);
}

/** @param {Record<string, readonly string[]>} table Each key's `[English, Korean]`. */
export function addStrings(table) {
  for (const key in table) strings.set(key, table[key] ?? []);
}

/** @param {string} key */
export const hasString = (key) => strings.has(key);

/**
 * `{name}` is replaced by that parameter, and `{n|mine|mines}` by the word that suits `n`.
 * `{site}` is the site's name.
 * @param {string} key
 * @param {Record<string, unknown>} [params]
 */
export function t(key, params = {}) {
  const text = strings.get(key)?.[current === "ko" ? 1 : 0] ?? key;
  return text.replace(/\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name, one, many) => {
    if (name === "site") return HAS_OWN_NAME || current === "en" ? SITE_NAME : "놀판";
    if (one === undefined) return String(params[name] ?? "");
    return params[name] === 1 ? one : many;
  });
}

/** Each browser words it its own way. @param {unknown} error */
export const isFailedImport = (error) =>
  error instanceof TypeError && /import.* module/i.test(error.message);

/**
 * The text for a refusal: `error.CODE.FIELD`, else `error.CODE`, which may use `{field}` (named by
 * `field.FIELD`) and `{limit}`.
 * @param {unknown} error A refusal from the socket or the API, or anything else that was thrown.
 */
export function errorText(error) {
  const { code, field = "", limit, message } = Object(error);
  // A browser remembers a failed import until the next reload.
  if (isFailedImport(error)) return t("error.unloaded");
  const key = [`error.${code}.${field}`, `error.${code}`].find(hasString);
  const label = hasString(`field.${field}`) ? t(`field.${field}`) : field;
  const text = key && t(key, { field: label, limit: limit ?? "\0" });
  if (text && !text.includes("\0")) return text;
  return t("error.unknown", { detail: message ?? code });
}

addStrings({
  "error.unknown": ["That did not work: {detail}", "요청을 처리하지 못했어요: {detail}"],
  "error.unloaded": [
    "Part of the page did not load. Reload it once you are connected.",
    "페이지 일부를 불러오지 못했어요. 연결되면 새로고침해 주세요.",
  ],
  "error.offline": ["No connection to the server.", "서버에 연결되어 있지 않아요."],
});
