// Its picture in link previews, which scripts/pictures draws.
import { GOLD, number, PINK } from "../../../scripts/pictures/shapes.js";
import { drawingOf } from "../../../scripts/pictures/sky.js";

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

export default { auction };
