// Its picture in link previews, which scripts/pictures draws.
import {
  BLUE,
  board,
  GOLD,
  GREEN,
  number,
  RED,
  SURFACE,
  tile,
} from "../../../scripts/pictures/shapes.js";

/** A position that could be: `F` is a flag, and `#` is covered. */
const FIELD = ["##F1  ", "##21  ", "#F1 11", "#21 1F", "F1 13#", "11 1F#"];

/** @param {string} cell @param {number} x @param {number} y */
function mineCell(cell, x, y) {
  const covered = tile(x, y + 2, 60, "#323c80") + tile(x, y - 2, 60, "#5563b8");
  if (cell === "#") return covered;
  if (cell === "F")
    return `${covered}<path transform="translate(${x} ${y - 2})" d="M-10 18V-18L15-8L-10 2"
      fill="${GOLD}" stroke="${GOLD}" stroke-width="5"/>`;
  const color = [BLUE, GREEN, RED][Number(cell) - 1];
  return tile(x, y, 62, SURFACE) + (color ? number(cell, x, y, 30, color) : "");
}

const cells = FIELD.flatMap((row, y) =>
  [...row].map((cell, x) => mineCell(cell, 67 * (x - 2.5), 67 * (y - 2.5))),
);
const minesweeper = board(cells.join(""), GOLD);

const rays = Array.from(
  { length: 8 },
  (_, i) => `<path transform="rotate(${45 * i})" d="M0 46v13"/>`,
);
const sun = `<g transform="translate(205 165)" stroke="${GOLD}" stroke-width="9">
  <circle r="82" fill="${SURFACE}" stroke-width="5"/><circle r="26" fill="${GOLD}"/>${rays.join("")}</g>`;

export default { minesweeper, daily: minesweeper + sun };
