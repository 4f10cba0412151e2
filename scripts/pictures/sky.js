// The night sky behind every scene.
import { readFileSync } from "node:fs";

/** What a file of the client draws, to go inside another SVG. @param {string} name */
export const drawingOf = (name) =>
  readFileSync(`web-client/styles/${name}.svg`, "utf8").replace(/<\/?svg[^>]*>/g, "");

/** @param {number} x @param {number} y @param {number} radius @param {string} color */
export const sparkle = (x, y, radius, color) =>
  `<path transform="translate(${x} ${y}) scale(${radius / 8.5})" fill="${color}"
    d="M0-8.5q1.5 7 8.5 8.5q-7 1.5-8.5 8.5q-1.5-7-8.5-8.5q7-1.5 8.5-8.5"/>`;

/**
 * Two to one, which is what KakaoTalk crops to. The scene's origin is the middle, and what matters
 * keeps within 300 of it, since some chats show only a square.
 * @param {string} scene
 */
export function sky(scene) {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1200 600"
    stroke-linecap="round" stroke-linejoin="round">
    <linearGradient id="night" x2="0" y2="1">
      <stop stop-color="#070a1c"/><stop offset="1" stop-color="#1f1a58"/>
    </linearGradient>
    <rect width="1200" height="600" fill="url(#night)"/>
    <g fill="#583ec8" opacity="0.13"><circle cx="600" cy="300" r="430"/></g>
    <g fill="#583ec8" opacity="0.16"><circle cx="600" cy="300" r="330"/></g>
    <g transform="scale(1.5)">${drawingOf("stars")}</g>
    <g transform="translate(135 465) rotate(-20)">
      <ellipse rx="88" ry="20" fill="none" stroke="#74c7ff" stroke-width="6"/>
      <circle r="48" fill="#5d69ad"/>
      <path d="M-88 0a88 20 0 0 0 176 0" fill="none" stroke="#74c7ff" stroke-width="6"/>
    </g>
    <g transform="translate(930 135) rotate(-22)">${drawingOf("ship")}</g>
    ${sparkle(150, 130, 20, "#ffd35c")}${sparkle(215, 195, 10, "#f1f3ff")}
    ${sparkle(1060, 450, 18, "#ff94c2")}${sparkle(1000, 505, 9, "#f1f3ff")}
    <g transform="translate(600 300)">${scene}</g>
  </svg>`;
}
