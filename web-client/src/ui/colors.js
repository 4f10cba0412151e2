const FIRST_SEATS = [
  "#ff7d8c",
  "#5cc8ff",
  "#6fe7ae",
  "#c6a2ff",
  "#ffab5e",
  "#ff9be0",
  "#c9ec6a",
  "#6ee7e7",
];
const GOLDEN_ANGLE = 137.5;

/**
 * A seat's colour, as `#rrggbb`, readable as text on the night sky. Grey for a spectator.
 * @param {number | null | undefined} seat
 */
export function seatColor(seat) {
  if (seat === null || seat === undefined) return "#a9b2d6";
  const hue = (seat * GOLDEN_ANGLE * Math.PI) / 180;
  /** @param {number} third */
  const channel = (third) => Math.round(195 + 60 * Math.cos(hue - (third * 2 * Math.PI) / 3));
  return FIRST_SEATS[seat] ?? `#${[0, 1, 2].map((i) => channel(i).toString(16)).join("")}`;
}

/** Against the lightest surface, this is a contrast of 4.5. */
const LEAST_LUMINANCE = 0.28;

/** As WCAG defines it. @param {number[]} channels */
function luminance(channels) {
  const [red, green, blue] = channels.map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * Someone's colour as `#rrggbb`, made light enough to be read on the night sky.
 * @param {string | undefined} color `#rgb` or `#rrggbb`.
 * @param {string} name Picks the colour, where that is neither.
 */
export function legibleColor(color, name) {
  const [, digits] = color?.trim().match(/^#([\da-f]{3}|[\da-f]{6})$/i) ?? [];
  if (!digits) return seatColor([...name].reduce((sum, c) => (sum * 3 + c.charCodeAt(0)) % 23, 0));
  const pairs = digits.length === 3 ? [...digits].map((d) => d + d) : (digits.match(/../g) ?? []);
  let channels = pairs.map((pair) => Number.parseInt(pair, 16));
  // Brighter first, which keeps its hue; and paler only if that is not enough.
  const brightest = Math.max(...channels);
  if (brightest > 0 && luminance(channels) < LEAST_LUMINANCE)
    channels = channels.map((value) => Math.round((value * 255) / brightest));
  while (luminance(channels) < LEAST_LUMINANCE)
    channels = channels.map((value) => Math.ceil(value + (255 - value) / 20));
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}
