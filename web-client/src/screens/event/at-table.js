// What an event adds to the room's screen: the round, the time left, and the way back or onward.
import { preloadGame } from "../../games/registry.js";
import { button } from "../../ui/controls.js";
import { isDialogOpen } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";
import { playSound } from "../../ui/sound.js";
import { loadStyles } from "../../ui/styles.js";
import { noteOwnEvent } from "../own-event.js";
import { PASSING } from "./follow.js";
import { noteLeft } from "./left-tables.js";
import { tableHref, tableToPlay } from "./news.js";
import "./strings.js";
import { clockText, ServerClock, ticking } from "./time.js";

/** @typedef {import("../../net/types.js").RoomTable} RoomTable */

addStrings({
  "table.back": ["Event", "이벤트"],
  "table.back.long": ["Back to the event", "이벤트로 돌아가기"],
  "table.back.short": ["Back", "돌아가기"],
  "table.points": ["+{n} event {n|point|points}", "이벤트 점수 +{n}점"],
  "table.points.so_far": ["+{n} event {n|point|points} so far", "이벤트 점수 현재 +{n}점"],
  "table.points.absent": ["You missed this round: no points", "이번 라운드는 불참해서 0점이에요"],
  "table.back.in": ["Going back in {n} s", "{n}초 뒤에 돌아가요"],
  "table.stay": ["Stay", "더 보기"],
  "table.stays": [
    "You are taken to your next table from here.",
    "다음 라운드가 시작되면 바로 이동해요.",
  ],
  "table.left": ["Time limit {time}", "제한 시간 {time}"],
  "table.missed": ["It began without you", "나 없이 시작됐어요"],
  "table.gathering": ["It starts when everyone is here.", "모두 모이면 시작해요."],
  "table.gathering.latest": ["At the latest in {time}.", "늦어도 {time} 뒤에 시작해요."],
});

const RESULT_SHOWN_MS = 8000;
const RETRY_MS = 1000;

export class AtTable {
  /** @type {import("./types.js").EventNews | undefined} */
  #news;
  #clock = new ServerClock();
  /** By `performance.now()`. @type {number | undefined} */
  #endsAt;
  /** The same; Infinity once the player has chosen to stay. @type {number | undefined} */
  #returnsAt;
  #timer = 0;
  #retryTimer = 0;
  #link;
  #table;
  #onChange;

  /**
   * @param {import("../room/link.js").RoomLink} link
   * @param {RoomTable} table
   * @param {() => void} onChange
   */
  constructor(link, table, onChange) {
    this.#link = link;
    this.#table = table;
    this.#onChange = onChange;
    this.#noteRoom();
    this.follow();
  }

