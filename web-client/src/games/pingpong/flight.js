// A rally against a clock: played here and streamed (OwnFlight), or played elsewhere (WatchedFlight).
import { aimAt, copyRally, STEP_MS, stepRally } from "./rally.js";

/** @typedef {import("./rally.js").Rally} Rally */
/** @typedef {import("./rally.js").Vector} Vector */
/** @typedef {(impact: number, rally: Rally) => void} OnImpact */

const STEPS_A_MESSAGE = 6;
const MAX_STEPS_A_MESSAGE = 30;
/** A watcher stays this far behind, so that the next path arrives before it is needed. */
const WATCH_DELAY_MS = 140;
const MAX_WATCH_STEPS = 60;

/** @param {Vector} from @param {Vector} to @param {number} share */
const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

class Flight {
  #before;
  #onImpact;

  /** @param {Rally} rally @param {number} dueAt The time of its step. @param {OnImpact} onImpact */
  constructor(rally, dueAt, onImpact) {
    this.rally = copyRally(rally);
    this.dueAt = dueAt;
    this.#before = copyRally(rally);
    this.#onImpact = onImpact;
  }

  /** @param {number} now */
  stepsDue(now) {
    return Math.floor((now - this.dueAt) / STEP_MS);
  }

  /** @param {Vector} aim */
  step(aim) {
    this.#before = copyRally(this.rally);
    const impact = stepRally(this.rally, aim);
    this.dueAt += STEP_MS;
    if (impact > 0) this.#onImpact(impact, this.rally);
  }

  /** Between the last two steps, since frames do not fall on steps. @param {number} now */
  pose(now) {
    const share = Math.max(0, Math.min(1, (now - this.dueAt) / STEP_MS));
    return {
      ball: between(this.#before.ball, this.rally.ball, share),
      paddle: between(this.#before.paddle, this.rally.paddle, share),
    };
  }
}

export class OwnFlight extends Flight {
  /** @type {number[]} */
  #path = [];
  /** @type {Vector | undefined} */
  #place;
  #send;

  /**
   * @param {Rally} rally
   * @param {number} dueAt
   * @param {OnImpact} onImpact
   * @param {(move: {type: string, step: number, path: number[]}) => void} send
   */
  constructor(rally, dueAt, onImpact, send) {
    super(rally, dueAt, onImpact);
    this.#send = send;
  }

  /**
   * The hand's way to `place` is spread over the steps due, so a slow frame is no jerk.
   * @param {number} now
   * @param {Vector} place
   */
  advance(now, place) {
    const count = this.stepsDue(now);
    if (count < 1) return;
    for (let i = 1; i <= count && !this.rally.end; i++) {
      const aim = aimAt(between(this.#place ?? place, place, i / count));
      this.step(aim);
      this.#path.push(aim.x, aim.y);
      if (this.#path.length === 2 * MAX_STEPS_A_MESSAGE || this.rally.end) this.#flush();
    }
    this.#place = place;
    if (this.#path.length >= 2 * STEPS_A_MESSAGE) this.#flush();
  }

  #flush() {
    const path = this.#path.splice(0);
    this.#send({ type: "paddle", step: this.rally.steps - path.length / 2, path });
  }
}

export class WatchedFlight extends Flight {
  /** @type {Vector[]} */
  #aims = [];

  /** @param {number[]} path @param {number} now */
  receive(path, now) {
    const ranDry = this.#aims.length === 0 && this.stepsDue(now) > 0;
    if (ranDry) this.dueAt = now + WATCH_DELAY_MS - STEP_MS;
    for (let i = 0; i < path.length; i += 2) this.#aims.push({ x: path[i], y: path[i + 1] });
    const surplus = this.#aims.length - Math.max(0, this.stepsDue(now)) - MAX_WATCH_STEPS;
    if (surplus > 0) this.dueAt -= surplus * STEP_MS;
  }

  /** @param {number} now */
  advance(now) {
    for (const aim of this.#aims.splice(0, Math.max(0, this.stepsDue(now)))) this.step(aim);
  }

  /** Shows all that has come, for when the clock may stop. */
  finish() {
    for (const aim of this.#aims.splice(0)) this.step(aim);
  }
}
