// How a cell looks. Shapes are drawn in a square of 100 units.
import { CLAIMED, FLAG, HIT, isNumber, isOpen, MINE, QUESTION, WRONG_FLAG } from "./grid.js";

/**
 * @typedef {object} Look
 * @property {string} cell a character of the board, or STAR
 * @property {"hover" | "pressed"} [touch]
 * @property {string} [colour] of the player whose flag or mine it is
 * @property {keyof typeof RINGS} [ring]
 * @property {number} [chance] of a mine, in whole percent
 * @property {boolean} [faint] for the chance of a cell that no number touches
 */

/** What a mine becomes on a cleared board. */
export const STAR = "S";
const BOARD_COLOUR = "#0a0e24";

const NUMBERS = "#6cb8ff #5fe0a0 #ff7d8c #c3a0ff #ffbd5c #4fe0e0 #f4f6ff #a8b2d8".split(" ");
const RINGS = { safe: "#5fe0a0", proof: "#ffd666", guess: "#ffbd5c", last: "#f1f3ff" };
const SAFE = "#17714a";
const GOLD = "#ffd666";
const FONT = 'ui-rounded, "SF Pro Rounded", system-ui, "Segoe UI", Roboto, sans-serif';

const POLE = "M33 22h6v52h-6zM26 72h28a3 3 0 0 1 0 7H26a3 3 0 0 1 0-7z";
const PENNANT = "M39 20 77 36.5 39 55z";
const SPIKES = "M50 20v60M20 50h60M29 29l42 42M71 29 29 71";
const SPARKLE = "M50 16Q55 45 84 50 55 55 50 84 45 55 16 50 45 45 50 16z";
const CROSS = "M55 55l29 29M84 55 55 84";

/** @typedef {CanvasRenderingContext2D} Pen */

/** @param {Pen} pen @param {string} path @param {string} colour */
function fill(pen, path, colour) {
  pen.fillStyle = colour;
  pen.fill(new Path2D(path));
}

/** @param {Pen} pen @param {string} path @param {string} colour @param {number} width */
function stroke(pen, path, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = "round";
  pen.stroke(new Path2D(path));
}

/** @param {number} inset @param {number} radius */
function roundedSquare(inset, radius) {
  const side = 100 - 2 * (inset + radius);
  /** @param {number} x @param {number} y */
  const corner = (x, y) => `a${radius} ${radius} 0 0 1 ${x * radius} ${y * radius}`;
  const right = `h${side}${corner(1, 1)}v${side}${corner(-1, 1)}`;
  return `M${inset + radius} ${inset}${right}h${-side}${corner(-1, -1)}v${-side}${corner(1, -1)}z`;
}

/** @param {Pen} pen @param {string} text @param {string} colour @param {number} size */
function write(pen, text, colour, size) {
  pen.font = `700 ${size}px ${FONT}`;
  pen.textAlign = "center";
  pen.fillStyle = colour;
  pen.fillText(text, 50, 50 + size * 0.36);
}

/** @param {Pen} pen @param {string} colour */
function drawFlag(pen, colour) {
  fill(pen, POLE, "#eef1ff");
  fill(pen, PENNANT, colour);
}

/** @param {Pen} pen @param {string} colour @param {string} glint */
function drawMine(pen, colour, glint) {
  stroke(pen, SPIKES, colour, 7);
  fill(pen, "M29 50a21 21 0 1 0 42 0 21 21 0 1 0-42 0", colour);
  fill(pen, "M38 43a5 5 0 1 0 10 0 5 5 0 1 0-10 0", glint);
}

/** @param {Pen} pen @param {string} tile @param {Look} look */
function drawCover(pen, tile, { cell, touch }) {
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

/** @param {Pen} pen @param {string} tile @param {Look} look */
function drawGround(pen, tile, look) {
  const { cell, touch, colour } = look;
  if (cell === HIT) fill(pen, tile, "#f0385a");
  else if (cell === MINE) fill(pen, tile, "#3a1c3c");
  else if (cell === "0") fill(pen, tile, "#10152f");
  else if (cell === WRONG_FLAG) fill(pen, tile, "#222a58");
  else if (look.ring === "safe" && !touch) fill(pen, tile, SAFE);
  else if (isOpen(cell) || touch === "pressed") fill(pen, tile, touch ? "#222a58" : "#171d40");
  else if (cell === STAR) fill(pen, tile, "#2c2a6e");
  else if (cell === CLAIMED) fill(pen, tile, colour ?? GOLD);
  else drawCover(pen, tile, look);
}

/** @param {Pen} pen @param {Look} look */
function drawSymbol(pen, { cell, colour }) {
  if (isNumber(cell)) write(pen, cell, NUMBERS[Number(cell) - 1], 68);
  else if (cell === FLAG) drawFlag(pen, colour ?? GOLD);
  else if (cell === QUESTION) write(pen, "?", "#eef1ff", 60);
  else if (cell === HIT) drawMine(pen, "#1a0612", "#ffd9df");
  else if (cell === MINE) drawMine(pen, "#ff8fa3", "#3a1c3c");
  else if (cell === CLAIMED) drawMine(pen, BOARD_COLOUR, "#fff");
  else if (cell === STAR) fill(pen, SPARKLE, colour ?? GOLD);
  else if (cell === WRONG_FLAG) {
    // A flag with a cross: the usual crossed-out mine gets taken for a mine.
    stroke(pen, CROSS, "#ff5470", 11);
    pen.translate(-13, -9);
    drawFlag(pen, "#a9b2d6");
  }
}

/** @param {Pen} pen @param {string} tile @param {number} chance @param {boolean} [faint] */
function drawChance(pen, tile, chance, faint) {
  if (chance === 0) {
    fill(pen, tile, SAFE);
    stroke(pen, "M30 52l14 14 26-30", "#fff", 9);
  } else if (faint) {
    fill(pen, tile, "#272e60");
    write(pen, String(chance), "#98a2d4", 38);
  } else {
    fill(pen, tile, `hsl(${235 + chance * 1.15} ${32 + chance * 0.4}% 37%)`);
    write(pen, String(chance), "#fff", 44);
  }
}

/**
 * Draws an opaque tile at the pen's origin.
 * @param {Pen} pen @param {Look} look @param {number} size in device pixels
 */
export function drawTile(pen, look, size) {
  pen.fillStyle = BOARD_COLOUR;
  pen.fillRect(0, 0, size, size);
  // The gap is whole pixels, split unevenly when odd, so that every edge lands on a pixel.
  const gap = Math.max(1, Math.round(size * 0.06));
  pen.translate(Math.floor(gap / 2), Math.floor(gap / 2));
  pen.scale((size - gap) / 100, (size - gap) / 100);
  const tile = roundedSquare(0, size < 14 ? 1 : 15);
  if (look.chance === undefined) {
    drawGround(pen, tile, look);
    pen.save();
    drawSymbol(pen, look);
    pen.restore();
  } else drawChance(pen, tile, look.chance, look.faint);
  if (look.ring) stroke(pen, roundedSquare(4.5, 11), RINGS[look.ring], 9);
}
