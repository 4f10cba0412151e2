// Its picture in link previews, which scripts/pictures draws.
import { BLUE, GOLD, RED, SUNKEN, WHITE } from "../../../scripts/pictures/shapes.js";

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

export default { pingpong };
