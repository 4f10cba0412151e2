// Rooms of four that come and go. Half finish their match, a quarter leave it, a quarter vanish.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { seatPlayers } from "../support/client.js";
import { get, guest } from "../support/http.js";
import { memoryBytes, startNolpan } from "./servers.js";

const MINUTES = Number(process.env.MINUTES ?? 10);
const ROOMS_A_SECOND = 10;
const FLAGS = 40;
const OPTIONS = { mode: "coop", width: 16, height: 16, layout: [[15, 15]] };

async function visit(server, number, people) {
  const players = await seatPlayers(server, people, "minesweeper", OPTIONS);
  await players[0].start();
  for (let flag = 0; flag < FLAGS; flag++) {
    await players[flag % 4].ok({ type: "flag", x: (flag >> 1) % 16, y: 3 });
    await sleep(100);
  }
  if (number % 2 === 0) await players[0].ok({ type: "click", x: 0, y: 0 });
  for (const player of players) {
    if (number % 4 !== 3) await player.ok({ type: "leave" });
    await player.drop();
  }
}

// An unfinished board waits a week for its players, so its moves are counted apart.
const JOURNAL_BYTES = `SELECT
  (SELECT total(length(entries)) FROM journal_log) + total(length(lines)) FILTER (WHERE NOT waits),
  total(length(lines)) FILTER (WHERE waits)
  FROM (SELECT lines, match IN (SELECT match FROM rooms WHERE resting = 1) AS waits FROM journal_parts)`;

async function printSample(server, minute) {
  const database = join(server.data, "nolpan.db");
  const journal = execFileSync("sqlite3", ["-readonly", database, JOURNAL_BYTES]).toString();
  const bytes = [
    memoryBytes(server, "VmRSS"),
    ...journal.split("|").map(Number),
    statSync(`${database}-wal`).size,
    statSync(database).size,
  ];
  const rooms = (await get(server, "/metrics")).text.match(/^nolpan_rooms (\d+)/m)[1];
  printRow([minute, rooms, ...bytes.map((count) => (count / 1e6).toFixed(1))]);
}

const printRow = (cells) => console.log(cells.map((cell) => `${cell}`.padStart(14)).join(""));

export async function churn() {
  const server = await startNolpan();
  const people = [];
  for (let count = 0; count < 1000; count++) people.push(await guest(server, `Guest ${count}`));
  printRow(["minute", "rooms", "resident MB", "journal MB", "waiting MB", "WAL MB", "database MB"]);
  const visits = [];
  const start = performance.now();
  for (let number = 1; number <= MINUTES * 60 * ROOMS_A_SECOND; number++) {
    await sleep(Math.max(0, start + (number * 1000) / ROOMS_A_SECOND - performance.now()));
    const first = (number * 4) % people.length;
    visits.push(visit(server, number, people.slice(first, first + 4)));
    if (number % (60 * ROOMS_A_SECOND) === 0)
      await printSample(server, number / 60 / ROOMS_A_SECOND);
  }
  await Promise.all(visits);
  await server.stop();
}
