// Above the rows: which week or month they are of, the way to others, and the time that is left.
import { iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { addDays, periodName, periodOf } from "./periods.js";

addStrings({
  "ranks.earlier": ["Earlier", "이전 기간"],
  "ranks.later": ["Later", "다음 기간"],
  "ranks.over": ["Finished", "끝난 기간"],
  "ranks.ahead": ["Not begun yet", "아직 시작 전"],
  "ranks.open.week": ["This week", "이번 주"],
  "ranks.open.month": ["This month", "이번 달"],
  "ranks.days_left": ["{n} {n|day|days} left", "{n}일 남음"],
  "ranks.last_day": ["last day", "오늘이 마지막 날"],
  "ranks.next_daily": ["Next daily in {h} h {m} min", "다음 판까지 {h}시간 {m}분"],
  "ranks.new_daily": ["A new daily is out", "새 판이 열렸어요"],
});

/** @param {string} period @param {import("./periods.js").Dates} dates @param {string} today */
function stageOf(period, { first_date: first, last_date: last }, today) {
  if (last < today) return t("ranks.over");
  if (first > today) return t("ranks.ahead");
  const n = new Date(Date.parse(last) - Date.parse(today)).getUTCDate();
  return `${t(`ranks.open.${period}`)} · ${t(n > 1 ? "ranks.days_left" : "ranks.last_day", { n })}`;
}

/**
 * @param {string} period
 * @param {string} date
 * @param {string} today
 * @param {import("./filters.js").Change} change
 */
export function periodBar(period, date, today, change) {
  const dates = periodOf(period, date);
  /** @param {string} name @param {string} way @param {string} to @param {boolean} disabled */
  const stepper = (name, way, to, disabled) =>
    iconButton(name, t(`ranks.${way}`), {
      kind: "small",
      disabled,
      "data-key": way,
      onclick: () => void change({ date: to }),
    });
  const before = addDays(dates.first_date, -1);
  return [
    stepper("left", "earlier", before, before < "2000-01-01"),
    h(
      "p",
      null,
      h("b", null, periodName(period, dates)),
      h("small", null, stageOf(period, dates, today)),
    ),
    stepper("right", "later", addDays(dates.last_date, 1), dates.last_date >= today),
  ];
}

/** It counts down for as long as it is on the page. @param {number} endsAt By the browser's clock. */
export function nextDaily(endsAt) {
  const element = h("p", { class: "dim" });
  const draw = () => {
    const minutes = Math.ceil((endsAt - Date.now()) / 60_000);
    const left = { h: Math.floor(minutes / 60), m: minutes % 60 };
    element.textContent = minutes > 0 ? t("ranks.next_daily", left) : t("ranks.new_daily");
    if (minutes > 0) setTimeout(() => element.isConnected && draw(), 10_000);
  };
  draw();
  return element;
}
