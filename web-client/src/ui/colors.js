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
