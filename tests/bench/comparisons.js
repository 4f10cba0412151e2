// Nolpan beside its peers, and beside itself under a burden. Unless said, 250 co-op rooms of 4.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { seatPlayers } from "../support/client.js";
import { temporaryFolder } from "../support/server.js";
import { interleave, median, printTable, ROUNDS, ratio, times } from "./rounds.js";
import { LIKE_PAGES, measure, start, startNolpan } from "./servers.js";
import { takeTurns } from "./turns.js";

const SERVERS = ["floor", "Nolpan", "Bun", "Colyseus", "socket.io"];

const tasksFor = (names, flags) =>
  Object.fromEntries(names.map((name) => [name, () => measure(name, flags)]));

const entrant = (name, flags = {}, settings = {}) => ({
  start: () => start(name, settings),
  flags: { ...LIKE_PAGES, ...flags },
});

export async function cpu() {
  const four = { "at-once": 4 };
  const runs = await takeTurns({
    ...Object.fromEntries(SERVERS.map((name) => [name, entrant(name)])),
    "Nolpan, no io_uring": entrant("Nolpan", {}, { "io-uring": "off" }),
    "Nolpan, read by jansson": entrant("Nolpan", { spaced: true }),
    "Nolpan, four at once": entrant("Nolpan", four, { "rate-limits": "off" }),
    "Bun, four at once": entrant("Bun", four),
  });
  printTable([
    ["saturated", "moves a CPU second", "CPU µs a move", "over the floor", "over Nolpan"],
    ...Object.entries(runs).map(([label, own]) => [
      label,
      (1e6 / median(own, "cpu_us", 3)).toFixed(0),
      median(own, "cpu_us", 1),
      ratio(own, runs.floor, "cpu_us"),
      ratio(own, runs[label.endsWith("once") ? "Nolpan, four at once" : "Nolpan"], "cpu_us"),
    ]),
  ]);
  for (const label of ["Nolpan", "Nolpan, no io_uring"])
    console.log(`${label}, over Bun: ${ratio(runs[label], runs.Bun, "cpu_us")}`);
}

async function latencyAt(rate) {
  // Long enough for one of Nolpan's checkpoints, which come every 5 s.
  const runs = await interleave(tasksFor(SERVERS, { seconds: 5, rate }));
  printTable([
    [
      `${rate.toLocaleString("en")} moves/s`,
      "median ms",
      "p99 ms",
      "p99 over Nolpan",
      "CPU µs a move",
      "over Bun",
    ],
    ...Object.entries(runs).map(([label, own]) => [
      label,
      median(own, "p50_ms", 2),
      median(own, "p99_ms", 2),
      ratio(own, runs.Nolpan, "p99_ms"),
      median(own, "cpu_us", 0),
      ratio(own, runs.Bun, "cpu_us"),
    ]),
  ]);
}

export async function latency() {
  await latencyAt(2000);
  await latencyAt(6000);
}

export async function memory() {
  // Long enough for pings, a checkpoint and a fold of the journal.
  const flags = { seconds: 12, rooms: 2500, rate: 2000 };
  const runs = await interleave(tasksFor(SERVERS.slice(1), flags), Math.ceil(ROUNDS / 3));
  printTable([
    ["10,000 players", "resident MB", "over Bun"],
    ...Object.entries(runs).map(([label, own]) => [
      label,
      median(own, "memory_mb", 1),
      ratio(own, runs.Bun, "memory_mb"),
    ]),
  ]);
}

function printBurden(runs) {
  const [base] = Object.values(runs);
  printTable([
    ["saturated", "CPU µs a move", "ratio"],
    ...Object.entries(runs).map(([label, own]) => [
      label,
      median(own, "cpu_us", 1),
      ratio(own, base, "cpu_us"),
    ]),
  ]);
}

export async function idle() {
  printBurden(
    await takeTurns({
      "no idle connections": { start: startNolpan },
      "8,000 idle": { start: startNolpan, flags: { idle: 8000 } },
    }),
  );
}

/** One player wins `count` matches of ten flags and a click. */
async function winMatches(server, count) {
  const options = { width: 10, height: 10, layout: [[9, 9]] };
  const [player] = await seatPlayers(server, ["Veteran"], "minesweeper", options);
  for (let match = 0; match < count; match++) {
    player.send({ type: "start" });
    for (let flag = 0; flag < 10; flag++) player.send({ type: "flag", x: 5, y: 5 });
    player.send({ type: "click", x: 0, y: 0 });
    await player.next("over");
  }
  await player.ok({ type: "leave" });
  await player.close();
}

async function storeHistory(matches) {
  const PLAYERS = 100;
  const server = await startNolpan();
  await times(PLAYERS, () => winMatches(server, matches / PLAYERS));
  await server.stop();
  return server.data;
}

function startOnCopy(original) {
  const data = temporaryFolder(null);
  cpSync(original, data, { recursive: true });
  execFileSync("sync"); // or the server's first checkpoint would pay for writing the copy
  return startNolpan({ data });
}

export async function history() {
  const [small, large] = [await storeHistory(2000), await storeHistory(20000)];
  printBurden(
    await takeTurns({
      "2,000 stored matches": { start: () => startOnCopy(small) },
      "20,000": { start: () => startOnCopy(large) },
    }),
  );
}
