// `?event=CODE`: follows the event, and takes its players to their tables.
import { preloadGame, relistGames } from "../../games/registry.js";
import { currentPlayer, isBanned, loadPlayer, onPlayerChange } from "../../net/session.js";
import { fill } from "../../ui/dom.js";
import { navigate, setTitle } from "../../ui/navigation.js";
import { setNotice } from "../../ui/notices.js";
import { playSound } from "../../ui/sound.js";
import { noteOwnEvent } from "../own-event.js";
import { refusalScreen } from "../refusal.js";
import { afterwards } from "./afterwards.js";
import { readEvent } from "./commands.js";
import { EventFollower } from "./follow.js";
import { noteDeparture, waitBeforeGoing } from "./left-tables.js";
import { LiveView } from "./live-view.js";
import { newsForStranger, tableHref, tableToPlay } from "./news.js";
import { learnGames } from "./rounds.js";

/** @typedef {import("./types.js").EventNews} EventNews */

class EventPage {
  /** @type {EventFollower | undefined} */
  #follower;
  /** @type {LiveView | undefined} */
  #view;
  /** @type {import("../room/wake-lock.js").WakeLock | undefined} */
  #wakeLock;
  /** @type {string | undefined} */
  #playerId;
  /** @type {EventNews | undefined} */
  #news;
  #wasOffline = false;
  #goTimer = 0;
  #lifetime = new AbortController();
  #container;
  #code;

  /** @param {HTMLElement} container @param {string} code */
  constructor(container, code) {
    this.#container = container;
    this.#code = code;
    const { signal } = this.#lifetime;
    const stop = onPlayerChange((player) => player?.id !== this.#playerId && this.#begin());
    signal.addEventListener("abort", stop);
    const onSight = () => !document.hidden && !this.#follower && this.#view && this.#look();
    document.addEventListener("visibilitychange", onSight, { signal });
    this.#begin();
  }

  destroy() {
    this.#lifetime.abort();
    clearTimeout(this.#goTimer);
    this.#follower?.close();
    this.#view?.destroy();
    this.#wakeLock?.destroy();
    setNotice("offline", false);
  }

  get #hasEnded() {
    return this.#lifetime.signal.aborted;
  }

  #begin() {
    this.#playerId = currentPlayer()?.id;
    this.#follower?.close();
    this.#follower = undefined;
    if (!this.#playerId) return void this.#look();
    this.#follower = new EventFollower(this.#code, {
      news: (news) => this.#hear(news),
      connection: (online) => this.#noteConnection(online),
      // As nobody, they may still look.
      refused: (refusal) => (refusal.code === "bad_token" ? this.#look() : this.#refuse(refusal)),
    });
  }

  /** The server may be back with other games. @param {boolean} online */
  async #noteConnection(online) {
    setNotice("offline", !online);
    const isBack = online && this.#wasOffline;
    this.#wasOffline = !online;
    if (!isBack) return;
    await relistGames();
    if (this.#news && !this.#hasEnded) this.#view?.show(this.#news);
  }

  /** Someone with no name has no socket, and is shown the event as it stands. */
  async #look() {
    const playerId = this.#playerId;
    try {
      const event = await readEvent(this.#code);
      if (this.#hasEnded || playerId !== this.#playerId) return;
      if (event.phase === "over") await this.#conclude(event);
      else this.#hear(newsForStranger(event));
    } catch (error) {
      if (!this.#hasEnded && (!this.#view || Object(error).status === 404)) this.#refuse(error);
    }
  }

  /** @param {unknown} refusal */
  #refuse(refusal) {
    this.destroy();
    fill(this.#container, refusalScreen(refusal));
  }

  /** @param {import("./types.js").GameEvent} [known] */
  async #conclude(known) {
    this.destroy();
    try {
      const event = known ?? (await readEvent(this.#code));
      await learnGames(event.rounds);
      if (!this.#container.isConnected) return;
      setTitle(event.title);
      fill(this.#container, afterwards(event));
    } catch (error) {
      this.#refuse(error);
    }
  }

  /** @param {EventNews} news */
  #hear(news) {
    noteOwnEvent(news);
    if (news.phase === "over") return void this.#conclude();
    clearTimeout(this.#goTimer);
    const room = tableToPlay(news);
    const wait = room ? waitBeforeGoing(room) : Infinity;
    if (room && wait === 0) return this.#goTo(room, news);
    if (room && wait < Infinity) this.#goTimer = setTimeout(() => this.#goTo(room, news), wait);
    setTitle(news.title);
    this.#view ??= new LiveView(this.#container, this.#code);
    this.#news = news;
    this.#view.show(news);
    this.#getReady(news);
  }

  /** @param {string} room @param {EventNews} news */
  #goTo(room, { code, rounds, round }) {
    preloadGame(rounds[round - 1].game);
    playSound("turn");
    this.#follower?.passOn();
    navigate(tableHref(room, code), { replace: true });
  }

  /** Fetches what the next table needs, and keeps a phone awake for it. @param {EventNews} news */
  async #getReady({ you, rounds, round }) {
    if (!you) return;
    if (rounds[round]) preloadGame(rounds[round].game);
    const room = await import("../room/wake-lock.js").catch(() => null);
    if (!room || this.#hasEnded) return;
    this.#wakeLock ??= new room.WakeLock();
    this.#wakeLock.keep(!you.away && !you.removed);
  }
}

/** @param {HTMLElement} container @param {string} code */
export async function openEvent(container, code) {
  noteDeparture();
  if (!/^\w+$/.test(code)) throw { code: "no_such_event" };
  await loadPlayer();
  if (isBanned()) throw { code: "banned" };
  if (container.isConnected) return new EventPage(container, code);
}
