// The figures of a finished game.
import { api } from "../../../net/api.js";
import { stats } from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { formatMeasure, MEASURES } from "../figures.js";
import { formatTime } from "../format.js";
import { sittingPanel } from "../sitting-panel.js";

/** @typedef {import("../../types.js").Result} Result */
/** @typedef {import("../../types.js").Over} Over */

addStrings({
  "mines.end.best": ["Your best", "내 최고"],
  "mines.end.gap": ["Against best", "최고 대비"],
  "mines.end.clicks": ["Clicks", "클릭"],
});

/** @param {Result[]} results one player's, or a whole team's */
export function figuresOf(results) {
  const clicks = results.reduce((sum, result) => sum + result.clicks, 0);
  const [bbbv, speed, efficiency] = MEASURES.map((measure) =>
    formatMeasure(measure, { ...results[0], clicks }),
  );
  return { time: formatTime(results[0].time_ms), bbbv, speed, clicks, efficiency };
}

/** @param {Over} over @param {Result} own @returns {Promise<[string, string] | null>} */
async function againstBest(over, own) {
  /** @type {{results: Result[]}} */
  const { results } = await api("GET", `matches/${over.match}`);
  const standing = results.find(({ seat }) => seat === own.seat)?.standing;
  const best = standing?.previous_best ?? null;
  if (best === null) return null;
  if (!own.won) return [t("mines.end.best"), formatTime(best)];
  const gap = own.time_ms - best;
  return [t("mines.end.gap"), `${gap < 0 ? "−" : "+"}${formatTime(Math.abs(gap))}`];
}

/** @param {HTMLElement} element @param {import("../view.js").MinesweeperView} view @param {Over} over */
export async function showDetails(element, view, over) {
  const { mode, date } = view.model.state;
  const own = over.results.find(({ seat }) => seat === view.seat);
  const watched = view.host.replay && over.results.find(({ seat }) => seat === view.model.watched);
  const winner = over.results.find(({ rank }) => rank === 1);
  const shown = mode === "coop" ? over.results : [watched || (own ?? winner ?? over.results[0])];
  if (mode === "duel" || !shown[0]) return;
  const figures = figuresOf(shown);
  /** @param {[string, string] | null} best */
  const table = (best) =>
    stats([
      [t("mines.time"), figures.time],
      best ?? [t("mines.end.clicks"), figures.clicks],
      ["3BV", figures.bbbv],
      ["3BV/s", figures.speed],
      [t("mines.efficiency"), figures.efficiency],
    ]);
  const first = table(null);
  element.append(h("div", { title: t("mines.figures") }, first));
  if (!own || mode !== "solo" || view.host.replay) return;
  if (!date) element.append(sittingPanel.draw() ?? "");
  // What follows is extra: without the server the card is still whole.
  if (date) {
    const daily = await import("./daily.js").catch(() => null);
    daily?.showDaily(element, date, own);
  } else first.replaceWith(table(await againstBest(over, own).catch(() => null)));
}
