// Hears an event's news, through dropped connections. No DOM.
import { passOn } from "../../net/early-socket.js";
import { Socket } from "../../net/socket.js";
import { numberNamesakes } from "./news.js";

/**
 * @typedef {object} EventListener
 * @property {(news: import("./types.js").EventNews) => void} news
 * @property {(online: boolean) => void} connection
 * @property {(refusal: {code: string}) => void} refused For good.
 */

export const PASSING = ["offline", "busy", "rate_limited", "storage_failing"];

export class EventFollower {
  #socket;

  /** @param {string} code @param {EventListener} listener */
  constructor(code, listener) {
    /** @param {{code: string}} refusal */
    const end = (refusal) => {
      this.close();
      listener.refused(refusal);
    };
    const open = async () => {
      const replies = await Promise.all([
        this.#socket.request({ type: "hello" }),
        this.#socket.request({ type: "watch_event", event: code }),
      ]);
      const refusal = replies.find((reply) => reply.type === "error");
      if (!refusal) listener.connection(true);
      else if (!PASSING.includes(refusal.code)) end(refusal);
      else if (refusal.code !== "offline") this.#socket.retry();
    };
    this.#socket = new Socket({
      open,
      message(message) {
        if (message.type !== "event") return;
        if (message.gone) return end({ code: "event_deleted" });
        numberNamesakes({ standings: message.leaders });
        listener.news(/** @type {any} */ (message));
      },
      down: () => listener.connection(false),
      ended: (code) => end({ code }),
    });
  }

  /** Leaves the connection to the table's screen, or a whole hall would dial at once. */
  passOn() {
    passOn(this.#socket.detach());
  }

  close() {
    this.#socket.close();
  }
}
