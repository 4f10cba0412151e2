// From a link to a playable board, in Chromium over HTTP/1.1: round trips, and time at 150 ms each.

import { inRoom } from "../browser/shell.js";
import { countTrips, inviteTo, lookFor, PLAYABLE, threeVisits } from "../browser/visits.js";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { delayed, listenBefore, startProxy } from "../support/proxy.js";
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

/** What `run(t, server, page)` gives in each round, with a new server and a new person. */
async function eachRound(chromium, run) {
  const results = [];
  for (let round = 0; round < ROUNDS; round++) {
    const endings = [];
    const t = { after: (ending) => endings.push(ending) };
    results.push(await run(t, await startServer(t), await openPage(t, chromium)));
    for (const ending of endings) await ending();
  }
  return results;
}

/** The least of each visit's runs, since a busy machine only ever adds. */
async function leastOfRuns(chromium, measure, [link, selector]) {
  const runs = await eachRound(chromium, async (t, server, page) => {
    const query = typeof link === "string" ? link : await inviteTo(server, ...link);
    return measure(t, server, page, query, selector);
  });
  return VISITS.map((visit) => Math.round(Math.min(...runs.map((run) => run[visit])))).join(" / ");
}

/** Reloads as a classic snake sets off for the wall, and turns it as soon as it is back. */
async function survivesReload(t, server, page) {
  const port = await startProxy(t, server, { oneWayMs: ONE_WAY_MS });
  await page.goto(`http://127.0.0.1:${port}/?play=snake`);
  const watcher = await connectPlayer(server, "Jun", FOLLOWS_SNAKE);
  await watcher.join((await inRoom(page)).code, { spectate: true });
  await watcher.until(() => watcher.state.tick > 0);
  await page.reload({ waitUntil: "commit" });
  await until(() => page.evaluate(lookFor, `${PLAYABLE.snake}, .end-card`));
  await page.keyboard.press("a");
  await watcher.until(() => watcher.over || watcher.state.snakes[0].dir === "left");
  return !watcher.over;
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
    printTable(rows);
    const lived = (await eachRound(chromium, survivesReload)).filter(Boolean).length;
    console.log(
      `a classic snake, reloaded at ${2 * ONE_WAY_MS} ms, lived ${lived} of ${ROUNDS} times`,
    );
  } finally {
    await chromium.close();
  }
}
