// Paints the cells that changed onto a canvas the size of the viewport, a bounded number a frame.
import { Atlas } from "./atlas.js";

/** @typedef {import("./tiles.js").Look} Look */

/** More than any preset level has, and few enough for a slow phone to copy within a frame. */
const CELLS_A_FRAME = 800;
const FADE_MS = 130;

export class Painter {
  #atlas = new Atlas();
  #dirty = new Uint8Array(0);
  /** What a cell looked like, and when that starts to fade. @type {Map<number, {look: Look, at: number}>} */
  #fades = new Map();
  /** Where the board lies in the picture that the canvas holds. */
  #drawn = { left: 0, top: 0, size: 0, transposed: false };
  #moved = true;
  #nextRow = 0;
  #frame = 0;
  #pen;
  #camera;
  #lookOf;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   * @param {(index: number) => Look} lookOf
   */
  constructor(canvas, camera, lookOf) {
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#camera = camera;
    this.#lookOf = lookOf;
  }

  /** Any cell may look different, and the board may have another size. */
  repaintAll() {
    const count = this.#camera.width * this.#camera.height;
    if (count !== this.#dirty.length) {
      this.#dirty = new Uint8Array(count);
      this.#drawn.size = 0;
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
    if (this.#fades.size < CELLS_A_FRAME) this.#fades.set(index, { look, at });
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
    const { canvas } = this.#pen;
    const { view } = this.#camera;
    const resized = canvas.width !== view.width || canvas.height !== view.height;
    const standsIn = this.#moved && this.#followCamera();
    // A resize has already cost this frame a layout and a new canvas.
    if (standsIn && resized) return this.#schedule();
    for (const [index, fade] of this.#fades) {
      this.#dirty[index] = 1;
      if (now >= fade.at + FADE_MS) this.#fades.delete(index);
    }
    const cells = this.#takeDirtyCells();
    const looks = cells.map(this.#lookOf);
    // Drawing a new tile between two copies would make the browser clone the whole atlas.
    for (const look of looks) this.#atlas.place(look);
    cells.forEach((index, order) => {
      this.#copyTile(index, looks[order], 0);
      const fade = this.#fades.get(index);
      if (fade) this.#copyTile(index, fade.look, Math.max(0, now - fade.at) / FADE_MS);
    });
    if (cells.length >= CELLS_A_FRAME || this.#fades.size > 0) this.#schedule();
  }

  /** Goes on from the row where the last frame stopped, so that none starves during a drag. */
  #takeDirtyCells() {
    const { left, top, right, bottom } = this.#camera.visibleCells();
    const cells = [];
    for (let rows = bottom - top; rows > 0 && cells.length < CELLS_A_FRAME; rows--) {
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
    const pen = this.#pen;
    if (gone) pen.globalAlpha = 1 - gone;
    pen.drawImage(this.#atlas.canvas, from.x, from.y, size, size, x + inset, y + inset, side, side);
    if (gone) pen.globalAlpha = 1;
  }

  /**
   * Where one frame cannot repaint everything, the old picture stands in, moved and scaled.
   * @returns {boolean} whether it does
   */
  #followCamera() {
    const { left, top, size, transposed, columns, rows, view } = this.#camera;
    const pen = this.#pen;
    const { canvas } = pen;
    const old = this.#drawn;
    const seen = this.#camera.visibleCells();
    const many = (seen.right - seen.left) * (seen.bottom - seen.top) > CELLS_A_FRAME;
    const picture = many && old.size && old.transposed === transposed ? copyOf(canvas) : null;
    if (canvas.width !== view.width) canvas.width = view.width;
    if (canvas.height !== view.height) canvas.height = view.height;
    canvas.style.width = `${view.width / view.ratio}px`;
    canvas.style.height = `${view.height / view.ratio}px`;
    pen.clearRect(0, 0, view.width, view.height);
    if (picture) {
      const scale = size / old.size;
      pen.save();
      pen.beginPath();
      pen.rect(left, top, columns * size, rows * size);
      pen.clip();
      pen.imageSmoothingEnabled = false;
      pen.setTransform(scale, 0, 0, scale, left - old.left * scale, top - old.top * scale);
      pen.drawImage(picture, 0, 0);
      pen.restore();
    }
    this.#atlas.setSize(size);
    this.#drawn = { left, top, size, transposed };
    this.#dirty.fill(1);
    this.#moved = false;
    return picture !== null;
  }
}

/** @param {HTMLCanvasElement} canvas */
function copyOf(canvas) {
  const copy = document.createElement("canvas");
  copy.width = canvas.width;
  copy.height = canvas.height;
  copy.getContext("2d")?.drawImage(canvas, 0, 0);
  return copy;
}
