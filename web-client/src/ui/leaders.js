// A ranking cut down for a small place. No DOM.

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
