// A scene a game, each about 440 across and drawn about its middle. A game with none gets `site`.
import { drawingOf, sparkle } from "./sky.js";

const [GOLD, PINK, GREEN, BLUE, RED] = ["#ffd35c", "#ff94c2", "#6fe7ae", "#74c7ff", "#ff8d9a"];
const [WHITE, SUNKEN, SURFACE, LINE] = ["#f1f3ff", "#0b0f27", "#121735", "#2b3468"];

/** As strokes, 20 high. @type {Record<string, string>} */
const DIGITS = {
  1: "M-4-6l5-4v20",
  2: "M-6-5a6 5.5 0 1 1 10 3.5L-6 10H6",
  3: "M-5.5-7a5.5 4.7 0 1 1 5 6.3a6 5.4 0 1 1-5.5 7.7",
  7: "M-6-10H6L-2 10",
  "-": "M-4 1H4",
};

/** @param {string} text @param {number} x @param {number} y @param {number} height @param {string} color */
function number(text, x, y, height, color) {
  const left = -8.5 * (text.length - 1);
  const paths = [...text].map(
    (digit, i) => `<path transform="translate(${left + 17 * i})" d="${DIGITS[digit]}"/>`,
  );
  return `<g transform="translate(${x} ${y}) scale(${height / 20})" fill="none" stroke="${color}"
    stroke-width="4">${paths.join("")}</g>`;
}

/** @param {number} x @param {number} y @param {number} side @param {string} color */
const tile = (x, y, side, color) =>
  `<rect x="${x - side / 2}" y="${y - side / 2}" width="${side}" height="${side}" rx="10" fill="${color}"/>`;

/** @param {string} content @param {string} edge */
const board = (content, edge) => `<g transform="rotate(-5)">
  <rect x="-220" y="-204" width="440" height="440" rx="30" fill="#04061a" opacity="0.6"/>
  <rect x="-220" y="-220" width="440" height="440" rx="30" fill="${SUNKEN}" stroke="${edge}"
    stroke-width="5"/>${content}</g>`;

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

/** @param {string} value @param {number} angle @param {string} color */
const card = (value, angle, color) => `<g transform="translate(0 -25) rotate(${angle} 0 400)">
  <rect x="-120" y="-175" width="240" height="340" rx="26" fill="#1d2450" stroke="${color}"
    stroke-width="6"/>${number(value, 0, -85, 72, color)}
  <g transform="translate(-95 45) rotate(-25) scale(0.9)">${drawingOf("ship")}</g></g>`;

/** @param {number} x @param {number} y @param {number} count */
function chips(x, y, count) {
  /** @param {number} top */
  const chip = (top) => `<path d="M${x - 52} ${top}v14a52 19 0 0 0 104 0v-14z" fill="#b98a1e"/>
    <ellipse cx="${x}" cy="${top}" rx="52" ry="19" fill="${GOLD}"/>
    <ellipse cx="${x}" cy="${top}" rx="32" ry="10" fill="none" stroke="#b98a1e" stroke-width="3"/>`;
  return Array.from({ length: count }, (_, i) => chip(y - 19 * i)).join("");
}

const auction = [
  card("-12", -18, "#5d69ad"),
  card("-31", 18, "#5d69ad"),
  card("-27", 0, PINK),
  chips(150, 195, 5),
  chips(55, 220, 3),
  chips(-130, 210, 2),
].join("");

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

/** @param {string} place @param {string} color */
const paddle = (place, color) => `<g transform="${place}">
  <rect x="-15" y="50" width="30" height="78" rx="12" fill="#d9c596"/>
  <ellipse rx="66" ry="72" fill="${color}" stroke="${WHITE}" stroke-width="6"/></g>`;

const pingpong = `${paddle("translate(95 -175) rotate(25) scale(0.55)", BLUE)}
  <path d="M-270 170v20H270v-20z" fill="#1b2c78" stroke="#1b2c78" stroke-width="6"/>
  <path d="M-135-110H135L270 170H-270z" fill="#2a55c0" stroke="${WHITE}" stroke-width="6"/>
  <path d="M0-110V170" stroke="${WHITE}" stroke-width="3"/>
  <path d="M-200-12v-50h400v50z" fill="${SUNKEN}" opacity="0.55"/>
  <path d="M-200-12v-50h400v50" fill="none" stroke="${WHITE}" stroke-width="6"/>
  <path d="M70-160Q-50-190-85 95Q-50 10 20 20" fill="none" stroke="${GOLD}" stroke-width="7"
    stroke-dasharray="0 18"/>
  <circle cx="45" cy="28" r="21" fill="${GOLD}"/>
  ${paddle("translate(165 115) rotate(-28)", RED)}`;

/** @param {string} scene @param {number} x @param {number} y */
const small = (scene, x, y) => `<g transform="translate(${x} ${y}) scale(0.42)">${scene}</g>`;

export const SCENES = {
  site: [
    small(minesweeper, -240, -135),
    small(auction, 235, -115),
    small(pingpong, -235, 135),
    small(snake, 240, 135),
  ].join(""),
  minesweeper,
  daily: minesweeper + sun,
  auction,
  snake,
  pingpong,
};
