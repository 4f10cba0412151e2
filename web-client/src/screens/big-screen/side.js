// Beside every scene: the way in, and the list of rounds.
import { gameName } from "../../games/registry.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { emblem } from "../emblem.js";

/** @typedef {import("./parts.js").GameEvent} GameEvent */

const MOST_ROUNDS = 5;

/** After the last round has begun, there is none left to join. @param {GameEvent} event */
export function invitation({ phase, round, rounds }) {
  if (phase === "waiting") return t("big.join");
  if (phase === "over") return t("big.join.results");
  return t(round < rounds.length ? "big.join.late" : "big.join.follow");
}

/** The link as it is typed, which may break before its path and its query. @param {string} url */
export function address(url) {
  const { protocol, host, pathname, search } = new URL(url);
  // Browsers try https first, and may not fall back.
  const scheme = protocol === "https:" ? "" : `${protocol}//`;
  const parts = [`${scheme}${host}/`, pathname.slice(1), search];
  return h(
    "p",
    { class: "big-address" },
    parts.map((part) => h("span", null, part)),
  );
}

/** A few rounds, from the one just played. @param {GameEvent} event */
export function programme({ phase, round, rounds }) {
  const played = phase === "playing" ? round - 1 : round;
  const all = phase === "over" ? rounds.slice(0, round) : rounds;
  const from = Math.max(0, Math.min(played - 1, all.length - MOST_ROUNDS));
  const more = all.length - from - MOST_ROUNDS;
  const items = all.slice(from, from + MOST_ROUNDS).map(({ game }, i) => {
    const isPlayed = from + i < played;
    const isNow = from + i === played && phase !== "waiting";
    const attributes = { "data-played": isPlayed, "aria-current": isNow ? "step" : null };
    return h(
      "li",
      attributes,
      emblem(game),
      h("span", null, gameName(game)),
      isPlayed && icon("check"),
    );
  });
  const rest = more > 0 && h("li", { class: "dim" }, t("big.rounds.more", { n: more }));
  return h("ol", { class: "big-programme", "aria-label": t("big.rounds") }, items, rest);
}
