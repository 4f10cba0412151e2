// Which part of the board is on screen. Lengths are device pixels, and what is drawn is rounded to
// whole ones, so that tiles stay sharp. A "column" and a "row" are the screen's: a wide board is
// transposed on an upright phone, which no rule of the game can tell.
import { NO_CELL } from "./grid.js";

/**
 * A zoom and position, in CSS pixels, and the board that they are of.
 * @typedef {object} Framing
 * @property {number} width
 * @property {number} height
 * @property {boolean} transposed
 * @property {number} size 0 unless the player has zoomed
 * @property {number} left
 * @property {number} top
 */

const LARGEST_FITTED_CELL = 60;
const LARGEST_CELL = 72;
const SMALLEST_FINGER_CELL = 22;
const SMALLEST_MOUSE_CELL = 16;
const COMFORTABLE_CELL = 36;
const MARGIN = 4;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Camera {
  view = { width: 1, height: 1, ratio: 1, touch: false, upright: false };
  width = 1;
  height = 1;
  transposed = false;
  /** Unrounded, so that a slow pinch or drag adds up. */
  #exact = { size: 1, left: 0, top: 0 };
  #zoomedByPlayer = false;
  /** The player's cell size in CSS pixels, or 0 to fit the view. */
  #preferred = 0;

  get size() {
    return Math.max(1, Math.floor(this.#exact.size));
  }
  get left() {
    return Math.round(this.#exact.left);
  }
  get top() {
    return Math.round(this.#exact.top);
  }
  get columns() {
    return this.transposed ? this.height : this.width;
  }
  get rows() {
    return this.transposed ? this.width : this.height;
  }
  get showsAll() {
    return this.size <= this.#fittedSize();
  }
  /** Whether the whole board fits only with cells that are on the small side, or below the player's size. */
  get worthZooming() {
    if (this.#preferred) return this.#fittedSize() < this.#preferredSize();
    return this.#fittedSize() < (this.view.touch ? 30 : 18) * this.view.ratio;
  }

  /** @returns {Framing} */
  get framing() {
    const { width, height, transposed, left, top } = this;
    const { ratio } = this.view;
    const size = this.#zoomedByPlayer ? (this.size + 0.5) / ratio : 0;
    return { width, height, transposed, size, left: left / ratio, top: top / ratio };
  }

  /** Returns to an earlier `framing` of this board, as nearly as the view allows. @param {Framing} framing */
  frame({ transposed, size, left, top }) {
    if (transposed !== this.transposed) return;
    const { ratio } = this.view;
    if (size > 0) this.zoom((size * ratio) / this.#exact.size, 0, 0);
    this.pan(left * ratio - this.#exact.left, top * ratio - this.#exact.top);
  }

  /** @param {number} size in CSS pixels, or 0 to fit the view */
  setCellSize(size) {
    if (size === this.#preferred) return;
    this.#preferred = size;
    this.#goHome();
  }

  /** @param {number} width @param {number} height in cells */
  setBoard(width, height) {
    if (width === this.width && height === this.height) return;
    this.width = width;
    this.height = height;
    this.#goHome();
  }

  /** @param {Camera["view"]} view `touch` where the main pointer is a finger; `upright` is the screen's */
  setView(view) {
    const old = this.view;
    const wasFitted = this.size === this.#fittedSize();
    this.view = view;
    const sameScreen = view.ratio === old.ratio && this.transposed === this.#wantsTransposing();
    // A card that slides in under the board must not take the player to another part of it.
    const keepsSize = this.#preferred > 0 || this.#fittedSize() < this.#smallestSize();
    const onlyShorter = view.width === old.width && keepsSize;
    if (sameScreen && this.#zoomedByPlayer && wasFitted) this.zoom(0, 0, 0);
    else if (sameScreen && (this.#zoomedByPlayer || onlyShorter)) {
      this.#exact.size = Math.max(this.#exact.size, this.#farthestSize());
      this.pan(0, 0);
    } else this.#goHome();
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const margin = MARGIN * this.view.ratio;
    /** @param {number} start @param {number} length @param {number} room */
    const settle = (start, length, room) =>
      length <= room - 2 * margin
        ? (room - length) / 2
        : clamp(start, room - length - margin, margin);
    this.#exact.left = settle(this.#exact.left + dx, this.columns * this.size, this.view.width);
    this.#exact.top = settle(this.#exact.top + dy, this.rows * this.size, this.view.height);
  }

  /** Keeps the point at x, y still. @param {number} factor @param {number} x @param {number} y */
  zoom(factor, x, y) {
    const before = this.size;
    const largest = LARGEST_CELL * this.view.ratio;
    this.#exact.size = clamp(this.#exact.size * factor, this.#farthestSize(), largest);
    this.#zoomedByPlayer = true;
    const growth = this.size / before - 1;
    this.pan((this.#exact.left - x) * growth, (this.#exact.top - y) * growth);
  }

  /** Between the whole board and cells that are easy to hit. */
  toggleZoom(x = this.view.width / 2, y = this.view.height / 2) {
    if (this.showsAll) this.zoomIn(x, y);
    else this.zoom(0, x, y);
  }

  /** @param {number} x @param {number} y */
  zoomIn(x, y) {
    const preferred = this.#preferredSize();
    const size = preferred > this.#fittedSize() ? preferred : COMFORTABLE_CELL * this.view.ratio;
    this.zoom((size + 0.5) / this.#exact.size, x, y);
  }

  /** Pans just enough to show a cell and its neighbours. @param {number} index */
  bringIntoView(index) {
    const { x, y } = this.cellCorner(index);
    /** @param {number} start @param {number} room */
    const shift = (start, room) => clamp(start, this.size, room - 2 * this.size) - start;
    this.pan(shift(x, this.view.width), shift(y, this.view.height));
  }

  /** @param {number} index */
  centreOn(index) {
    const { x, y } = this.cellCorner(index);
    this.pan((this.view.width - this.size) / 2 - x, (this.view.height - this.size) / 2 - y);
  }

  /** A point of the screen, in cells and their fractions. @param {number} x @param {number} y */
  toBoard(x, y) {
    const column = (x - this.left) / this.size;
    const row = (y - this.top) / this.size;
    return this.transposed ? { x: row, y: column } : { x: column, y: row };
  }

  /** @param {number} x @param {number} y */
  toScreen(x, y) {
    const [column, row] = this.transposed ? [y, x] : [x, y];
    return { x: this.left + column * this.size, y: this.top + row * this.size };
  }

  /** @param {number} index */
  cellCorner(index) {
    return this.toScreen(index % this.width, Math.floor(index / this.width));
  }

  /** @param {number} screenX @param {number} screenY */
  cellAt(screenX, screenY) {
    return this.cellOf(this.toBoard(screenX, screenY));
  }

  /** @param {{x: number, y: number}} point in cells and their fractions */
  cellOf({ x, y }) {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return NO_CELL;
    return Math.floor(y) * this.width + Math.floor(x);
  }

  /** The cells on screen, in the board's coordinates; the ends are exclusive. */
  visibleCells() {
    const first = this.toBoard(0, 0);
    const last = this.toBoard(this.view.width, this.view.height);
    return {
      left: Math.max(0, Math.floor(first.x)),
      top: Math.max(0, Math.floor(first.y)),
      right: Math.min(this.width, Math.ceil(last.x)),
      bottom: Math.min(this.height, Math.ceil(last.y)),
    };
  }

  /** The cell sizes at which each side would just fit. @param {number} columns @param {number} rows */
  #fits(columns, rows) {
    const margins = 2 * MARGIN * this.view.ratio;
    return [(this.view.width - margins) / columns, (this.view.height - margins) / rows];
  }

  #fittedSize() {
    const largest = LARGEST_FITTED_CELL * this.view.ratio;
    return Math.max(1, Math.floor(Math.min(largest, ...this.#fits(this.columns, this.rows))));
  }

  #preferredSize() {
    return Math.floor(this.#preferred * this.view.ratio);
  }

  /** Where zooming out stops. */
  #farthestSize() {
    return Math.min(this.#fittedSize(), this.#preferredSize() || Infinity);
  }

  #smallestSize() {
    return (this.view.touch ? SMALLEST_FINGER_CELL : SMALLEST_MOUSE_CELL) * this.view.ratio;
  }

  /** It goes by the screen's shape, not the view's, which changes in the course of a game. */
  #wantsTransposing() {
    const { touch, upright, width, ratio } = this.view;
    const tooWide = this.width * (this.#preferred || COMFORTABLE_CELL) * ratio > width;
    return touch && upright && tooWide && this.width > this.height;
  }

  /** The player's size; else the whole board if its cells can be hit, its whole width, or usable cells. */
  #goHome() {
    this.transposed = this.#wantsTransposing();
    this.#zoomedByPlayer = false;
    const { ratio, width, height } = this.view;
    const smallest = this.#smallestSize();
    const [across, down] = this.#fits(this.columns, this.rows);
    const fitted = this.#fittedSize();
    // Slightly smaller cells are a fair price for never having to scroll sideways.
    const scrolling = across >= 0.9 * smallest ? across : Math.max(down, smallest);
    const automatic = fitted >= smallest ? fitted : Math.min(scrolling, COMFORTABLE_CELL * ratio);
    this.#exact.size = this.#preferredSize() || automatic;
    this.#exact.left = (width - this.columns * this.size) / 2;
    this.#exact.top = (height - this.rows * this.size) / 2;
    this.pan(0, 0);
  }
}
