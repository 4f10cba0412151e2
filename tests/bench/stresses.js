// Nolpan alone, on its bad days.
import assert from "node:assert/strict";
import { statSync } from "node:fs";

import { join } from "node:path";
import { seatPlayers } from "../support/client.js";
import { get, PASSWORD, post, signup } from "../support/http.js";
import { startProbed } from "./probed.js";
import { interleave, median, printTable, ratio, times } from "./rounds.js";
import { measure, startLoad, startNolpan } from "./servers.js";

const PATIENCE_MS = 300_000;

const secondsSince = (start) => ((performance.now() - start) / 1000).toFixed(2);

async function logIn(server) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const answer = await post(
    server,
    "/api/login",
    { login: "Regular", password: PASSWORD },
    { signal },
  );
  assert.equal(answer.status, 200, answer.text);
}

async function dealLargeBoard(server) {
  const options = { width: 100, height: 100, mines: 3333, no_guess: true };
  const [player] = await seatPlayers(server, ["Dealer"], "minesweeper", options);
  await player.start();
  player.send({ type: "click", x: 50, y: 50 });
  await player.waitFor("diff", undefined, PATIENCE_MS);
  await player.close();
}

async function getOnLeaderboard(server, number) {
  const [player] = await seatPlayers(server, [`Snake ${number}`], "snake");
  await player.start();
  await player.waitFor("over");
  await player.close();
}

async function readLeaderboards(server) {
  for (let page = 0; page < 20; page++) {
    const answer = await get(server, "/api/leaderboards/snake?limit=100");
    assert.equal(answer.json.rows?.length, 100, answer.text);
  }
}

export async function stall() {
  const { server, reset, longestTurnMs } = await startProbed();
  await signup(server, "Regular");
  await times(100, (number) => getOnLeaderboard(server, number));
  const database = () => statSync(join(server.data, "nolpan.db")).mtimeMs;
  const load = startLoad(server, { rate: 5000, seconds: 15 });
  await load.playing;
  reset();
  const [start, checkpointed] = [performance.now(), database()];
  await Promise.all([
    times(200, () => logIn(server)),
    times(20, () => dealLargeBoard(server)),
    times(10, () => readLeaderboards(server)),
  ]);
  const burstSeconds = secondsSince(start);
  const { p99_ms, max_ms } = await load.result;
  const longest = longestTurnMs();
  assert.ok(longest > 0, "the probe saw no turn");
  assert.ok(database() > checkpointed, "there was no checkpoint");
  await server.kill();
  printTable([
    ["longest turn of the loop, own CPU", `${longest.toFixed(1)} ms`],
    ["200 log-ins, 20 deals and 200 pages took", `${burstSeconds} s`],
    ["5,000 moves/s meanwhile: p99, worst", `${p99_ms.toFixed(1)}, ${max_ms.toFixed(1)} ms`],
  ]);
}

function printDelays(title, unit, run) {
  printTable([
    [title, `${unit}/s`, "median ms", "p99 ms", "worst ms", "of a core", "MB"],
    [
      "Nolpan",
      run.per_second.toFixed(0),
      ...[run.p50_ms, run.p99_ms, run.max_ms].map((ms) => ms.toFixed(2)),
      `${(100 * run.cores).toFixed(0)}%`,
      run.memory_mb.toFixed(0),
    ],
  ]);
}

export async function arenas() {
  const run = await measure("Nolpan", { game: "snake", rooms: 1000, seconds: 10 });
  printDelays("1,000 arenas of 4, lateness of a 100 ms tick", "ticks", run);
}

/** The small rooms send as many messages to as many sockets, but are no crowds: each is one write. */
export async function crowd() {
  const timed = (flags) => () => measure("Nolpan", { seconds: 3, ...flags });
  const large = { rooms: 1, players: 32, spectators: 1000 };
  const runs = await interleave({
    "12 rooms of 4 and 82, 64 moves/s each": timed({ rooms: 12, spectators: 82, rate: 12 * 64 }),
    "32 and 1,000, 64 moves/s": timed({ ...large, rate: 64 }),
    "32 and 1,000, 1,024 moves/s": timed({ ...large, rate: 1024, "at-once": 32 }),
  });
  const [small] = Object.values(runs);
  printTable([
    ["players and spectators", "of a core", "over the first", "a player's median ms", "p99 ms"],
    ...Object.entries(runs).map(([label, own]) => [
      label,
      median(own, "cores", 2),
      ratio(own, small, "cores"),
      median(own, "p50_ms", 2),
      median(own, "p99_ms", 2),
    ]),
  ]);
}

export async function restart() {
  const rows = [["2,500 live rooms", "to exit, s", "to listen, s", "all playing again, s"]];
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    const server = await startNolpan();
    const load = startLoad(server, { rooms: 2500, rate: 20000, "warm-up-ms": 3000, rejoin: true });
    await load.playing;
    const start = performance.now();
    await server.kill(signal);
    const exited = secondsSince(start);
    await server.start();
    const listening = secondsSince(start);
    await load.result;
    rows.push([signal, exited, listening, secondsSince(start)]);
    await server.kill();
  }
  printTable(rows);
}
