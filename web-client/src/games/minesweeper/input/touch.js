// Taps, long presses, drags and pinches, in CSS pixels. A long press is timed here: iOS sends no
// contextmenu event, and Android's comes late.
import { settings } from "../settings/values.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {object} Gestures
 * @property {(at: Point | null) => void} press
 * @property {(at: Point) => void} tap
 * @property {(at: Point) => void} hold
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, at: Point) => void} zoom
 */

const TAP_SLOP = 10;

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Fingers {
  /** @type {Map<number, Point>} */
  #down = new Map();
  /** Where a finger landed, while it may yet be a tap or a hold. @type {Point | null} */
  #resting = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #gestures;

  /** @param {Gestures} gestures */
  constructor(gestures) {
    this.#gestures = gestures;
  }

  /** @param {number} id @param {Point} at */
  start(id, at) {
    this.#stopResting();
    this.#down.set(id, at);
    if (this.#down.size > 1) return;
    this.#resting = at;
    this.#gestures.press(at);
    this.#timer = setTimeout(() => {
      this.#stopResting();
      this.#gestures.hold(at);
    }, settings.holdMs);
  }

  /** @param {number} id @param {Point} at */
  move(id, at) {
    const from = this.#down.get(id);
    if (!from || (this.#resting && distance(this.#resting, at) < TAP_SLOP)) return;
    this.#stopResting();
    this.#down.set(id, at);
    const share = this.#down.size;
    this.#gestures.pan((at.x - from.x) / share, (at.y - from.y) / share);
    const other = [...this.#down.values()].find((finger) => finger !== at);
    if (!other || distance(from, other) === 0) return;
    const middle = { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 };
    this.#gestures.zoom(distance(at, other) / distance(from, other), middle);
  }

  /** @param {number} id */
  end(id) {
    if (!this.#down.delete(id)) return;
    const tapped = this.#resting;
    this.#stopResting();
    if (tapped) this.#gestures.tap(tapped);
  }

  cancel() {
    this.#down.clear();
    this.#stopResting();
  }

  #stopResting() {
    clearTimeout(this.#timer);
    if (this.#resting) this.#gestures.press(null);
    this.#resting = null;
  }
}
