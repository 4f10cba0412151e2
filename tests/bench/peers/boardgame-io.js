// Omok in boardgame.io, with a board like that of games/omok, on its own server and default storage.
// `--no-undo` turns off the history that it keeps for undo, which omok does not need.
import core from "boardgame.io/dist/cjs/core.js";
import server from "boardgame.io/dist/cjs/server.js";

const SIDE = 15;
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

const isOnBoard = (value) => Number.isInteger(value) && value >= 0 && value < SIDE;

function makesFive(board, { x, y }) {
  const run = (dx, dy) => {
    let count = 0;
    while (board[y + dy * (count + 1)]?.[x + dx * (count + 1)] === board[y][x]) count++;
    return count;
  };
  return DIRECTIONS.some(([dx, dy]) => run(dx, dy) + 1 + run(-dx, -dy) >= 5);
}

const omok = {
  name: "omok",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: process.argv.includes("--no-undo"),
  setup: () => ({ board: Array(SIDE).fill(".".repeat(SIDE)), last: null, stones: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    place({ G, playerID }, x, y) {
      if (!isOnBoard(x) || !isOnBoard(y) || G.board[y][x] !== ".") return core.INVALID_MOVE;
      G.board[y] = G.board[y].slice(0, x) + playerID + G.board[y].slice(x + 1);
      G.last = { x, y };
      G.stones++;
    },
  },
  endIf({ G: { board, last, stones } }) {
    if (last && makesFive(board, last)) return { winner: board[last.y][last.x] };
    if (stones === SIDE * SIDE) return { draw: true };
  },
};

// The port goes to Node's `listen` as it is, and a bare number would listen on every address.
const { appServer } = await server
  .Server({ games: [omok], origins: [server.Origins.LOCALHOST] })
  .run({ port: { host: "127.0.0.1", port: 0 } });
console.log(`listening on http://127.0.0.1:${appServer.address().port}`);
