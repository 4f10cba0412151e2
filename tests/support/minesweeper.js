// Plays Minesweeper over a socket.
import assert from "node:assert/strict";

export const countCells = (board, pattern) => (board.join("").match(pattern) ?? []).length;

export function cellsShowing(board, characters) {
  return board.flatMap((row, y) =>
    [...row].flatMap((shown, x) => (characters.includes(shown) ? [{ x, y }] : [])),
  );
}

/** Starts a new match in the player's room, or in a new room if they have none. */
export async function startGame(player, options) {
  if (player.room) await player.ok({ type: "configure", game: "minesweeper", options });
  else await player.create("minesweeper", options);
  await player.start();
}

/**
 * Plays `{width, height, layout, moves}`, where a move is `[type, x, y]`. Gives the result, if the
 * game ended, and the moves that were left then.
 */
export async function playRecorded(player, { width, height, layout, moves }) {
  await startGame(player, { width, height, layout });
  const left = [...moves];
  while (left.length > 0 && ["ready", "playing"].includes(player.state.status)) {
    const [type, x, y] = left.shift();
    await player.ok({ type, x, y });
  }
  return { result: player.over?.results[0], left };
}

/** Numbers with the covered cells that they speak of, less the mines found so far. */
function clues(board, mines) {
  return cellsShowing(board, "012345678").flatMap(({ x, y }) => {
    const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [x + dx, y + dy]));
    const covered = around.filter(([i, j]) => /^[.X]$/.test(board[j]?.[i])).map(String);
    const cells = covered.filter((cell) => !mines.has(cell));
    return cells.length > 0 ? [{ cells, need: board[y][x] - (covered.length - cells.length) }] : [];
  });
}

/** Safe cells, by a solver that shares nothing with the server's. It adds to `mines`. */
function deduce({ board, mines: total }, mines) {
  for (;;) {
    const known = mines.size;
    const all = [{ cells: [], need: 0 }, ...clues(board, mines)];
    const safe = new Set();
    for (const a of all) {
      for (const b of all) {
        const onlyA = a.cells.filter((cell) => !b.cells.includes(cell));
        if (a.need - b.need !== onlyA.length) continue;
        for (const cell of onlyA) mines.add(cell);
        for (const cell of b.cells) if (!a.cells.includes(cell)) safe.add(cell);
      }
    }
    if (mines.size === total) {
      for (const { x, y } of cellsShowing(board, ".")) safe.add(`${x},${y}`);
      for (const cell of mines) safe.delete(cell);
    }
    if (safe.size > 0 || mines.size === known) return [...safe];
  }
}

/** Opens every safe cell of a no-guess board that has its opening, and fails if it must guess. */
export async function clearByDeduction(player) {
  const { width, height, mines: total } = player.state;
  const mines = new Set();
  while (countCells(player.state.board, /\d/g) < width * height - total) {
    const safe = deduce(player.state, mines);
    assert.ok(safe.length > 0, `this needs a guess:\n${player.state.board.join("\n")}`);
    for (const [x, y] of safe.map((cell) => cell.split(",").map(Number))) {
      if (player.state.board[y][x] === ".") await player.ok({ type: "click", x, y });
    }
  }
}
