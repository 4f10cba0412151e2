// Between rounds: the standings as they were, which then move to their new places.
import { gameName } from "../../games/registry.js";
import { h, reducedMotion } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { nameTag } from "../../ui/names.js";
import { Pages } from "./pages.js";
import { countdown, formatNumber, heading, rankBadge } from "./parts.js";

/** @typedef {import("../event/types.js").Standing} Standing */

const ROW = { width: 15.5, height: 1.52 };
const OLD_PLACES_MS = 1600;
const LEADERS_MS = 12_000;

/** @param {Standing} standing */
function movement({ rank, previous_rank: previous }) {
  const places = (previous ?? rank) - rank;
  if (places === 0) return h("span", { class: "big-move" });
  const way = places > 0 ? "up" : "down";
  const n = Math.abs(places);
  const label = t(`big.${way}`, { n });
  return h("span", { class: `big-move ${way}`, role: "img", "aria-label": label }, icon(way), n);
}

/** @param {Standing} standing @param {...import("../../ui/dom.js").Child} details */
export const standingRow = ({ rank, player, points }, ...details) =>
  h(
    "div",
    { class: "big-row" },
    rank ? rankBadge(rank) : h("span", { class: "big-rank" }),
    nameTag(player),
    ...details,
    h("b", { class: "big-points" }, formatNumber(points)),
  );

/** Whoever had no place yet comes last, with rank 0. @param {Standing[]} standings @param {number} round */
function beforeRound(standings, round) {
  const place = (/** @type {Standing} */ { rank }) => rank || standings.length + 1;
  /** By name, so as not to give their places away. @param {Standing} a @param {Standing} b */
  const amongNew = (a, b) => (a.rank ? 0 : a.player.name.localeCompare(b.player.name));
  return standings
    .map((standing) => ({
      ...standing,
      rank: standing.previous_rank ?? 0,
      points: standing.points - (standing.scores[round - 1] ?? 0),
    }))
    .sort((a, b) => place(a) - place(b) || amongNew(a, b));
}

/** @param {import("./parts.js").GameEvent} first @returns {import("./parts.js").Scene} */
export function standingsScene(first) {
  const list = new Pages("big-standings", {
    ranked: true,

    firstPageMs: LEADERS_MS,
  });
  let latest = first;
  let hasMoved = reducedMotion();
  const draw = () => {
    const { standings, round } = latest;
    const cells = (hasMoved ? standings : beforeRound(standings, round)).map((standing) => {
      const gain = standing.scores[round - 1] ?? null;
      const gained = () => h("span", { class: "big-gain" }, gain !== null && `+${gain}`);
      return {
        key: standing.player.id,
        draw: () => standingRow(standing, movement(standing), gained()),
      };
    });
    list.show(() => ({ cells, ...ROW }));
  };
  const timer = setTimeout(() => {
    hasMoved = true;
    draw();
  }, OLD_PLACES_MS);
  return {
    element: h("div", { class: "big-scene" }, list.element),
    lists: [list],
    head(event, now) {
      const { round, rounds } = event;
      const next = rounds[round] && t("big.next", { game: gameName(rounds[round].game) });
      const about = [t("big.after", { n: round, of: rounds.length }), next].filter(Boolean);
      return [heading(t("big.standings"), about.join(" · ")), ...countdown(event, now)];
    },
    show(event) {
      latest = event;
      draw();
    },
    destroy: () => clearTimeout(timer),
  };
}
