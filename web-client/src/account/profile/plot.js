// A player's results on one board, oldest first, with the line of their best so far.
import { h, svg } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";
import { formatDate, formatNumber, formatScore, replayHref } from "../format.js";

addStrings({
  "plot.label": [
    "{n} {n|result|results}, from {first} to {last}. The best is {best}.",
    "기록 {n}개. 처음은 {first}, 마지막은 {last}, 최고는 {best}.",
  ],
  "plot.gone": [
    "A ring is a result whose replay is no longer kept.",
    "속이 빈 점은 리플레이 보관 기간이 지난 기록이에요.",
  ],
  "plot.key": ["The line is the best so far.", "선은 그때까지의 최고 기록이에요."],
});

const TICKS_WANTED = 4;

/** Round values, at least two, that enclose these. @param {number[]} values */
export function ticksFor(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(1, (high - low || high) / TICKS_WANTED);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length: count }, (_, i) => (first + i) * step);
}

/** @param {number[]} scores @param {"asc" | "desc"} order */
export function bestsSoFar(scores, order) {
  const better = order === "asc" ? Math.min : Math.max;
  let best = scores[0];
  return scores.map((score) => {
    best = better(best, score);
    return best;
  });
}

/**
 * One way to read a board's records.
 * @typedef {object} Series
 * @property {string} title
 * @property {"asc" | "desc"} order
 * @property {(record: import("../types.js").PastScore) => number | null} value Null leaves it out.
 * @property {(value: number) => string} format
 * @property {(value: number) => string} tick The same for a round value on the axis.
 */

/** @param {import("../types.js").Board} board @returns {Series} */
export const scoreSeries = ({ unit, order }) => ({
  title: t(`account.unit.${unit}`),
  order,
  value: ({ score }) => score,
  format: (score) => formatScore(score, unit),
  tick: (score) =>
    unit === "ms" ? t("account.seconds", { n: score / 1000 }) : formatNumber(score),
});

/**
 * Positions are percentages, so that it fits any width and its text keeps its size.
 * @param {import("../types.js").PastScore[]} times At least one, each with a value.
 * @param {Series} series
 */
export function plot(times, { order, value, format, tick: tickText }) {
  const scores = times.map((time) => Number(value(time)));
  const bests = bestsSoFar(scores, order);
  const ticks = ticksFor(scores);
  const last = times.length - 1;
  /** @param {number} i */
  const x = (i) => (100 * (i + 0.5)) / times.length;
  /** @param {number} score */
  const y = (score) => 100 - (100 * (score - ticks[0])) / (Math.max(...ticks) - ticks[0]);
  const grid = ticks.flatMap((tick) => [
    svg("line", { x2: "100%", y1: `${y(tick)}%`, y2: `${y(tick)}%` }),
    svg("text", { x: -8, y: `${y(tick)}%` }, tickText(tick)),
  ]);
  const steps = bests.map((best, i) => `H${x(i)}V${y(best)}`).join("");
  const path = svg("path", { d: `M${x(0)} ${y(scores[0])}${steps}H100` });
  const line = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, path);
  // The dots are a shortcut for a pointer; the list of matches has the same links.
  const dots = times.map(({ match, at, replay_kept: kept }, i) =>
    svg(
      "circle",
      {
        cx: `${x(i)}%`,
        cy: `${y(scores[i])}%`,
        r: times.length > 100 ? 3 : 5,
        class: `${scores[i] === bests[i] ? "best" : ""} ${kept ? "" : "gone"}`,
        onclick: () => kept && navigate(replayHref(match)),
      },
      svg(
        "title",
        null,
        `${format(scores[i])} · ${formatDate(at)}`,
        !kept && ` · ${t("account.replay.gone")}`,
      ),
    ),
  );
  const label = t("plot.label", {
    n: times.length,
    first: format(scores[0]),
    last: format(scores[last]),
    best: format(bests[last]),
  });
  const key = times.every((time) => time.replay_kept)
    ? t("plot.key")
    : `${t("plot.key")} ${t("plot.gone")}`;
  const captions = [formatDate(times[0].at), formatDate(times[last].at), key];
  return h(
    "figure",
    { class: "profile-plot" },
    svg("svg", { role: "img", "aria-label": label }, grid, line, dots),
    h(
      "figcaption",
      null,
      captions.map((text) => h("small", null, text)),
    ),
  );
}
