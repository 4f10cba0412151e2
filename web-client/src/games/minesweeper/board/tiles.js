// How a cell looks, in any skin.
import { CLAIMED, FLAG, HIT, isNumber, isOpen, MINE, QUESTION, WRONG_FLAG } from "./grid.js";
import {
  BALL,
  CROSS,
  fill,
  GLINT,
  PENNANT,
  POLE,
  roundedSquare,
  SPARKLE,
  SPIKES,
  stroke,
  TICK,
} from "./shapes.js";

/**
 * @typedef {import("./shapes.js").Pen} Pen
 * @typedef {import("./skins.js").Skin} Skin
 * @typedef {object} Look
 * @property {string} cell a character of the board, or STAR
 * @property {"hover" | "pressed"} [touch]
 * @property {string} [colour] of the player whose flag or mine it is
 * @property {keyof Skin["rings"]} [ring]
 * @property {number} [chance] of a mine, in whole percent
 * @property {boolean} [faint] for the chance of a cell that no number touches
 */

/** What a mine becomes on a cleared board. */
export const STAR = "S";
const FONT = 'ui-rounded, "SF Pro Rounded", system-ui, "Segoe UI", Roboto, sans-serif';

/** @param {Pen} pen @param {string} text @param {string} colour @param {{size: number, weight?: number}} type */
function write(pen, text, colour, { size, weight = 700 }) {
  pen.font = `${weight} ${size}px ${FONT}`;
  pen.textAlign = "center";
  pen.fillStyle = colour;
  pen.fillText(text, 50, 50 + size * 0.36);
}

/** @param {Pen} pen @param {string} path @param {string | undefined} seatColour @param {Skin} skin */
function drawOwned(pen, path, seatColour, { flag, outline }) {
  if (seatColour && outline) stroke(pen, path, outline, 8);
  fill(pen, path, seatColour ?? flag);
}

/** @param {Pen} pen @param {string} colour @param {string} glint */
function drawMine(pen, colour, glint) {
  stroke(pen, SPIKES, colour, 7);
  fill(pen, BALL, colour);
  fill(pen, GLINT, glint);
}

/** Null for a cover. @param {Look} look @param {Skin} skin */
function groundOf({ cell, touch, colour, ring, chance, faint }, { grounds, flag }) {
  if (chance === 0) return grounds.safe;
  if (chance) return faint ? "#272e60" : `hsl(${235 + chance * 1.15} ${32 + chance * 0.4}% 37%)`;
  if (cell === HIT) return grounds.hit;
  if (cell === MINE) return grounds.mine;
  if (cell === "0") return grounds.empty;
  if (cell === WRONG_FLAG || touch === "pressed") return grounds.pressed;
  if (ring === "safe" && !touch) return grounds.safe;
  if (isOpen(cell)) return grounds.open;
  if (cell === STAR) return grounds.star;
  return cell === CLAIMED ? (colour ?? flag) : null;
}

/** @param {Pen} pen @param {Look} look @param {Skin} skin */
function drawSymbol(pen, { cell, colour, ring }, skin) {
  if (isNumber(cell)) write(pen, cell, skin.numbers[Number(cell) - 1], skin.digit);
  else if (cell === FLAG) {
    fill(pen, POLE, skin.ink);
    drawOwned(pen, PENNANT, colour, skin);
  } else if (cell === QUESTION) write(pen, "?", skin.ink, { size: 60 });
  else if (cell === HIT) drawMine(pen, "#1a0612", "#ffd9df");
  else if (cell === MINE) drawMine(pen, skin.mine, skin.grounds.mine);
  else if (cell === CLAIMED) drawMine(pen, "#0a0e24", "#fff");
  else if (cell === STAR) drawOwned(pen, SPARKLE, colour, skin);
  else if (cell === WRONG_FLAG) {
    // A flag with a cross: the usual crossed-out mine gets taken for a mine.
    stroke(pen, CROSS, skin.cross, 11);
    pen.translate(-13, -9);
    fill(pen, POLE, skin.ink);
    fill(pen, PENNANT, skin.wrongFlag);
  } else if (ring === "safe" && skin.ticksSafe && !isOpen(cell)) stroke(pen, TICK, "#fff", 9);
}

/** @param {Pen} pen @param {number} chance @param {boolean} [faint] */
function drawChance(pen, chance, faint) {
  if (chance === 0) stroke(pen, TICK, "#fff", 9);
  else write(pen, String(chance), faint ? "#98a2d4" : "#fff", { size: faint ? 38 : 44 });
}

/**
 * Draws an opaque tile at the pen's origin.
 * @param {Pen} pen @param {Look} look @param {number} size in device pixels @param {Skin} skin
 */
export function drawTile(pen, look, size, skin) {
  skin.layGround(pen, size, groundOf(look, skin), look);
  pen.save();
  if (look.chance === undefined) drawSymbol(pen, look, skin);
  else drawChance(pen, look.chance, look.faint);
  pen.restore();
  if (!look.ring) return;
  if (skin.outline) stroke(pen, roundedSquare(9, 7), skin.outline, 9);
  stroke(pen, roundedSquare(4.5, 11), skin.rings[look.ring], 9);
}
