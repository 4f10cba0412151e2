// Feeds a finished match to a game's view, on a clock that can stop, race and jump. No DOM.

/** How much is shown of the wait before the first thing happens, and of a pause. */
const LEAD_IN_MS = 1000;

/** @typedef {import("../types.js").Replay} Replay */

/** A pause may have lasted for hours. @param {Replay} replay @returns {Replay} */
function withShortPauses(replay) {
  let cut = 0;
  const frames = replay.frames.map((frame, i) => {
    const before = replay.frames[i - 1];
    if (before?.paused) cut += Math.max(0, frame.at - before.at - LEAD_IN_MS);
    return { ...frame, at: frame.at - cut };
  });
  return { ...replay, frames, duration_ms: replay.duration_ms - cut };
}

export class Playhead {
  /** Ms into the match: what the view reads as `host.now()`. */
  now = 0;
  /** How many frames have been shown. Several may share one moment. */
  shown = 0;
  #replay;
  #createModel;
  #view;
  #room;
  #over;
  /** How many frames come before `start`. */
  #skipped;

  /**
   * @param {Replay} replay
   * @param {import("../../games/types.js").GameClient["createModel"]} createModel
   * @param {Pick<import("../../games/types.js").View, "snapshot" | "diff" | "over">} view
   * @param {import("../../net/types.js").Room} room
   * @param {import("../../net/types.js").Over} over
   */
  constructor(replay, createModel, view, room, over) {
    this.#replay = withShortPauses(replay);
    this.#createModel = createModel;
    this.#view = view;
    this.#room = room;
    this.#over = over;
    // A board is `ready` while its host invites friends and waits for them, which is not worth watching.
    const { state, frames, duration_ms } = this.#replay;
    const begun =
      state.status === "ready" && frames.find(({ status = "ready" }) => status !== "ready");
    this.start = Math.max(0, ((begun || frames[0])?.at ?? 0) - LEAD_IN_MS);
    this.#skipped = frames.filter(({ at }) => at < this.start).length;
    this.end = Math.max(duration_ms, frames.at(-1)?.at ?? 0);
  }

  get ended() {
    return this.now >= this.end && this.shown === this.#replay.frames.length;
  }

  /** Plays on, with every frame at its own moment. @param {number} ms */
  advance(ms) {
    if (this.ended) return;
    const { frames } = this.#replay;
    const target = Math.min(this.end, this.now + ms);
    while (frames[this.shown]?.at <= target) {
      const frame = frames[this.shown++];
      this.now = frame.at;
      this.#view.diff({ type: "diff", ...structuredClone(frame) });
    }
    this.now = target;
    if (this.ended) this.#view.over(this.#over);
  }

  /** @param {number} time */
  seek(time) {
    const { frames } = this.#replay;
    const target = Math.max(this.start, Math.min(this.end, time));
    const ahead = frames.findIndex(({ at }) => at > target);
    this.#jump(ahead < 0 ? frames.length : ahead, target);
  }

  rewind() {
    this.#jump(this.#skipped, this.start);
  }

  /** @param {number} count Frames forward, or back. */
  step(count) {
    const { frames } = this.#replay;
    const shown = Math.max(this.#skipped, this.shown + count);
    if (shown >= frames.length) this.seek(this.end);
    else this.#jump(shown, Math.max(this.start, frames[shown - 1]?.at ?? 0));
  }

  /** @param {number} shown @param {number} time */
  #jump(shown, time) {
    const { state, frames, seat } = this.#replay;
    const model = this.#createModel(structuredClone(state));
    for (const frame of frames.slice(0, shown)) model.apply(frame);
    const last = frames[shown - 1];
    const ended = time >= this.end && shown === frames.length;
    /** @type {import("../../games/types.js").Snapshot & {step: number}} */
    const snapshot = {
      room: { ...this.#room, phase: ended ? "over" : "playing" },
      seat,
      state: structuredClone(model.state),
      step: last?.step ?? 0,
      over: ended ? this.#over : undefined,
    };
    // The state's clocks were read at its last frame, so the view must get it at that moment.
    this.shown = shown;
    this.now = last?.at ?? 0;
    this.#view.snapshot(snapshot);
    this.now = time;
  }
}
