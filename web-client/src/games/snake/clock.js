// Where the match is between ticks, worked out from when its diffs arrive.

/** @typedef {import("./model.js").State} State */

const SAFETY_MS = 20;
const MAX_JITTER_MS = 120;
const MAX_LEAD_MS = 600;
// How much of a late arrival is taken for a slower path, and how much of the jitter lasts a tick.
const DRIFT = 0.02;
const JITTER_KEPT = 0.97;
// While the lead changes, the snake runs at most this much faster or slower.
const SLEW = 0.15;

export class TickClock {
  /** When the diff of tick 0 would have arrived by the quickest path. */
  #epoch = 0;
  #tickMs = 1;
  #settled = false;
  #jitterMs = 0;
  #leadMs = 0;
  #ledAt = 0;

  /** After a snapshot, or a new countdown. @param {State} state @param {number} now */
  reset({ tick, tick_ms, starts_in_ms }, now) {
    this.#tickMs = tick_ms;
    this.#epoch = now + (starts_in_ms ?? tick_ms / 2) - (tick + 1) * tick_ms;
    this.#settled = false;
  }

  /** The diff of `tick` has arrived. @param {number} tick @param {number} now */
  observe(tick, now) {
    const late = now - tick * this.#tickMs - this.#epoch;
    this.#epoch += late < 0 || !this.#settled ? late : late * DRIFT;
    if (this.#settled) {
      this.#jitterMs = Math.min(MAX_JITTER_MS, Math.max(late, this.#jitterMs * JITTER_KEPT));
    }
    this.#settled = true;
  }

  /** The fractional tick that the diffs have reached. @param {number} now */
  heard(now) {
    return (now - this.#epoch) / this.#tickMs;
  }

  /**
   * The fractional tick that the server will not have passed when a message sent now reaches it.
   * @param {number} now
   * @param {number} roundTripMs
   */
  ahead(now, roundTripMs) {
    const wanted = Math.min(MAX_LEAD_MS, roundTripMs + this.#jitterMs + SAFETY_MS);
    const most = this.#settled ? (now - this.#ledAt) * SLEW : Infinity;
    this.#leadMs += Math.max(-most, Math.min(most, wanted - this.#leadMs));
    this.#ledAt = now;
    return this.heard(now + this.#leadMs);
  }
}
