// When the next round starts, in words.
import { gameName, isRemoved } from "../../games/registry.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { clockText, durationText, momentText, ticking } from "./time.js";

addStrings({
  "event.when.in": ["Starts in {time}", "{time} 뒤 시작"],
  "event.when.at": ["Starts {time}", "{time} 시작"],
  "event.when.now": ["Starting…", "곧 시작해요…"],
  "event.when.word": ["Starts when the organiser says so.", "주최자가 누르면 시작해요."],
  "event.when.removed": [
    "Round {n} cannot start: this server no longer has {game}. The organiser can drop it.",
    "이 서버에 {game} 게임이 더는 없어서 {n}라운드를 시작할 수 없어요. 주최자가 이 라운드를 빼면 계속돼요.",
  ],
  "event.when.removed.yours": [
    "Round {n} cannot start: this server no longer has {game}. Drop it from the list of rounds, where you can also add another.",
    "이 서버에 {game} 게임이 더는 없어서 {n}라운드를 시작할 수 없어요. 라운드 목록에서 빼 주세요. 다른 라운드를 넣을 수도 있어요.",
  ],
  "event.when.tables": ["{n} of {all} {all|table|tables} finished", "테이블 {all}개 중 {n}개 끝남"],
  "event.when.pause": ["then a pause of {time}", "모두 끝나면 {time} 휴식"],
});

const COUNTED_DOWN_MS = 3_600_000;

/**
 * @typedef {Pick<import("./types.js").EventNews, "phase" | "next_at" | "pause_s" | "tables" | "tables_over">} Timing
 */

/**
 * Why the next round cannot start; "" if it can, or while another is in play.
 * @param {Pick<import("./types.js").EventNews, "phase" | "round" | "rounds">} plan
 * @param {boolean} [organises]
 */
export function obstacle({ phase, round, rounds }, organises) {
  const game = rounds[round]?.game;
  if (phase === "playing" || !game || !isRemoved(game)) return "";
  const key = organises ? "event.when.removed.yours" : "event.when.removed";
  return t(key, { n: round + 1, game: gameName(game) });
}

/** @param {string} words Of `obstacle`. */
export const obstacleLine = (words) => h("p", { class: "problem", role: "status" }, words);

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
