// Pointers shared between players, in hundredths of a cell.

import { seatColor } from "../../../ui/colors.js";
import { h, svg } from "../../../ui/dom.js";
import { nameTag } from "../../../ui/names.js";

const UNITS_A_CELL = 100;
/** Just under 15 a second. */
const GAP_MS = 70;

/**
 * Passes on the first value at once, then the latest one after each gap.
 * @template T @param {(value: T) => void} send @param {number} gapMs
 */
export function throttle(send, gapMs) {
  /** @type {T[]} */
  let waiting = [];
  let resting = false;
  function flush() {
    resting = waiting.length > 0;
    if (!resting) return;
    send(waiting.splice(0)[0]);
    setTimeout(flush, gapMs);
  }
  /** @param {T} value */
  return (value) => {
    waiting = [value];
    if (!resting) flush();
  };
}

export class Cursors {
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();
  #lastSent = "{}";
  #view;

  /** @param {import("../view.js").MinesweeperView} view */
  constructor(view) {
    this.#view = view;
    view.field.onpoint = throttle((at) => this.#send(at), GAP_MS);
  }

  /** @param {Record<string, any>} message */
  receive({ seat, x, y }) {
    if (x === undefined || seat === this.#view.seat) return this.#hide(seat);
    const { surface } = this.#view.field;
    const cursor = this.#shown.get(seat) ?? this.#create(seat);
    const at = { x: x / UNITS_A_CELL, y: y / UNITS_A_CELL };
    surface.place(cursor, at);
    // Near the right edge the name would be cut off.
    const { transposed, columns } = surface.camera;
    cursor.classList.toggle("leftward", (transposed ? at.y : at.x) > columns * 0.7);
  }

  dropAbsent() {
    for (const seat of this.#shown.keys()) {
      const player = this.#view.room.players.find((other) => other.seat === seat);
      if (!player?.online) this.#hide(seat);
    }
  }

  destroy() {
    this.#view.field.onpoint = null;
    for (const seat of this.#shown.keys()) this.#hide(seat);
  }

  /** @param {{x: number, y: number} | null} at */
  #send(at) {
    const { host, room, playing, field } = this.#view;
    const place = at && { x: Math.round(at.x * UNITS_A_CELL), y: Math.round(at.y * UNITS_A_CELL) };
    const text = JSON.stringify(place ?? {});
    if (!field.onpoint || !playing || room.players.length < 2 || text === this.#lastSent) return;
    this.#lastSent = text;
    host.post({ type: "cursor", ...place });
  }

  /** @param {number} seat */
  #create(seat) {
    const arrow = svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: "M1 1l14 5-6 3-3 6z" }));
    const name = nameTag(this.#view.personAt(seat));
    const cursor = h(
      "div",
      { class: "mines-cursor", style: { "--seat": seatColor(seat) } },
      arrow,
      name,
    );
    this.#view.field.surface.layer.append(cursor);
    this.#shown.set(seat, cursor);
    return cursor;
  }

  /** @param {number} seat */
  #hide(seat) {
    this.#shown.get(seat)?.remove();
    this.#shown.delete(seat);
  }
}
