// How many of a player's moves look-ahead spares the wait, and what it costs the server.
// GAMES names a file of {"games": [{width, height, layout, moves: [[type, x, y, ms], ...]}]}.
// Without it, the games are the solver's own, at five moves a second.
import { readFileSync } from "node:fs";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { cellsOfRuns } from "../support/look-ahead.js";
import { startGame } from "../support/minesweeper.js";
import { startProbed } from "./probed.js";
import { interleave, median, printTable, ratio } from "./rounds.js";

const ROUND_TRIP_MS = 150;
const SOLVER_GAMES = 20;
const SOLVER_MOVE_MS = 200;
const LARGE = { width: 100, height: 100 };

async function arrive(server, on) {
  const player = await connectPlayer(server, "Player");
  await player.ok({ type: "look_ahead", on });
  return player;
}

/** Won games on ordinary boards, in which every move is the server's hint. */
async function solverGames(server) {
  const player = await arrive(server, false);
  const games = [];
  while (games.length < SOLVER_GAMES) {
    await startGame(player, { level: "classic" });
    const moves = [];
    for (let cell = { x: 3, y: 3 }; !player.over; cell = player.state.hint) {
      moves.push(["click", cell.x, cell.y, moves.length * SOLVER_MOVE_MS]);
      await player.ok({ type: "click", x: cell.x, y: cell.y });
      await player.request({ type: "hint" });
    }
    if (player.over.results[0].won) games.push({ ...player.over.summary, moves });
  }
  return games;
}

/** Plays a game at once, and gives each move with the cells that it opened and had sent ahead. */
async function play(player, { width, height, layout, moves }) {
  await startGame(player, { width, height, layout });
  const played = [];
  for (const [type, x, y, ms] of moves) {
    if (player.state.status === "won") break;
    player.messages.length = 0;
    await player.ok({ type, x, y });
    const numbers = (message) =>
      cellsOfRuns(message.cells).flatMap(([cell, shown]) => (/\d/.test(shown) ? [cell] : []));
    const [opened, sent] = ["diff", "ahead"].map((kind) => player.all(kind).flatMap(numbers));
    played.push({ cell: `${x},${y}`, ms, opened, sent });
  }
  return played;
}

/** A move needs no answer if the numbers of its own cell, and of all that it opens, have arrived. */
function tally(played, roundTripMs) {
  const arrivesAt = new Map();
  const counts = { opening: 0, spared: 0 };
  for (const { cell, ms, opened, sent } of played) {
    if (opened.length === 0) continue;
    counts.opening++;
    if ([cell, ...opened].every((needed) => arrivesAt.get(needed) <= ms)) counts.spared++;
    for (const told of [...opened, ...sent]) {
      if (!arrivesAt.has(told)) arrivesAt.set(told, ms + roundTripMs);
    }
  }
  return counts;
}

async function printSpared(server, games) {
  const player = await arrive(server, true);
  const played = [];
  for (const game of games) played.push(await play(player, game));
  const rows = [0, 50, ROUND_TRIP_MS, 300].map((roundTripMs) => {
    const counts = played.map((moves) => tally(moves, roundTripMs));
    const [opening, spared] = ["opening", "spared"].map((field) =>
      counts.reduce((sum, count) => sum + count[field], 0),
    );
    return [roundTripMs, opening, spared, `${((100 * spared) / opening).toFixed(1)}%`];
  });
  printTable([["round trip, ms", "opening moves", "need no answer", "share"], ...rows]);
}

const loopCpuNs = ({ pid }) => Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]);

/** Each game's moves are sent together, so that waking the loop is no part of their cost. */
async function costOfMoves(server, games, on) {
  const player = await arrive(server, on);
  let [spentNs, count] = [0, 0];
  for (const { width, height, layout, moves } of games) {
    await startGame(player, { width, height, layout });
    const beforeNs = loopCpuNs(server);
    for (const [type, x, y] of moves) player.send({ type, x, y });
    await player.ok({ type: "ping" });
    spentNs += loopCpuNs(server) - beforeNs;
    count += moves.length;
  }
  return { microseconds: spentNs / count / 1000 };
}

