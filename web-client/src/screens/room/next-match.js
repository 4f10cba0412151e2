// Starts a match that the view may already show, and sees that moves made on it reach no other.
import { command, play, restart } from "./actions.js";

/**
 * @typedef {import("../../net/types.js").Options} Options
 * @typedef {object} Foresight
 * @property {(options?: Options) => boolean} begin Whether the view now shows that match.
 * @property {(started: boolean) => void} end The last start that it went ahead of is answered.
 */

export class NextMatch {
  /**
   * The last start that the view went ahead of. Moves can follow it once it is `sent`.
   * @type {{started: Promise<boolean>, stage: "unsent" | "sent" | "answered"} | null}
   */
  #foreseen = null;
  #onReturn = () => {};
  #link;
  #foresight;

  /** @param {import("./link.js").RoomLink} link @param {Foresight} foresight */
  constructor(link, foresight) {
    this.#link = link;
    this.#foresight = foresight;
  }

  /** With the same options. Someone who plays alone may ask for it offline. */
  restart() {
    const link = this.#link;
    const foresee = () => !link.needsVote && !link.room?.next && this.#foresight.begin();
    if (this.#foreseen?.stage === "unsent") {
      if (this.#foresight.begin()) this.#await(this.#foreseen.started, "unsent");
    } else if (!link.online && link.alone && foresee()) {
      const back = new Promise((resolve) => {
        this.#onReturn = () => resolve(null);
      });
      const started = back.then(() => command(link, { type: "start" }));
      this.#await(started, "unsent");
    } else {
      const started = restart(link);
      if (link.online && foresee()) this.#await(started, "sent");
    }
  }

  /** @param {import("./actions.js").Setup} setup */
  play(setup) {
    const link = this.#link;
    const answer = play(link, setup);
    if (link.online && !link.needsVote && this.#foresight.begin(setup.options)) {
      const started = answer.then(({ type }) => type === "ok");
      this.#await(started, "unsent");
    }
    return answer;
  }

  /** A move that follows a `start` is meant for a match that has no id yet. */
  get match() {
    return (this.#foreseen?.stage !== "sent" && this.#link.room?.match) || undefined;
  }

  /** Where a move must wait for a `start`: whether its match has then begun. */
  get wait() {
    const foreseen = this.#foreseen;
    if (foreseen?.stage !== "unsent") return null;
    return foreseen.started.then((started) => started && this.#foreseen === foreseen);
  }

  online() {
    this.#onReturn();
  }

  cancel() {
    this.#foreseen = null;
  }

  /** @param {Promise<boolean>} started @param {"unsent" | "sent"} stage */
  async #await(started, stage) {
    const foreseen = { started, stage };
    this.#foreseen = foreseen;
    const result = await started;
    if (this.#foreseen !== foreseen) return;
    this.#foreseen.stage = "answered";
    this.#foresight.end(result);
  }
}
