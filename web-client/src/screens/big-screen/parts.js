// What the scenes have in common.
import { h } from "../../ui/dom.js";
import { language, t } from "../../ui/i18n.js";
import { obstacle } from "../event/next-round.js";
import { clockText } from "../event/time.js";

/** @typedef {import("../event/types.js").GameEvent} GameEvent */

/**
 * What the screen shows in one phase of one round.
 * @typedef {object} Scene
 * @property {HTMLElement} element
 * @property {import("./pages.js").Pages[]} lists
 * @property {(event: GameEvent, now: number) => HTMLElement[]} head `now` is by the server's clock.
 * @property {(event: GameEvent) => void} show
 * @property {() => void} [destroy]
 */

const HOUR_S = 3600;
const LAST_SECONDS = 10;

/** @param {string} title @param {import("../../ui/dom.js").Child} about @param {Node} [picture] */
export const heading = (title, about, picture) =>
  h(
    "div",
    { class: "big-heading" },
    picture,
    h("div", null, h("h2", null, title), h("p", null, about)),
  );

/** @param {string} label @param {string} value @param {string} [kind] */
export const figure = (label, value, kind = "") =>
  h("p", { class: `big-figure ${kind}` }, h("span", null, label), h("b", null, value));

/** The time until the next round, if it starts by itself. @param {GameEvent} event @param {number} now */
export function countdown(event, now) {
  const { next_at: at, round } = event;
  if (obstacle(event)) return [figure(t("big.no_game"), t("big.no_game.wait"), "big-date")];
  if (at === null) return [];
  const seconds = (at - now) / 1000;
  if (seconds >= HOUR_S) {
    const isToday = new Date(at).toDateString() === new Date(now).toDateString();
    const day = isToday ? {} : /** @type {const} */ ({ month: "short", day: "numeric" });
    const time = new Date(at).toLocaleString(language(), {
      ...day,
      hour: "numeric",
      minute: "2-digit",
    });
    return [figure(t("big.starts"), time, "big-date")];
  }
  return [timer(t(round === 0 ? "big.starts_in" : "big.next_in"), at - now)];
}

/** @param {string} label @param {number} ms */
export function timer(label, ms) {
  const kind = ms <= LAST_SECONDS * 1000 ? "big-countdown big-urgent" : "big-countdown";
  return figure(label, clockText(ms), kind);
}

/** @param {number} rank */
export const rankBadge = (rank) => h("span", { class: "big-rank", "data-rank": rank }, rank);

/** @param {number} n */
export const formatNumber = (n) => n.toLocaleString(language()).replace("-", "−");