async function printCost(server, games) {
  const { without, asked } = await interleave({
    without: () => costOfMoves(server, games, false),
    asked: () => costOfMoves(server, games, true),
  });
  printTable([
    ["the loop's CPU, µs a move", "without", "with", "ratio"],
    [
      "",
      median(without, "microseconds", 1),
      median(asked, "microseconds", 1),
      ratio(asked, without, "microseconds"),
    ],
  ]);
}

const cellsWhere = (holds) =>
  Array.from({ length: 100 * 100 }, (_, at) => [at % 100, Math.floor(at / 100)]).filter(([x, y]) =>
    holds(x, y),
  );

/** Fixed, and with no pattern that a solver could use. */
const isScattered = (x, y, percent) =>
  (Math.imul(x * 100 + y + 1, x * 7919 + y * 104729 + 0x9e3779b1) >>> 8) % 100 < percent;

function largeGame(isMine, isClicked) {
  const clicks = cellsWhere((x, y) => isClicked(x, y) && !isMine(x, y));
  return { ...LARGE, layout: cellsWhere(isMine), clicks };
}

const LARGE_GAMES = {
  "2,000 scattered mines, nearly cleared": largeGame(
    (x, y) => isScattered(x, y, 20),
    (x, y) => x < 90 || y < 90,
  ),
  "a lattice of numbers, all one tangle": largeGame(
    (x, y) => (x % 2 === 0 || y % 2 === 0) && isScattered(x, y, 45),
    (x, y) => x % 2 === 1 && y % 2 === 1,
  ),
  "hundreds of lone numbers": largeGame(
    (x, y) => x % 2 === 0 && y % 2 === 0,
    (x, y) => x % 4 === 1 && y % 4 === 1,
  ),
  "a proved cell that floods the board": largeGame(
    (x, y) => x === 3 && y % 3 === 1,
    (x, y) => x < 4 && y < 6,
  ),
};

/** The longest turn over a game's moves, and then that of asking anew in its last position. */
async function longestTurns({ server, reset, longestTurnMs }, { clicks, ...options }, on) {
  const player = await arrive(server, on);
  await startGame(player, options);
  reset();
  for (const [x, y] of clicks) {
    if (player.state.board[y][x] === ".") await player.ok({ type: "click", x, y });
  }
  const move = longestTurnMs();
  await player.ok({ type: "look_ahead", on: false });
  reset();
  await player.ok({ type: "look_ahead", on });
  await player.ok({ type: "ping" });
  return { move, anew: longestTurnMs() };
}

async function longestTurnOfRace({ server, reset, longestTurnMs }, on) {
  const options = { mode: "race", ...LARGE, mines: 1000 };
  const racers = await seatPlayers(server, Array(32).fill("Racer"), "minesweeper", options);
  await Promise.all(racers.map((racer) => racer.ok({ type: "look_ahead", on })));
  await racers[0].start();
  await racers[0].ok({ type: "ping" });
  reset();
  await Promise.all(racers.map((racer) => racer.waitFor(on ? "ahead" : "diff")));
  const move = longestTurnMs();
  await Promise.all(racers.map((racer) => racer.close()));
  return { move };
}

async function printLongestTurns(probed) {
  const compare = (measure) =>
    interleave({ without: () => measure(false), asked: () => measure(true) });
  const rows = [["longest turn on 100×100, ms", "without", "with", "asking anew"]];
  for (const [name, game] of Object.entries(LARGE_GAMES)) {
    const { without, asked } = await compare((on) => longestTurns(probed, game, on));
    rows.push([
      name,
      median(without, "move", 2),
      median(asked, "move", 2),
      median(asked, "anew", 2),
    ]);
  }
  const { without, asked } = await compare((on) => longestTurnOfRace(probed, on));
  rows.push(["a race of 32 begins", median(without, "move", 2), median(asked, "move", 2), ""]);
  printTable(rows);
}

export async function lookAhead() {
  const probed = await startProbed();
  const { server } = probed;
  const { GAMES } = process.env;
  const games = GAMES ? JSON.parse(readFileSync(GAMES, "utf8")).games : await solverGames(server);
  console.log(`${games.length} games of ${GAMES || "the solver"}`);
  await printSpared(server, games);
  await printCost(server, games);
  await printLongestTurns(probed);
  await server.stop();
}
