// What the games' scenes are drawn with. A scene is about 440 across, and drawn about its middle.
export const [GOLD, PINK, GREEN, BLUE, RED] = [
  "#ffd35c",
  "#ff94c2",
  "#6fe7ae",
  "#74c7ff",
  "#ff8d9a",
];
export const [WHITE, SUNKEN, SURFACE, LINE] = ["#f1f3ff", "#0b0f27", "#121735", "#2b3468"];

/** As strokes, 20 high. @type {Record<string, string>} */
const DIGITS = {
  1: "M-4-6l5-4v20",
  2: "M-6-5a6 5.5 0 1 1 10 3.5L-6 10H6",
  3: "M-5.5-7a5.5 4.7 0 1 1 5 6.3a6 5.4 0 1 1-5.5 7.7",
  7: "M-6-10H6L-2 10",
  "-": "M-4 1H4",
};

/** @param {string} text @param {number} x @param {number} y @param {number} height @param {string} color */
export function number(text, x, y, height, color) {
  const left = -8.5 * (text.length - 1);
  const paths = [...text].map(
    (digit, i) => `<path transform="translate(${left + 17 * i})" d="${DIGITS[digit]}"/>`,
  );
  return `<g transform="translate(${x} ${y}) scale(${height / 20})" fill="none" stroke="${color}"
    stroke-width="4">${paths.join("")}</g>`;
}

/** @param {number} x @param {number} y @param {number} side @param {string} color */
export const tile = (x, y, side, color) =>
  `<rect x="${x - side / 2}" y="${y - side / 2}" width="${side}" height="${side}" rx="10" fill="${color}"/>`;

/** @param {string} content @param {string} edge */
export const board = (content, edge) => `<g transform="rotate(-5)">
  <rect x="-220" y="-204" width="440" height="440" rx="30" fill="#04061a" opacity="0.6"/>
  <rect x="-220" y="-220" width="440" height="440" rx="30" fill="${SUNKEN}" stroke="${edge}"
    stroke-width="5"/>${content}</g>`;
