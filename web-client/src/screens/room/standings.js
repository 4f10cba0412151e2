// The order of a room's people, and of a match's results. No DOM.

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

/**
 * The first `most` of a ranking, of which the last gives way to one's own row from further down.
 * @template T
 * @param {T[]} rows
 * @param {T | undefined} own
 * @param {number} most
 */
export function leadersAndOwn(rows, own, most) {
  const leaders = rows.slice(0, most);
  return own === undefined || leaders.includes(own) ? leaders : [...leaders.slice(0, -1), own];
}
