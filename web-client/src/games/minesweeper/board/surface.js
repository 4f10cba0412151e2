// A board on the page: the canvas, its camera, and a layer for what floats over the cells.
import { h } from "../../../ui/dom.js";
import { followSettings } from "../settings/live.js";
import { settings } from "../settings/values.js";
import { Camera } from "./camera.js";
import { Painter } from "./painter.js";

export class Surface {
  camera = new Camera();
  /** Lies exactly over the board, also where that is off screen. */
  layer = h("div", { class: "mines-layer", "aria-hidden": true });
  #canvas = h("canvas", { "aria-hidden": true });
  element = h("div", { class: "mines-surface" }, this.#canvas, this.layer);
  #observer = new ResizeObserver(() => {
    this.#measure();
    this.painter.flush();
  });
  /** A cell that stays on screen when the view changes size. @type {number | null} */
  landmark = null;
  /** Outlasts the changes of size while a page lays itself out. @type {import("./camera.js").Framing | null} */
  #recalled = null;
  #onmove;

  /** @param {(index: number) => import("./tiles.js").Look} lookOf @param {() => void} [onmove] */
  constructor(lookOf, onmove) {
    this.painter = new Painter(this.#canvas, this.camera, lookOf);
    this.#onmove = onmove;
    followSettings(this.element, () => {
      this.element.dataset.skin = settings.skin;
      if (this.element.isConnected) this.painter.cameraMoved();
    });
    try {
      // This box also changes when the window moves to a screen of another density.
      this.#observer.observe(this.element, { box: "device-pixel-content-box" });
    } catch {
      this.#observer.observe(this.element);
    }
  }

  /** @param {number} width @param {number} height */
  show(width, height) {
    this.landmark = null;
    if (width !== this.camera.width || height !== this.camera.height) this.#recalled = null;
    this.camera.setBoard(width, height);
    this.painter.repaintAll();
    // The page may size the view to suit the board, so it hears of the board first.
    this.#onmove?.();
    this.#measure();
  }

  /** Returns to an earlier zoom and position, until the camera is next moved. @param {import("./camera.js").Framing} framing */
  recall(framing) {
    this.#recalled = framing;
    this.camera.frame(framing);
    this.#followCamera();
  }

  cameraMoved() {
    this.#recalled = null;
    this.#followCamera();
  }

  #followCamera() {
    const { left, top, size, columns, rows, view, transposed } = this.camera;
    const { ratio } = view;
    Object.assign(this.layer.style, {
      left: `${left / ratio}px`,
      top: `${top / ratio}px`,
      width: `${(columns * size) / ratio}px`,
      height: `${(rows * size) / ratio}px`,
    });
    this.layer.style.setProperty("--cell", `${size / ratio}px`);
    this.layer.classList.toggle("transposed", transposed);
    const beyond = {
      left: left < 0,
      top: top < 0,
      right: left + columns * size > view.width,
      bottom: top + rows * size > view.height,
    };
    for (const [side, more] of Object.entries(beyond)) {
      this.element.classList.toggle(`more-${side}`, more);
    }
    const low = this.landmark !== null && this.camera.cellCorner(this.landmark).y > view.height / 2;
    this.element.classList.toggle("landmark-low", low);
    this.painter.cameraMoved();
    this.#onmove?.();
  }

  /** @param {number} index */
  bringIntoView(index) {
    const { left, top } = this.camera;
    this.camera.bringIntoView(index);
    if (left !== this.camera.left || top !== this.camera.top) this.cameraMoved();
  }

  /** Puts a child of the layer at a point in cells. @param {HTMLElement} child @param {{x: number, y: number}} at */
  place(child, { x, y }) {
    child.style.setProperty("--x", String(x));
    child.style.setProperty("--y", String(y));
  }

  destroy() {
    this.#observer.disconnect();
    this.painter.destroy();
  }

  #measure() {
    const ratio = devicePixelRatio;
    const width = Math.max(1, Math.floor(this.element.clientWidth * ratio));
    const height = Math.max(1, Math.floor(this.element.clientHeight * ratio));
    const touch = matchMedia("(pointer: coarse)").matches;
    const { view } = this.camera;
    if (width !== view.width || height !== view.height || ratio !== view.ratio) {
      this.camera.setView({ width, height, ratio, touch, upright: innerHeight > innerWidth });
      if (this.#recalled) this.camera.frame(this.#recalled);
      if (this.landmark !== null) this.camera.bringIntoView(this.landmark);
    }
    this.#followCamera();
  }
}
