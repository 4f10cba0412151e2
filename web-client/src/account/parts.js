// What several of these pages draw.

import { button, iconButton, placeholder } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { addStrings, errorText, t } from "../ui/i18n.js";
import { bareName, programBadge, twinBadge } from "../ui/names.js";
import { formatChange, formatDate, formatMoment, profileHref, replayHref } from "./format.js";
import { unseenNote } from "./profile/unseen.js";

/** @typedef {import("../ui/dom.js").Child} Child */

addStrings({
  "account.guest": ["Guest", "게스트"],
  "account.replay": ["Replay", "리플레이"],
  "account.replay.of": ["Replay: {what}", "리플레이: {what}"],
  "account.replay.gone": ["Replay no longer kept", "리플레이 보관 기간 지남"],
  "account.rank": ["Rank", "순위"],
  "account.rank.of": ["#{rank} of {total}", "{total}명 중 {rank}위"],
  "account.player": ["Player", "플레이어"],
  "account.date": ["Date", "날짜"],
  "account.board": ["Leaderboard", "순위표"],
  "account.play": ["Play", "플레이"],
  "account.more": ["Show more", "더 보기"],
  "account.unit.ms": ["Time", "시간"],
  "account.unit.points": ["Score", "점수"],
  "account.unit.rating": ["Rating", "레이팅"],
  "account.status.held": ["Held", "검토 중"],
  "account.status.struck": ["Struck", "기록 취소"],
});

/** @param {import("./types.js").Player} player */
export const kindBadge = ({ guest, program }) =>
  programBadge({ program }, { spelled: true }) ??
  (guest && h("span", { class: "badge" }, t("account.guest")));

/** A link only if they have a profile. @param {import("./types.js").Player & {hidden?: boolean}} player */
export function playerLink(player) {
  if (player.deleted) return h("span", { class: "dim" }, bareName(player));
  const name = h("bdi", null, player.name, unseenNote(player.name));
  const link = player.hidden ? name : h("a", { href: profileHref(player) }, name);
  return h("span", { class: "account-player" }, link, twinBadge(player), kindBadge(player));
}

/**
 * @param {string} match
 * @param {string} what Tells this link from the others of its list.
 * @param {string} [playerId] Whose board it opens on.
 */
export function replayLink(match, what, playerId) {
  const href = replayHref(match, playerId);
  return iconButton("play", t("account.replay.of", { what }), { kind: "small", href });
}

/** @param {import("./types.js").PastScore} result @param {string} what @param {string} [playerId] */
export function keptReplayLink({ match, replay_kept: kept }, what, playerId) {
  if (kept) return replayLink(match, what, playerId);
  const label = t("account.replay.gone");
  return h(
    "span",
    { class: "account-gone dim", role: "img", "aria-label": label, title: label },
    "–",
  );
}

/** @param {number} at @param {string} [zone] Else the browser's. */
export const dateOf = (at, zone) =>
  h(
    "time",
    { datetime: new Date(at).toISOString(), title: formatMoment(at, zone) },
    formatDate(at, zone),
  );

/** @param {string} status */
export const statusBadge = (status) =>
  ["held", "struck"].includes(status) &&
  h("span", { class: "badge" }, t(`account.status.${status}`));

/** @param {{rating_before: number | null, rating_after: number | null}} result */
export function ratingChange({ rating_before: before, rating_after: after }) {
  if (before === null || after === null) return null;
  const tone = after < before ? "problem" : "good";
  return h("span", { class: `badge ${tone}` }, formatChange(before, after));
}

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(item: T) => Child} cell
 * @property {string} [kind] Any of `main` (takes the spare width), `number`, `extra` (not on a
 *   phone) and `tools` (its title is only for screen readers).
 */

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} items
 * @param {(item: T) => boolean} [isMarked]
 */
export function table(columns, items, isMarked) {
  const heads = columns.map(({ title, kind }) => {
    const text = h("span", { class: kind?.includes("tools") ? "visually-hidden" : null }, title);
    return h("th", { scope: "col", class: kind }, text);
  });
  const rows = items.map((item) =>
    h(
      "tr",
      { "aria-current": isMarked?.(item) || null },
      columns.map(({ cell, kind }) => h("td", { class: kind }, cell(item))),
    ),
  );
  const head = h("thead", null, h("tr", null, heads));
  return h("table", { class: "table account-table" }, head, h("tbody", null, rows));
}

/** @param {string} title @param {...Child} content */
export const section = (title, ...content) =>
  h("section", { class: "card stack account-card" }, h("h2", null, title), ...content);

/** The face of a part of a page that could not load. @param {unknown} error @param {() => unknown} retry */
export const failure = (error, retry) =>
  placeholder("planet", errorText(error), button(t("refusal.retry"), { onclick: retry }));
