// After the daily board: the streak, and a result to share that gives nothing away.
import { api } from "../../../net/api.js";
import { button } from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";
import { addStrings, t } from "../../../ui/i18n.js";
import { shareUrl } from "../../../ui/site.js";
import { formatTime } from "../format.js";
import { copyOrShow } from "../share/copy.js";

const SQUARES = 10;
const DAILY_BOARD = "minesweeper-daily";

addStrings({
  "mines.daily.title": ["{site} daily Minesweeper {date}", "{site} 오늘의 지뢰찾기 {date}"],
  "mines.daily.streak": ["Streak: {n} {n|day|days}", "{n}일 연속"],
  "mines.daily.next": ["Next board in {h} h {m} min", "다음 판까지 {h}시간 {m}분"],
  "mines.daily.struck": [
    "An admin has struck today’s result.",
    "오늘의 기록을 관리자가 취소했어요.",
  ],
  "mines.daily.share": ["Share result", "결과 공유"],
  "mines.daily.ranks": ["The day’s ranking", "오늘의 순위"],
  "mines.daily.more": ["Play another like it", "비슷한 판 더 하기"],
});

/**
 * The squares say how far the player got, never where.
 * @param {string} date @param {Record<string, any>} result @param {number} streak @param {string} link
 */
export function dailyText(date, { won, time_ms: timeMs, bbbv, bbbv_done: done }, streak, link) {
  const share = won ? 1 : Math.min(0.99, done / bbbv);
  const full = Math.floor(share * SQUARES);
  const squares = "🟨".repeat(full) + (won ? "" : `💥${"⬛".repeat(SQUARES - full - 1)}`);
  const outcome = won ? formatTime(timeMs) : `${Math.floor(share * 100)}%`;
  const run = streak > 0 ? [t("mines.daily.streak", { n: streak })] : [];
  return [t("mines.daily.title", { date }), `${squares} ${outcome}`, ...run, link].join("\n");
}

/** @param {HTMLElement} element @param {string} date @param {import("../../types.js").Result} own */
export async function showDaily(element, date, own) {
  const daily = await api("GET", "daily").catch(() => null);
  const link = shareUrl("?play=minesweeper&daily=1");
  const onclick = () => copyOrShow(dailyText(date, own, daily?.streak ?? 0, link));
  if (daily) {
    const minutes = Math.ceil((daily.ends_at - daily.now) / 60_000);
    const next = t("mines.daily.next", { h: Math.floor(minutes / 60), m: minutes % 60 });
    const streak = daily.streak > 0 && h("b", null, t("mines.daily.streak", { n: daily.streak }));
    element.append(h("p", { class: "mines-streak" }, streak, h("small", null, next)));
  }
  const href = "?play=minesweeper&level=intermediate&no_guess=1";
  const ranks = `?page=leaderboards&${new URLSearchParams({ board: DAILY_BOARD, date })}`;
  element.append(
    button(t("mines.daily.share"), { icon: "copy", kind: "primary", onclick }),
    button(t("mines.daily.more"), { href, kind: "small" }),
    button(t("mines.daily.ranks"), { href: ranks, icon: "trophy", kind: "small" }),
  );
}

/** For someone who comes back later in the day. @param {HTMLElement} element */
export async function showPastAttempt(element) {
  const daily = await api("GET", "daily").catch(() => null);
  if (!daily?.attempt?.match) return;
  const match = await api("GET", `matches/${daily.attempt.match}`).catch(() => null);
  if (!match) return;
  const [own] = match.results;
  if (own.standing.status === "struck")
    return element.append(h("p", null, t("mines.daily.struck")));
  const outcome = own.won ? `${t("mines.won")} ${formatTime(own.time_ms)}` : t("mines.lost");
  element.append(h("p", { class: "mines-streak" }, h("strong", null, outcome)));
  await showDaily(element, daily.date, own);
}
