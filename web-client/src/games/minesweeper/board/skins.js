// The skins: each one's colours, and how it lays the ground of a cell.
import { FLAG } from "./grid.js";
import { fill, roundedSquare } from "./shapes.js";

/**
 * @typedef {import("./shapes.js").Pen} Pen
 * @typedef {import("./tiles.js").Look} Look
 * @typedef {typeof NIGHT} Skin
 */

/**
 * Rounded tiles, with gaps between them.
 * @param {Pen} pen @param {number} size @param {string | null} colour @param {Look} look
 */
function roundedGround(pen, size, colour, { cell, touch }) {
  pen.fillStyle = "#0a0e24";
  pen.fillRect(0, 0, size, size);
  // The gap is whole pixels, split unevenly when odd, so that every edge lands on a pixel.
  const gap = Math.max(1, Math.round(size * 0.06));
  pen.translate(Math.floor(gap / 2), Math.floor(gap / 2));
  pen.scale((size - gap) / 100, (size - gap) / 100);
  const tile = roundedSquare(0, size < 14 ? 1 : 15);
  if (colour) return fill(pen, tile, colour);
  const [top, bottom] =
    touch === "hover"
      ? ["#7180dc", "#5865bd"]
      : cell === FLAG
        ? ["#2f376f", "#272e60"]
        : ["#4b57a8", "#3a448c"];
  const shade = pen.createLinearGradient(0, 0, 0, 100);
  shade.addColorStop(0, cell === FLAG ? top : "#8390e0");
  shade.addColorStop(0.09, top);
  shade.addColorStop(1, bottom);
  pen.fillStyle = shade;
  pen.fill(new Path2D(tile));
}

/**
 * Covers with a bevel, over a ruled floor.
 * @param {Pen} pen @param {number} size @param {string | null} colour @param {Look} look
 */
function bevelledGround(pen, size, colour, { touch }) {
  const edge = Math.max(1, Math.round(size / (colour ? 24 : 9)));
  pen.fillStyle = "#808080";
  pen.fillRect(0, 0, size, size);
  if (!colour) fill(pen, `M0 0h${size}L0 ${size}z`, "#fff");
  const side = size - (colour ? edge : 2 * edge);
  pen.fillStyle = colour ?? (touch === "hover" ? "#dadada" : "#c6c6c6");
  pen.fillRect(edge, edge, side, side);
  const shift = colour ? edge : 0;
  pen.translate(shift, shift);
  pen.scale((size - shift) / 100, (size - shift) / 100);
}

const NIGHT = {
  /** Fills `size` pixels, with a cover for want of a colour, and leaves the pen in units of 100. */
  layGround: roundedGround,
  grounds: {
    open: "#171d40",
    empty: "#10152f",
    pressed: "#222a58",
    hit: "#f0385a",
    mine: "#3a1c3c",
    safe: "#17714a",
    star: "#2c2a6e",
  },
  numbers: "#6cb8ff #5fe0a0 #ff7d8c #c3a0ff #ffbd5c #4fe0e0 #f4f6ff #a8b2d8".split(" "),
  /** The weight and size of a number. */
  digit: { weight: 700, size: 68 },
  rings: { safe: "#5fe0a0", proof: "#ffd666", guess: "#ffbd5c", last: "#f1f3ff" },
  ink: "#eef1ff",
  flag: "#ffd666",
  wrongFlag: "#a9b2d6",
  cross: "#ff5470",
  mine: "#ff8fa3",
  /** Around a ring, or a flag in a seat's colour, where those would not stand out. */
  outline: "",
  /** Whether a safe cell has a tick, so that its colour need not be told from a guess's. */
  ticksSafe: false,
};

/** @type {Record<import("../settings/values.js").Settings["skin"], Skin>} */
export const SKINS = {
  night: NIGHT,
  classic: {
    ...NIGHT,
    layGround: bevelledGround,
    grounds: {
      open: "#c0c0c0",
      empty: "#c0c0c0",
      pressed: "#b4b4b4",
      hit: "#ff0000",
      mine: "#c0c0c0",
      safe: "#2fa85a",
      star: "#c0c0c0",
    },
    numbers: "#0000ff #008000 #ff0000 #000080 #800000 #008080 #000000 #808080".split(" "),
    digit: { weight: 900, size: 84 },
    ink: "#000000",
    flag: "#ff0000",
    wrongFlag: "#707070",
    cross: "#e00000",
    mine: "#000000",
    outline: "#000000",
  },
  // Its numbers differ in lightness as well as hue, and stay apart without any one kind of cone.
  colourBlind: {
    ...NIGHT,
    grounds: {
      ...NIGHT.grounds,
      open: "#11131f",
      empty: "#0d0f1c",
      hit: "#ffffff",
      safe: "#008a63",
    },
    numbers: "#3399ff #ffdd00 #ff5522 #ffffff #dd88bb #55eedd #77cc77 #339966".split(" "),
    digit: { weight: 800, size: 76 },
    rings: { safe: "#ffffff", proof: "#ffdd00", guess: "#ff9a3d", last: "#ffffff" },
    flag: "#ffdd00",
    cross: "#ffdd00",
    mine: "#ffffff",
    ticksSafe: true,
  },
};
