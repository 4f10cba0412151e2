// Tiles at the current cell size and skin, each drawn once and then copied.
import { SKINS } from "./skins.js";
import { drawTile } from "./tiles.js";

/** @typedef {import("./tiles.js").Look} Look */

const TILES_A_SIDE = 12;
const LARGEST_SIDE = 1536;

export class Atlas {
  canvas = document.createElement("canvas");
  #pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** @type {Map<string, {x: number, y: number}>} */
  #places = new Map();
  #size = 0;
  #skin = SKINS.night;
  #across = 1;

  /** @param {number} size @param {import("./skins.js").Skin} skin */
  prepare(size, skin) {
    if (size === this.#size && skin === this.#skin) return;
    this.#size = size;
    this.#skin = skin;
    this.#across = Math.min(TILES_A_SIDE, Math.floor(LARGEST_SIDE / size));
    this.canvas.width = this.#across * size;
    this.canvas.height = this.#across * size;
    this.#places.clear();
  }

  /** Where the tile is, until the next call: a full atlas starts over. @param {Look} look */
  place(look) {
    const { cell, touch, colour, ring, chance, faint } = look;
    const plain = !touch && !colour && !ring && chance === undefined;
    const key = plain ? cell : `${cell}|${touch}|${colour}|${ring}|${chance}|${faint}`;
    return this.#places.get(key) ?? this.#add(key, look);
  }

  /** @param {string} key @param {Look} look */
  #add(key, look) {
    if (this.#places.size === this.#across ** 2) this.#places.clear();
    const slot = this.#places.size;
    const x = (slot % this.#across) * this.#size;
    const y = Math.floor(slot / this.#across) * this.#size;
    this.#pen.setTransform(1, 0, 0, 1, x, y);
    drawTile(this.#pen, look, this.#size, this.#skin);
    this.#places.set(key, { x, y });
    return { x, y };
  }
}
