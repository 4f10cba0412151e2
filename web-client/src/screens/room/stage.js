// Where the game's own view lives.
import { loadGame } from "../../games/registry.js";
import { placeholder } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { toastError } from "../../ui/toast.js";
import { refusalScreen } from "../refusal.js";
import { GameFocus } from "./game-focus.js";
import { MatchEnd } from "./match-end.js";
import { NextMatch } from "./next-match.js";
import { withDialogs } from "./with-dialogs.js";

/** @typedef {import("./link.js").RoomLink} RoomLink */
/** @typedef {import("../../net/types.js").Message} Message */

// A move that crossed the end of the match, or a dropped connection, is not worth a message.
const UNREMARKABLE = ["stale_match", "not_playing", "offline"];

/**
 * @param {RoomLink} link
 * @param {string} game
 * @param {NextMatch} next
 * @returns {import("../../games/types.js").ViewHost}
 */
function viewHost(link, game, next) {
  /** @param {Message} move */
  const inMatch = (move) => ({ ...move, match: next.match });
  return {
    replay: false,
    inEvent: Boolean(link.room?.table),
    now: () => performance.now(),
    async send(move, { quiet = false } = {}) {
      const { wait } = next;
      // A view's last word must not reach the game that has replaced it.
      if ((wait && !(await wait)) || link.room?.game !== game)
        return { type: "error", code: "stale_match" };
      const reply = await link.request(inMatch(move));
      if (reply.type === "error" && !quiet && !UNREMARKABLE.includes(reply.code)) toastError(reply);
      return reply;
    },
    post: (message) => link.post(message.type === "cursor" ? message : inMatch(message)),
    latency: () => link.latency,
    isHost: () => link.isHost,
    mayInterrupt: () => link.mayInterrupt,
    restart: () => next.restart(),
    async play(options) {
      const reply = await next.play({ game, options });
      if (reply.type === "error" && reply.code !== "daily_kept") toastError(reply);
      return reply;
    },
    openOptions: (options) => withDialogs(link, (dialogs) => dialogs.openSetup(link, options)),
  };
}

export class Stage {
  element = h("div", { class: "stage" });
  /** @type {import("../../games/types.js").GameClient | null} */
  client = null;
  /** @type {import("../../games/types.js").View | null} */
  view = null;
  #game = "";
  /** @type {string | undefined} */
  #edition;
  #match = "";
  #loaded = new AbortController();
  #mounted = new AbortController();
  /** What has come since the last snapshot, while the view cannot take it. @type {Message[] | null} */
  #backlog = null;
  #focus = new GameFocus(this.element);
  #end = new MatchEnd(this.element);
  #link;
  #onReady;

  /**
   * @param {RoomLink} link
   * @param {() => void} onReady Called when a game's code has loaded.
   */
  constructor(link, onReady) {
    this.#link = link;
    this.#onReady = onReady;
    this.next = new NextMatch(link, {
      begin: (options) => {
        const foreseen = this.view?.foreseeRestart?.(options) ?? false;
        if (foreseen) this.#backlog ??= [];
        return foreseen;
      },
      end: (started) => {
        const backlog = this.#backlog ?? [];
        this.#backlog = null;
        if (!started) this.view?.restartRefused?.();
        for (const message of backlog) this.#deliver(message);
      },
    });
  }

  /** @param {Message} message */
  receive(message) {
    const { room, seat } = this.#link;
    this.#end.follow(room?.phase === "playing" && seat !== null);
    if (message.type === "room") {
      const { game, edition } = message.room;
      if (game !== this.#game || edition !== this.#edition) this.#load(game, edition);
      if (this.#backlog) this.#backlog = [];
    }
    if (this.#backlog) this.#backlog.push(message);
    else this.#deliver(message);
  }

  /** @param {boolean} online */
  connection(online) {
    if (online) this.next.online();
    this.view?.connection?.(online);
  }

  destroy() {
    this.#loaded.abort();
    this.#unmount();
    this.#game = "";
    this.client = this.#backlog = null;
    this.next.cancel();
  }

  #unmount() {
    this.#mounted.abort();
    this.view?.destroy();
    this.view = null;
    fill(this.element);
  }

  /** @param {string} game @param {string} [edition] */
  async #load(game, edition) {
    this.destroy();
    this.#game = game;
    this.#edition = edition;
    this.#loaded = new AbortController();
    const { signal } = this.#loaded;
    this.#focus.listen(signal);
    this.#backlog = [];
    fill(this.element, placeholder("loading", t("loading")));
    const client = await loadGame(game, edition).catch((error) => {
      if (!signal.aborted) fill(this.element, refusalScreen(error));
    });
    const backlog = this.#backlog;
    if (signal.aborted || !backlog) return;
    this.#backlog = null;
    if (!client) return;
    this.client = client;
    for (const message of backlog) this.#deliver(message);
    this.#onReady();
  }

  /** @param {Message} message */
  #deliver(message) {
    if (message.type === "room") this.#snapshot(message);
    else if (message.type === "diff") this.view?.diff(message);
    else if (message.type === "players") this.#showPeople();
    else if (message.type === "over") this.view?.over(/** @type {any} */ (message));
    else this.view?.message?.(message);
  }

  #showPeople() {
    if (this.#link.room) this.view?.players(this.#link.room);
  }

  /** @param {Message} message */
  #snapshot({ room, seat, state, over }) {
    if (!this.client) return;
    if (!state) return this.#unmount();
    const mounts = !this.view;
    if (!this.view) {
      const container = h("div", { class: "stage-view" });
      fill(this.element, container);
      this.element.hidden = false;
      this.view = this.client.mount(container, viewHost(this.#link, this.#game, this.next));
    }
    this.view.snapshot({ room, seat, state, over });
    if (mounts) {
      // After the view's own listeners, so that a key which the game takes stays the game's.
      this.#mounted = new AbortController();
      this.#end.listen(this.#mounted.signal);
    }
    if (room.phase === "playing") {
      if (room.match !== this.#match && seat !== null) this.#focus.offer();
      else this.#focus.recover();
    }
    this.#match = room.match;
  }
}
