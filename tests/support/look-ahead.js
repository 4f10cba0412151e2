// What a client makes of `ahead`, written from docs/games/minesweeper-look-ahead.md.

/** The cells of some runs, as `["x,y", shown]`. */
export const cellsOfRuns = (runs) =>
  runs.flatMap(([x, y, run]) => [...run].map((shown, at) => [`${x + at},${y}`, shown]));

/** The number under each covered cell that a client has been sent since its last `room`. */
export function outlook({ messages, state }) {
  const since = messages.slice(messages.findLastIndex(({ type }) => type === "room"));
  const sent = since.flatMap(({ type, cells }) => (type === "ahead" ? cellsOfRuns(cells) : []));
  const isCovered = ([x, y]) => !/\d/.test(state.board[y][x]);
  return Object.fromEntries(sent.filter(([cell]) => isCovered(cell.split(","))));
}

/** The types of the messages that a client gets up to the `ok` of this one. */
export async function answersTo(client, message) {
  const from = client.messages.length;
  const ok = await client.ok(message);
  return client.messages.slice(from, client.messages.indexOf(ok) + 1).map(({ type }) => type);
}

/**
 * OPENING shows the three columns on the left. Their 1s prove the mine at (3, 1) and the two safe
 * cells beside it, which are PROVED. Once those are open, so is the next column.
 *
 *     0 0 1 1 1 0 1 * 2 *
 *     0 0 1 * 1 0 1 2 4 3
 *     0 0 1 1 1 0 0 1 * *
 */
export const STRIP = {
  width: 10,
  height: 3,
  layout: [
    [3, 1],
    [7, 0],
    [9, 0],
    [8, 2],
    [9, 2],
  ],
};
export const OPENING = { type: "click", x: 0, y: 0 };
export const PROVED = { "3,0": "1", "3,2": "1" };
