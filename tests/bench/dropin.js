// What a drop-in game costs: omok beside a Minesweeper flag, and beside omok in boardgame.io.
import { median, printTable, ratio } from "./rounds.js";
import { measure, start } from "./servers.js";
import { takeTurns } from "./turns.js";

const USUAL_MOVES = 41;
const LONG_MOVES = 201;
// Long enough for Node to compile its code, and for the rooms to be at all stages of a match.
const WARM_UP_MS = 3000;

const omok = (moves) => ({ game: "omok", players: 2, moves });
const UNLIMITED = { "rate-limits": "off" };
const entrant = (server, flags) => ({ start: () => start(server, UNLIMITED), flags });

async function compareCpu() {
  const runs = await takeTurns(
    {
      "a flag, rooms of 4": entrant("Nolpan"),
      "a flag, rooms of 2": entrant("Nolpan", { players: 2 }),
      [`omok, ${USUAL_MOVES} moves`]: entrant("Nolpan", omok(USUAL_MOVES)),
      [`omok, ${LONG_MOVES} moves`]: entrant("Nolpan", omok(LONG_MOVES)),
      [`boardgame.io, ${USUAL_MOVES} moves`]: entrant("boardgame.io", omok(USUAL_MOVES)),
      "the same, with no undo": entrant("boardgame.io, no undo", omok(USUAL_MOVES)),
    },
    WARM_UP_MS,
  );
  const [ofFour, ofTwo, ofOmok] = Object.values(runs);
  printTable([
    ["saturated", "CPU µs a move", "over a flag of 4", "of 2", "over omok", "matches ended"],
    ...Object.entries(runs).map(([label, own]) => [
      label,
      median(own, "cpu_us", 1),
      ...[ofFour, ofTwo, ofOmok].map((base) => ratio(own, base, "cpu_us")),
      median(own, "matches", 0),
    ]),
  ]);
}

/** The difference between two fresh servers, which leaves out what a server needs anyway. */
async function kilobytesAMatch(stones) {
  const [FEW, MANY] = [250, 1250];
  const megabytes = async (rooms) =>
    (await measure("Nolpan", { ...omok(LONG_MOVES), rooms, "stop-at": stones }, UNLIMITED))
      .memory_mb;
  return (((await megabytes(MANY)) - (await megabytes(FEW))) * 1000) / (MANY - FEW);
}

export async function dropin() {
  await compareCpu();
  const rows = [["omok in play, after moves", "resident KB a match, with its room and sockets"]];
  for (const stones of [0, USUAL_MOVES - 1, LONG_MOVES - 1])
    rows.push([stones, (await kilobytesAMatch(stones)).toFixed(1)]);
  printTable(rows);
}