  /** After each connection. */
  async follow() {
    const reply = await this.#link.request({ type: "watch_event", event: this.#table.event });
    clearTimeout(this.#retryTimer);
    if (reply.type === "error" && this.#link.online && PASSING.includes(reply.code))
      this.#retryTimer = setTimeout(() => this.follow(), RETRY_MS * (1 + Math.random()));
  }

  destroy() {
    clearTimeout(this.#timer);
    clearTimeout(this.#retryTimer);
    if (this.#link.room) noteLeft(this.#link.room.code, "left");
  }

  /** @param {import("../../net/types.js").Message} message */
  receive(message) {
    if (message.type === "room" || message.type === "over") this.#noteRoom();
    if (message.type !== "event" || message.gone) return;
    const news = /** @type {import("./types.js").EventNews} */ (/** @type {unknown} */ (message));
    const first = !this.#news;
    const points = this.#pointsText();
    this.#news = news;
    noteOwnEvent(news);
    this.#clock.set(news.now);
    const own = tableToPlay(news);
    // Whoever left their table of this round to watch another is not dragged back.
    if (own && news.round > this.#table.round) return this.#goTo(own, news);
    const next = news.rounds[news.round];
    if (next && news.you && this.#link.room?.phase === "over") preloadGame(next.game);
    if (first || points !== this.#pointsText()) this.#onChange();
  }

  /** @param {string} room @param {import("./types.js").EventNews} news */
  #goTo(room, { code, rounds, round }) {
    preloadGame(rounds[round - 1].game);
    playSound("turn");
    navigate(tableHref(room, code), { replace: true });
  }

  #noteRoom() {
    const { room, roomHeardAt } = this.#link;
    const left = room?.phase === "playing" ? room.table?.ends_in_ms : undefined;
    this.#endsAt = typeof left === "number" ? roomHeardAt + left : undefined;
    if (room?.phase !== "over" || this.#returnsAt !== undefined) return;
    this.#returnsAt = performance.now() + RESULT_SHOWN_MS;
    // Someone who is reading or typing has not finished here.
    const isBusy = () => isDialogOpen() || document.activeElement?.matches("input");
    this.#timer = setTimeout(() => (isBusy() ? this.#stay() : this.#return()), RESULT_SHOWN_MS);
  }

  #stay() {
    clearTimeout(this.#timer);
    this.#returnsAt = Infinity;
    this.#onChange();
  }

  #return() {
    const state = { left: this.#link.room?.code, why: "left" };
    navigate(`?event=${this.#table.event}`, { replace: true, state });
  }

  /** The round, the table and the time left. */
  status() {
    const { round: n, number } = this.#table;
    const all = this.#news?.rounds.length;
    const endsAt = this.#endsAt;
    const { room, seat, watching } = this.#link;
    const isOwn = this.#news?.you?.table?.room === room?.code;
    const missed = isOwn && room?.phase === "playing" && seat === null && !watching;
    const left = () => t("table.left", { time: clockText((endsAt ?? 0) - performance.now()) });
    return h(
      "div",
      { class: "table-status", "data-key": "table" },
      h("span", null, t(all ? "event.round.of" : "event.round", { n, all })),
      h(
        "span",
        { class: "table-number" },
        missed ? t("table.missed") : t("event.table", { n: number }),
      ),
      endsAt !== undefined && ticking(left),
    );
  }

  backButton() {
    const onclick = () => this.#return();
    return button(t("table.back"), { icon: "trophy", "data-key": "to-event", onclick });
  }

  /** In place of the waiting room's start. */
  gathering() {
    const left = () => this.#clock.until(this.#table.starts_at);
    const latest = () =>
      this.#news && left() > 0 ? t("table.gathering.latest", { time: clockText(left()) }) : "";
    const status = h("p", { role: "status" }, t("table.gathering"));
    return h("div", null, status, h("p", { class: "dim" }, ticking(latest)));
  }

  /** In place of "Play again". */
  onward() {
    // On a phone it shares a line with the result.
    const isNarrow = matchMedia("(max-width: 480px)").matches;
    return button(t(isNarrow ? "table.back.short" : "table.back.long"), {
      kind: "primary",
      "data-key": "again",
      "aria-keyshortcuts": "Enter",
      onclick: () => this.#return(),
    });
  }

  /** Under that. */
  onwardNote() {
    const points = this.#pointsText();
    return [points && h("b", { class: "table-points" }, points), this.#whatNext()];
  }

  /** What this table brought the player, once that is known. */
  #pointsText() {
    if (!this.#news) return "";
    const { you, phase, rounds } = this.#news;
    const { round, number } = this.#table;
    if (you?.last?.round !== round || you.table?.number !== number) return "";
    if (you.last.absent) return t("table.points.absent");
    const mayChange = phase === "playing" && rounds[round - 1].solo;
    return t(mayChange ? "table.points.so_far" : "table.points", { n: you.last.points });
  }

  #whatNext() {
    const at = this.#returnsAt ?? Infinity;
    if (at === Infinity) {
      const news = this.#news;
      const more = news?.you && !news.you.away && news.round < news.rounds.length;
      return more && h("small", null, t("table.stays"));
    }
    const n = () => Math.max(0, Math.ceil((at - performance.now()) / 1000));
    const stay = { kind: "small quiet", "data-key": "stay", onclick: () => this.#stay() };
    const left = ticking(() => t("table.back.in", { n: n() }));
    return h("div", { class: "table-onward" }, left, button(t("table.stay"), stay));
  }
}

await loadStyles(new URL("./at-table.css", import.meta.url), "room");
