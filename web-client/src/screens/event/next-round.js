// When the next round starts, in words.
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { clockText, durationText, momentText, ticking } from "./time.js";

addStrings({
  "event.when.in": ["Starts in {time}", "{time} 뒤 시작"],
  "event.when.at": ["Starts {time}", "{time} 시작"],
  "event.when.now": ["Starting…", "곧 시작해요…"],
  "event.when.word": ["Starts when the organiser says so.", "주최자가 누르면 시작해요."],
  "event.when.tables": ["{n} of {all} {all|table|tables} finished", "테이블 {all}개 중 {n}개 끝남"],
  "event.when.pause": ["then a pause of {time}", "모두 끝나면 {time} 휴식"],
});

const COUNTED_DOWN_MS = 3_600_000;

/**
 * @typedef {Pick<import("./types.js").EventNews, "phase" | "next_at" | "pause_s" | "tables" | "tables_over">} Timing
 */

/** All that `whenLine` reads. @param {Timing} news @returns {Timing} */
export const timingOf = ({ phase, next_at, pause_s, tables, tables_over }) => ({
  phase,
  next_at,
  pause_s,
  tables,
  tables_over,
});

/**
 * @param {Timing} timing
 * @param {import("./time.js").ServerClock} clock
 * @param {boolean} more Whether a round is still to come.
 */
export function whenLine({ phase, next_at: at, pause_s: pause, ...counts }, clock, more) {
  if (phase === "playing") {
    const tables = t("event.when.tables", { n: counts.tables_over, all: counts.tables });
    const then = more && pause ? `, ${t("event.when.pause", { time: durationText(pause) })}` : "";
    return h("p", { class: "dim" }, tables + then);
  }
  if (at === null) return h("p", { class: "dim" }, t("event.when.word"));
  const text = () => {
    const left = clock.until(at);
    if (left > COUNTED_DOWN_MS) return t("event.when.at", { time: momentText(at) });
    if (left <= 0) return t("event.when.now");
    const soon = t("event.when.in", { time: clockText(left) });
    return phase === "waiting" ? `${soon} · ${momentText(at)}` : soon;
  };
  return h("p", { class: "event-when", "data-key": "when" }, ticking(text));
}
