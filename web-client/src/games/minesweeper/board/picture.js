// The canvas that a board is painted on. Where one frame cannot repaint everything, what it showed
// before stands in, moved and scaled.
import { h } from "../../../ui/dom.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {{left: number, top: number, size: number, transposed: boolean}} Placing */

export class Picture {
  pen;
  /** Where the board lies on the canvas; null if that is not worth keeping. @type {Placing | null} */
  #placing = null;
  /** The canvas from before a resize. @type {{canvas: HTMLCanvasElement, placing: Placing} | null} */
  #backdrop = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.pen = penOf(canvas);
  }

  /**
   * Makes ready for a repaint of everything that the camera now sees.
   * @param {Camera} camera
   * @param {boolean} slow whether that will take several frames
   * @returns {boolean} whether the view was resized, with the old picture standing in
   */
  follow(camera, slow) {
    const { left, top, size, transposed, view } = camera;
    const old = slow && this.#placing?.transposed === transposed ? this.#placing : null;
    const resized = this.pen.canvas.width !== view.width || this.pen.canvas.height !== view.height;
    if (!old) this.dropBackdrop();
    else if (resized && !this.#backdrop) this.#turnIntoBackdrop(old);
    const copy = old && !resized ? copyOf(this.pen.canvas) : null;
    this.#clear(view);
    if (old && copy) this.#drawMoved(copy, old, camera);
    this.#placeBackdrop(camera);
    this.#placing = { left, top, size, transposed };
    return resized && old !== null;
  }

  /** What it shows is of another board. */
  forget() {
    this.#placing = null;
  }

  /** Call once every cell in sight is painted. */
  dropBackdrop() {
    this.#backdrop?.canvas.remove();
    this.#backdrop = null;
  }

  /** Copying it onto a canvas of the new size would take most of a frame. @param {Placing} placing */
  #turnIntoBackdrop(placing) {
    const { canvas } = this.pen;
    this.#backdrop = { canvas, placing };
    this.pen = penOf(h("canvas", { "aria-hidden": true }));
    canvas.after(this.pen.canvas);
  }

  /** @param {Camera} camera */
  #placeBackdrop(camera) {
    if (!this.#backdrop) return;
    const { canvas, placing } = this.#backdrop;
    const { scale, x, y } = shift(placing, camera);
    const { ratio } = camera.view;
    Object.assign(canvas.style, {
      width: `${(canvas.width * scale) / ratio}px`,
      height: `${(canvas.height * scale) / ratio}px`,
      translate: `${x / ratio}px ${y / ratio}px`,
    });
  }

  /** @param {Camera["view"]} view */
  #clear({ width, height, ratio }) {
    const { canvas } = this.pen;
    if (canvas.width === width && canvas.height === height) this.pen.clearRect(0, 0, width, height);
    else Object.assign(canvas, { width, height });
    canvas.style.width = `${width / ratio}px`;
    canvas.style.height = `${height / ratio}px`;
  }

  /** @param {HTMLCanvasElement} copy @param {Placing} placing @param {Camera} camera */
  #drawMoved(copy, placing, camera) {
    const { left, top, size, columns, rows } = camera;
    const { scale, x, y } = shift(placing, camera);
    const { pen } = this;
    pen.save();
    pen.beginPath();
    pen.rect(left, top, columns * size, rows * size);
    pen.clip();
    pen.imageSmoothingEnabled = false;
    pen.setTransform(scale, 0, 0, scale, x, y);
    pen.drawImage(copy, 0, 0);
    pen.restore();
  }
}

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** What takes a picture from one placing to another. @param {Placing} from @param {Placing} to */
function shift(from, to) {
  const scale = to.size / from.size;
  return { scale, x: to.left - from.left * scale, y: to.top - from.top * scale };
}

/** @param {HTMLCanvasElement} canvas */
function copyOf(canvas) {
  const copy = h("canvas", { width: canvas.width, height: canvas.height });
  penOf(copy).drawImage(canvas, 0, 0);
  return copy;
}
