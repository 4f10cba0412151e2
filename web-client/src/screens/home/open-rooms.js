// Which of the lobby's rooms home shows. No DOM.

/** @typedef {import("../../net/types.js").LobbyRoom} LobbyRoom */

/** @param {LobbyRoom} room */
export const isOpen = ({ online, password, locked }) => online > 0 && !password && !locked;

/**
 * The fullest rooms, but one that is shown keeps its place, so that no link moves from under a finger.
 * @param {string[]} shown Codes, in order.
 * @param {LobbyRoom[]} rooms
 * @param {number} most
 */
export function placeRooms(shown, rooms, most) {
  const others = rooms
    .filter(({ code }) => !shown.includes(code))
    .sort((a, b) => b.players - a.players);
  const kept = shown.flatMap(
    (code) => rooms.find((room) => room.code === code) ?? others.splice(0, 1),
  );
  return [...kept, ...others].slice(0, most);
}
