// Where the player wants the paddle: by mouse, finger or keys.
import { isTyping } from "../../ui/dom.js";
import { placeUnder } from "./camera.js";
import { aimAt, placeOf } from "./rally.js";

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "up",
  KeyW: "up",
  Space: "up",
  ArrowDown: "down",
  KeyS: "down",
};
/** Units a second. */
const KEY_SPEED = { across: 9, up: 6, down: 9 };
const KEY_REST_Y = -2.5;
/** A finger holds the handle, so that it does not hide the face. */
const FINGER_BELOW = 2.6;

export class Hand {
  place = { x: 0, y: -1 };
  /** Whether the player has done anything since this was last cleared. */
  stirred = false;
  /** @type {Set<string>} */
  #held = new Set();
  #usesKeys = false;
  #movedAt = 0;
  #court;

  /**
   * @param {HTMLElement} court
   * @param {{onMove: () => void, onPress: () => void, signal: AbortSignal}} listeners
   */
  constructor(court, { onMove, onPress, signal }) {
    this.#court = court;
    /** @param {PointerEvent} event */
    const point = (event) => {
      if (!event.isPrimary) return;
      this.#point(event);
      onMove();
      if (event.type !== "pointerdown" || event.button !== 0) return;
      court.focus({ preventScroll: true });
      onPress();
    };
    court.addEventListener("pointerdown", point, { signal });
    court.addEventListener("pointermove", point, { signal });
    addEventListener("keydown", (event) => this.#press(event) && onPress(), { signal });
    addEventListener("keyup", ({ code }) => this.#held.delete(code), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
  }

  /** @param {PointerEvent} event */
  #point({ clientX, clientY, pointerType }) {
    const { left, top, width, height } = this.#court.getBoundingClientRect();
    const right = (2 * (clientX - left)) / width - 1;
    const { x, y } = placeUnder(right, 1 - (2 * (clientY - top)) / height, width / height);
    this.place = placeOf(aimAt({ x, y: pointerType === "touch" ? y + FINGER_BELOW : y }));
    this.#usesKeys = false;
    this.stirred = true;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { code, target } = event;
    if (!KEYS[code] || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) {
      return false;
    }
    if (code === "Space" && target instanceof Element && target.closest("button")) return false;
    event.preventDefault();
    this.#held.add(code);
    this.#usesKeys = this.stirred = true;
    return !event.repeat;
  }

  /** Moves by the keys that are held; let go, the paddle sinks for the next swing. @param {number} now */
  advance(now) {
    const seconds = Math.min(now - this.#movedAt, 250) / 1000;
    this.#movedAt = now;
    if (!this.#usesKeys) return;
    const held = new Set([...this.#held].map((code) => KEYS[code]));
    const { x, y } = this.place;
    const across = (Number(held.has("right")) - Number(held.has("left"))) * KEY_SPEED.across;
    const lowest = held.has("down") ? -Infinity : Math.min(y, KEY_REST_Y);
    const height = held.has("up")
      ? y + KEY_SPEED.up * seconds
      : Math.max(lowest, y - KEY_SPEED.down * seconds);
    this.place = placeOf(aimAt({ x: x + across * seconds, y: height }));
  }
}
