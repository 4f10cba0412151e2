// From a link to a playable board, in Chromium over HTTP/1.1: round trips, and time at 150 ms each.
import { countTrips, inviteTo, lookFor, PLAYABLE, threeVisits } from "../browser/visits.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { delayed, listenBefore } from "../support/proxy.js";
import { startCounter } from "../support/round-trips.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";
import { printTable, ROUNDS } from "./rounds.js";

const ONE_WAY_MS = 75;
const QUIET_MS = 200;
const VISITS = ["first", "second", "reload"];
// Counting takes seconds, in which a classic snake would reach the wall.
const SLOW_SNAKE = "?play=snake&width=100&height=100&tick_ms=1000";

/** Each link's query, or a way to make one, and what it leads to. */
const LINKS = {
  Minesweeper: ["?play=minesweeper&level=expert", PLAYABLE.minesweeper],
  "the daily": ["?play=minesweeper&daily=1", PLAYABLE.minesweeper],
  Snake: [SLOW_SNAKE, PLAYABLE.snake],
  "ping-pong": ["?play=pingpong", PLAYABLE.pingpong],
  "auction, to its waiting room": ["?play=auction", PLAYABLE.waiting],
  "invite to co-op": [["minesweeper", { mode: "coop" }], PLAYABLE.minesweeper],
  "invite to an auction": [["auction"], PLAYABLE.auction],
  "invite to ping-pong": [["pingpong"], PLAYABLE.pingpong],
};

const inTrips = (slowStart) => async (t, server, page, query, selector) => {
  const counter = await startCounter(t, server, { quietMs: QUIET_MS, slowStart });
  const measure = (go) => countTrips(counter, page, selector, go);
  return threeVisits(page, counter.url + query, counter.hangUp, measure);
};

async function inMs(t, server, page, query, selector) {
  const { port, hangUp } = await listenBefore(t, server, delayed(ONE_WAY_MS));
  return threeVisits(page, `http://127.0.0.1:${port}/${query}`, hangUp, async (go) => {
    await go({ waitUntil: "commit" });
    const seen = `(${lookFor})(${JSON.stringify(selector)}) && performance.now()`;
    return until(() => page.evaluate(seen));
  });
}

const MEASURES = {
  "round trips": inTrips(false),
  "with slow start": inTrips(true),
  [`ms at ${2 * ONE_WAY_MS} ms`]: inMs,
};

/** The least of each visit's runs, since a busy machine only ever adds. */
async function leastOfRuns(chromium, measure, [link, selector]) {
  const runs = [];
  for (let round = 0; round < ROUNDS; round++) {
    const endings = [];
    const t = { after: (ending) => endings.push(ending) };
    const server = await startServer(t);
    const query = typeof link === "string" ? link : await inviteTo(server, ...link);
    runs.push(await measure(t, server, await openPage(t, chromium), query, selector));
    for (const ending of endings) await ending();
  }
  return VISITS.map((visit) => Math.round(Math.min(...runs.map((run) => run[visit])))).join(" / ");
}

export async function load() {
  // Emulated WebGL takes seconds to start, which says nothing of a real machine.
  const chromium = await launchBrowser(null, ["--disable-3d-apis"]);
  const rows = [[VISITS.join(" / "), ...Object.keys(MEASURES)]];
  try {
    for (const [name, link] of Object.entries(LINKS)) {
      const row = [name];
      for (const measure of Object.values(MEASURES))
        row.push(await leastOfRuns(chromium, measure, link));
      rows.push(row);
    }
  } finally {
    await chromium.close();
  }
  printTable(rows);
}
