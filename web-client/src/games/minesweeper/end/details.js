// The figures of a finished game.
import { api } from "../../../net/api.js";
import { stats } from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { formatTime } from "../format.js";

/** @typedef {import("../../types.js").Result} Result */
/** @typedef {import("../../types.js").Over} Over */

addStrings({
  "mines.end.best": ["Your best", "내 최고"],
  "mines.end.gap": ["Against best", "최고 대비"],
  "mines.end.efficiency": ["Efficiency", "효율"],
  "mines.end.clicks": ["Clicks", "클릭"],
  "mines.end.bbbv": [
    "3BV is the fewest clicks that clear the board; efficiency is 3BV for each click made.",
    "3BV는 판을 여는 데 필요한 최소 클릭 수, 효율은 클릭당 3BV예요.",
  ],
});

/** @param {Result[]} results one player's, or a whole team's */
export function figuresOf(results) {
  const [{ time_ms: timeMs, bbbv, bbbv_done: done }] = results;
  const clicks = results.reduce((sum, result) => sum + result.clicks, 0);
  return {
    time: formatTime(timeMs),
    bbbv: done < bbbv ? `${done}/${bbbv}` : String(bbbv),
    speed: timeMs > 0 ? ((done * 1000) / timeMs).toFixed(2) : "–",
    clicks,
    efficiency: clicks > 0 ? `${Math.round((100 * done) / clicks)}%` : "–",
  };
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
  const shown = mode === "coop" ? over.results : [own ?? over.results[0]];
  if (mode === "duel" || !shown[0]) return;
  const figures = figuresOf(shown);
  /** @param {[string, string] | null} best */
  const table = (best) =>
    stats([
      [t("mines.time"), figures.time],
      best ?? [t("mines.end.clicks"), figures.clicks],
      ["3BV", figures.bbbv],
      ["3BV/s", figures.speed],
      [t("mines.end.efficiency"), figures.efficiency],
    ]);
  const first = table(null);
  element.append(h("div", { title: t("mines.end.bbbv") }, first));
  if (!own || mode !== "solo" || view.host.replay) return;
  // What follows is extra: without the server the card is still whole.
  if (date) {
    const daily = await import("./daily.js").catch(() => null);
    daily?.showDaily(element, date, own);
  } else first.replaceWith(table(await againstBest(over, own).catch(() => null)));
}
