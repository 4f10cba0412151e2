// The order of a room's people. No DOM.

/** @typedef {import("../../net/types.js").RoomPlayer} RoomPlayer */

/** Seats first, then the line, then those who only watch. @param {RoomPlayer} player */
const nearness = ({ seat, place, watching }) =>
  seat !== null ? 0 : (place ?? Number.MAX_SAFE_INTEGER - Number(!watching));

/**
 * Everyone by the night's points. Equal points share a rank, and nobody has one before the first point.
 * @param {RoomPlayer[]} players
 * @returns {{player: RoomPlayer, rank: number | null}[]}
 */
export function standings(players) {
  /** @param {RoomPlayer} player */
  const points = (player) => player.points ?? 0;
  const sorted = [...players].sort((a, b) => points(b) - points(a) || nearness(a) - nearness(b));
  const scored = sorted.some(points);
  return sorted.map((player) => ({
    player,
    rank: scored ? 1 + sorted.findIndex((other) => points(other) === points(player)) : null,
  }));
}
