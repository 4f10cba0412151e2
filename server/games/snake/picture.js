// Its picture in link previews, which scripts/pictures draws.
import { BLUE, board, GOLD, GREEN, LINE, RED, SUNKEN } from "../../../scripts/pictures/shapes.js";
import { sparkle } from "../../../scripts/pictures/sky.js";

/** @param {string} path @param {number} x @param {number} y @param {number} angle @param {string} color */
const serpent = (path, x, y, angle, color) => `
  <path d="${path}" fill="none" stroke="${color}" stroke-width="40"/>
  <path d="${path}" fill="none" stroke="${SUNKEN}" stroke-width="11" stroke-dasharray="0 50" opacity="0.3"/>
  <g transform="translate(${x} ${y}) rotate(${angle})">
    <path d="M24 0h16l7-6m-7 6l7 6" fill="none" stroke="${RED}" stroke-width="4"/>
    <circle r="27" fill="${color}"/>
    <path d="M4-12h0M4 12h0" stroke="#fff" stroke-width="18"/>
    <path d="M7-12h0M7 12h0" stroke="${SUNKEN}" stroke-width="9"/></g>`;

const dots = Array.from(
  { length: 64 },
  (_, i) => `M${50 * (i % 8) - 175} ${50 * Math.floor(i / 8) - 175}h0`,
);
const snake = board(
  `<path d="${dots.join("")}" stroke="${LINE}" stroke-width="7"/>
  ${serpent("M-175 175H-25V75H-125V-25H25V-125H75", 75, -125, 0, GREEN)}
  ${serpent("M75 175H175V75H125V25", 125, 25, -90, BLUE)}
  ${sparkle(170, -125, 28, GOLD)}`,
  GREEN,
);

export default { snake };
