// Follows a player's event on every other page of the site, so that no round starts unnoticed.
import { preloadGame } from "../../games/registry.js";
import { currentPlayer, loadPlayer, onPlayerChange } from "../../net/session.js";
import { isDialogOpen } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { addStrings, t } from "../../ui/i18n.js";
import { icon } from "../../ui/icons.js";
import { navigate } from "../../ui/navigation.js";
import { playSound } from "../../ui/sound.js";
import { loadStyles } from "../../ui/styles.js";
import { forgetEvent, noteOwnEvent, ownEvent } from "../own-event.js";
import { readRoomCode } from "../room-code.js";
import { EventFollower } from "./follow.js";
import { waitBeforeGoing } from "./left-tables.js";
import { tableHref, tableToPlay } from "./news.js";

addStrings({
  "escort.back": ["Back to the event", "이벤트로 돌아가기"],
  "escort.results": ["See the results", "결과 보기"],
  "escort.ready": ["Your table is ready", "내 테이블이 준비됐어요"],
  "escort.go": ["Go now", "지금 가기"],
});

const TEXT_FIELDS =
  "textarea, input:not([type=search], [type=range], [type=radio], [type=checkbox])";

/** An event's own pages and tables follow it themselves, and a projector takes no seat. @param {string} code */
function isNeededFor(code) {
  const params = new URLSearchParams(location.search);
  if (code !== ownEvent()) return false;
  if (params.has("page") || !params.has("event")) return true;
  return !params.has("screen") && readRoomCode(params.get("event") ?? "") !== code;
}

class Escort {
  /** @type {import("./types.js").EventNews | undefined} */
  #news;
  /** @type {import("../room/wake-lock.js").WakeLock | undefined} */
  #wakeLock;
  /** @type {WeakSet<EventTarget>} */
  #typedIn = new WeakSet();
  /** The table that the bar has called them to. @type {string | null} */
  #calledTo = null;
  #bar = h("aside", { class: "escort", "aria-live": "polite" });
  #lifetime = new AbortController();
  #follower;

  /** @param {string} code */
  constructor(code) {
    this.code = code;
    const { signal } = this.#lifetime;
    const playerId = currentPlayer()?.id;
    const stop = onPlayerChange((player) => player?.id !== playerId && this.#restart());
    signal.addEventListener("abort", stop);
    addEventListener("input", ({ target }) => target && this.#typedIn.add(target), { signal });
    this.#follower = new EventFollower(code, {
      news: (news) => this.#hear(news),
      connection() {},
      refused: () => {
        forgetEvent(code);
        this.destroy();
      },
    });
  }

  get hasEnded() {
    return this.#lifetime.signal.aborted;
  }

  destroy() {
    this.#lifetime.abort();
    this.#follower.close();
    this.#wakeLock?.destroy();
    this.#bar.remove();
  }

  draw() {
    if (!this.#news) return;
    const { code, title, phase } = this.#news;
    const room = tableToPlay(this.#news);
    const action = room ? "escort.go" : phase === "over" ? "escort.results" : "escort.back";
    const link = h(
      "a",
      { href: room ? tableHref(room, code) : `?event=${code}`, "data-key": "escort" },
      icon("trophy"),
      h("bdi", null, room ? t("escort.ready") : title),
      h("b", null, t(action)),
    );
    this.#bar.setAttribute("aria-label", title);
    this.#bar.toggleAttribute("data-ready", room !== null);
    if (!link.isEqualNode(this.#bar.firstChild)) fill(this.#bar, link);
    if (!this.#bar.isConnected) document.getElementById("screen")?.after(this.#bar);
  }

  #restart() {
    this.destroy();
    escort();
  }

  /** Whether leaving this page would destroy something. */
  #isBusy() {
    const watches = new URLSearchParams(location.search).has("watch");
    const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(TEXT_FIELDS)]);
    return Boolean(
      isDialogOpen() ||
        document.querySelector("[data-unsaved-code]") ||
        (!watches && document.querySelector(".room[data-phase=playing]")) ||
        fields.some((field) => this.#typedIn.has(field) && field.value),
    );
  }

  /** @param {import("./types.js").EventNews} news */
  #hear(news) {
    if (!isNeededFor(this.code)) return this.destroy();
    noteOwnEvent(news);
    const isOver = news.phase === "over";
    if (!ownEvent() && !isOver) return this.destroy();
    const room = tableToPlay(news);
    const coming = news.rounds[room ? news.round - 1 : news.round];
    if (coming && !isOver) preloadGame(coming.game);
    const isAwaited = room !== null && waitBeforeGoing(room) === 0;
    if (isAwaited && room !== this.#calledTo) playSound("turn");
    this.#calledTo = room;
    if (isAwaited && !this.#isBusy()) {
      this.#follower.passOn();
      return navigate(tableHref(room, this.code));
    }
    this.#news = news;
    this.draw();
    if (isOver) this.#follower.close();
    this.#keepAwake(news.round > 0 && !isOver);
  }

  /** @param {boolean} wanted */
  async #keepAwake(wanted) {
    const room = await import("../room/wake-lock.js").catch(() => null);
    if (!room || this.hasEnded) return;
    this.#wakeLock ??= new room.WakeLock();
    this.#wakeLock.keep(wanted);
  }
}

/** @type {Escort | undefined} */
let current;

/** Call it at each change of screen or language. */
export async function escort() {
  if (current && !isNeededFor(current.code)) current.destroy();
  if (!isNeededFor(ownEvent())) return;
  await Promise.all([
    loadStyles(new URL("./escort.css", import.meta.url)),
    // If the server is away, the socket finds out who this is once it is back.
    loadPlayer().catch(() => {}),
  ]);
  const code = ownEvent();
  if (current && !current.hasEnded) current.draw();
  else if (code && isNeededFor(code)) current = new Escort(code);
}
