// Paints the cells that changed onto a canvas the size of the viewport, for a bounded time a frame.
import { settings } from "../settings/values.js";
import { Atlas } from "./atlas.js";
import { Picture } from "./picture.js";
import { SKINS } from "./skins.js";

/** @typedef {import("./tiles.js").Look} Look */

/** More than any preset level has, and few enough for a slow phone to copy within a frame. */
const CELLS_AT_ONCE = 800;
/** More are painted in batches, for at most so long a frame. Without a GPU, showing them takes as long again. */
const CELLS_A_BATCH = 100;
const BUDGET_MS = 3;
const FADE_MS = 130;

export class Painter {
  #atlas = new Atlas();
  #dirty = new Uint8Array(0);
  /** What a cell looked like, and when that starts to fade. @type {Map<number, {look: Look, at: number}>} */
  #fades = new Map();
  #moved = true;
  #nextRow = 0;
  #frame = 0;
  #picture;
  #camera;
  #lookOf;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   * @param {(index: number) => Look} lookOf
   */
  constructor(canvas, camera, lookOf) {
    this.#picture = new Picture(canvas);
    this.#camera = camera;
    this.#lookOf = lookOf;
  }

  /** Any cell may look different, and the board may have another size. */
  repaintAll() {
    const count = this.#camera.width * this.#camera.height;
    if (count !== this.#dirty.length) {
      this.#dirty = new Uint8Array(count);
      this.#picture.forget();
    }
    this.#fades.clear();
    this.cameraMoved();
  }

  cameraMoved() {
    this.#moved = true;
    this.#schedule();
  }

  /** @param {Iterable<number>} cells */
  repaint(cells) {
    for (const index of cells) this.#dirty[index] = 1;
    this.#schedule();
  }

  /** Lets a cell's old look melt away. @param {number} index @param {Look} look @param {number} at */
  fadeFrom(index, look, at) {
    if (this.#fades.size < CELLS_AT_ONCE) this.#fades.set(index, { look, at });
  }

  /** Paints now, where waiting for the next frame would show a stale picture in this one. */
  flush() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#paint(performance.now());
  }

  destroy() {
    cancelAnimationFrame(this.#frame);
  }

  #schedule() {
    this.#frame ||= requestAnimationFrame(() => this.flush());
  }

  /** @param {number} now */
  #paint(now) {
    // A resize has already cost this frame a layout.
    if (this.#moved && this.#followCamera()) return this.#schedule();
    for (const [index, fade] of this.#fades) {
      this.#dirty[index] = 1;
      if (now >= fade.at + FADE_MS) this.#fades.delete(index);
    }
    const finished = this.#paintDirtyCells(now);
    if (finished) this.#picture.dropBackdrop();
    if (!finished || this.#fades.size > 0) this.#schedule();
  }

  /** @param {number} now @returns {boolean} whether that was all of them */
  #paintDirtyCells(now) {
    const batch = this.#seesMany ? CELLS_A_BATCH : Infinity;
    for (let count = 0; count < CELLS_AT_ONCE; count += batch) {
      const cells = this.#takeDirtyCells(batch);
      const looks = cells.map(this.#lookOf);
      // Drawing a new tile between two copies would make the browser clone the whole atlas.
      for (const look of looks) this.#atlas.place(look);
      cells.forEach((index, order) => {
        this.#copyTile(index, looks[order], 0);
        const fade = this.#fades.get(index);
        if (fade) this.#copyTile(index, fade.look, Math.max(0, now - fade.at) / FADE_MS);
      });
      if (cells.length < batch) return true;
      if (performance.now() > now + BUDGET_MS) break;
    }
    return false;
  }

  get #seesMany() {
    const { left, top, right, bottom } = this.#camera.visibleCells();
    return (right - left) * (bottom - top) > CELLS_AT_ONCE;
  }

  /**
   * Goes on from the row where the last batch stopped, so that none starves during a drag.
   * @param {number} enough
   */
  #takeDirtyCells(enough) {
    const { left, top, right, bottom } = this.#camera.visibleCells();
    const cells = [];
    for (let rows = bottom - top; rows > 0 && cells.length < enough; rows--) {
      if (this.#nextRow < top || this.#nextRow >= bottom) this.#nextRow = top;
      const start = this.#nextRow++ * this.#camera.width;
      for (let index = start + left; index < start + right; index++) {
        if (this.#dirty[index]) cells.push(index);
        this.#dirty[index] = 0;
      }
    }
    return cells;
  }

  /** @param {number} index @param {Look} look @param {number} gone from 0 to 1 */
  #copyTile(index, look, gone) {
    const { size } = this.#camera;
    const from = this.#atlas.place(look);
    const { x, y } = this.#camera.cellCorner(index);
    const inset = gone * size * 0.25;
    const side = size - 2 * inset;
    const { pen } = this.#picture;
    if (gone) pen.globalAlpha = 1 - gone;
    pen.drawImage(this.#atlas.canvas, from.x, from.y, size, size, x + inset, y + inset, side, side);
    if (gone) pen.globalAlpha = 1;
  }

  /** @returns {boolean} whether the view was resized, with the old picture standing in */
  #followCamera() {
    this.#atlas.prepare(this.#camera.size, SKINS[settings.skin]);
    this.#dirty.fill(1);
    this.#moved = false;
    return this.#picture.follow(this.#camera, this.#seesMany);
  }
}
