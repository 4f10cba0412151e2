// What every skin draws with, in a square of 100 units.

/** @typedef {CanvasRenderingContext2D} Pen */

export const POLE = "M33 22h6v52h-6zM26 72h28a3 3 0 0 1 0 7H26a3 3 0 0 1 0-7z";
export const PENNANT = "M39 20 77 36.5 39 55z";
export const SPIKES = "M50 20v60M20 50h60M29 29l42 42M71 29 29 71";
export const BALL = "M29 50a21 21 0 1 0 42 0 21 21 0 1 0-42 0";
export const GLINT = "M38 43a5 5 0 1 0 10 0 5 5 0 1 0-10 0";
export const SPARKLE = "M50 16Q55 45 84 50 55 55 50 84 45 55 16 50 45 45 50 16z";
export const CROSS = "M55 55l29 29M84 55 55 84";
export const TICK = "M30 52l14 14 26-30";

/** @param {Pen} pen @param {string} path @param {string} colour */
export function fill(pen, path, colour) {
  pen.fillStyle = colour;
  pen.fill(new Path2D(path));
}

/** @param {Pen} pen @param {string} path @param {string} colour @param {number} width */
export function stroke(pen, path, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke(new Path2D(path));
}

/** @param {number} inset @param {number} radius */
export function roundedSquare(inset, radius) {
  const side = 100 - 2 * (inset + radius);
  /** @param {number} x @param {number} y */
  const corner = (x, y) => `a${radius} ${radius} 0 0 1 ${x * radius} ${y * radius}`;
  const right = `h${side}${corner(1, 1)}v${side}${corner(-1, 1)}`;
  return `M${inset + radius} ${inset}${right}h${-side}${corner(-1, -1)}v${-side}${corner(1, -1)}z`;
}
