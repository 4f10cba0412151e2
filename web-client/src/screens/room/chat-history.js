// Fits the server's last lines of chat onto those that the page has. No DOM.

/** @typedef {{player: import("../../net/types.js").Player, text: string}} Said */

/**
 * How many of `history`'s first lines are the last ones of `known`. Lines have no ids, so the
 * longest such run is taken.
 * @param {Said[]} known
 * @param {Said[]} history
 */
export function overlap(known, history) {
  /** @param {Said} line @param {number} i */
  const same = ({ player, text }, i) =>
    player.id === history[i].player.id && text === history[i].text;
  let count = Math.min(known.length, history.length);
  while (count > 0 && !known.slice(-count).every(same)) count--;
  return count;
}
