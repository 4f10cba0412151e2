// Numbers, times and links as text.
import { addStrings, language, t } from "../ui/i18n.js";

addStrings({ "account.seconds": ["{n} s", "{n}초"] });

/** @param {number} value */
export const formatNumber = (value) => value.toLocaleString(language());

/** "1:05". @param {number} ms */
export function formatClock(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A time keeps its thousandths, since they decide ranks.
 * @param {number} score
 * @param {import("./types.js").Board["unit"]} unit
 */
export function formatScore(score, unit) {
  if (unit === "rating") return String(Math.round(score));
  if (unit !== "ms") return formatNumber(score);
  if (score < 60_000) return t("account.seconds", { n: (score / 1000).toFixed(3) });
  return `${formatClock(score)}.${String(score % 1000).padStart(3, "0")}`;
}

/** "+12": the difference of the two ratings as they are shown. @param {number} before @param {number} after */
export function formatChange(before, after) {
  const change = Math.round(after) - Math.round(before);
  return `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
}

/** @param {number} at @param {Intl.DateTimeFormatOptions} options */
function formatTime(at, options) {
  try {
    return new Date(at).toLocaleString(language(), options);
  } catch {
    // A server may know a zone that is newer than the browser.
    return new Date(at).toLocaleString(language(), { ...options, timeZone: undefined });
  }
}

/** @param {number} at @param {string} [timeZone] Else the browser's. */
export const formatDate = (at, timeZone) => formatTime(at, { dateStyle: "medium", timeZone });

/** @param {number} at @param {string} [timeZone] */
export const formatMoment = (at, timeZone) =>
  formatTime(at, { dateStyle: "medium", timeStyle: "short", timeZone });

/** A query string of the fields that have a value. @param {Record<string, unknown>} fields */
export function query(fields) {
  const given = Object.entries(fields).filter(([, value]) => (value ?? "") !== "");
  return `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/** @param {string} match @param {string} [player] The id of the one whose board it opens on. */
export const replayHref = (match, player) => query({ page: "replay", match, player });

/** Guests may share a name, so theirs goes by id. @param {import("./types.js").Player} player */
export function profileHref({ id, name, guest }) {
  // As a step of a path, "." and ".." would lead elsewhere, and a slash would split it.
  const byId = guest || /^\.+$|\//.test(name);
  return query({ page: "profile", ...(byId ? { id } : { name }) });
}
