// How many round trips a board takes to appear, and what an upgrade does to a page that is open.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { startCounter } from "../support/round-trips.js";
import { startServer } from "../support/server.js";
import { enterAs, inRoom } from "./shell.js";
import { countTrips, inviteTo, PLAYABLE, threeVisits } from "./visits.js";

const MOST_TRIPS = { first: 8, second: 5, reload: 5 };
const SMALL = { viewport: { width: 480, height: 480 }, reducedMotion: "reduce" };

let server;
let browser;
before(async () => {
  const flags = ["--disable-3d-apis"];
  [server, browser] = await Promise.all([startServer(null), launchBrowser(null, flags)]);
});
after(async () => {
  await browser.close();
  await server.stop();
});

/** A busy machine can only raise a count, so one that is too high is taken again, more patiently. */
async function assertFewTrips(t, measure) {
  const least = {};
  const within = () => Object.keys(least).every((visit) => least[visit] <= MOST_TRIPS[visit]);
  for (const quietMs of [120, 400, 1200]) {
    const counter = await startCounter(t, server, { quietMs });
    const page = await openPage(t, browser, null, SMALL);
    for (const [visit, trips] of Object.entries(await measure(counter, page)))
      least[visit] = Math.min(trips, least[visit] ?? trips);
    await page.close();
    if (within()) break;
  }
  t.diagnostic(JSON.stringify(least));
  assert.ok(within(), JSON.stringify(least));
}

test("Minesweeper takes at most 8 round trips at first, and 5 after that", (t) =>
  assertFewTrips(t, ({ url, hangUp, count }, page) =>
    threeVisits(page, `${url}?play=minesweeper`, hangUp, (go) =>
      countTrips({ count }, page, PLAYABLE.minesweeper, go),
    ),
  ));

test("an invite to ping-pong, the largest game and one that no link names, takes at most 8", (t) =>
  assertFewTrips(t, async (counter, page) => {
    const url = counter.url + (await inviteTo(server, "pingpong"));
    const go = (options) => page.goto(url, options);
    return { first: await countTrips(counter, page, PLAYABLE.pingpong, go) };
  }));

test("a snake is steered again at most 5 round trips after a reload", (t) =>
  assertFewTrips(t, async (counter, page) => {
    const url = `${counter.url}?play=snake&width=100&height=100&tick_ms=1000`;
    const first = await countTrips(counter, page, PLAYABLE.snake, (how) => page.goto(url, how));
    const before = await inRoom(page);
    const reload = await countTrips(counter, page, PLAYABLE.snake, (how) => page.reload(how));
    assert.deepEqual(await inRoom(page), before);
    const watcher = await connectPlayer(server, "Jun", FOLLOWS_SNAKE);
    await watcher.join(before.code, { spectate: true });
    const snake = () => watcher.state.snakes[0];
    const [key, dir] = ["up", "down"].includes(snake().dir) ? ["a", "left"] : ["w", "up"];
    await page.keyboard.press(key);
    await watcher.until(() => snake().dir === dir && snake().alive);
    return { first, reload };
  }));

test("a socket that opened before another tab came in does not keep its player out", async (t) => {
  const url = server.url + (await inviteTo(server, "minesweeper", { mode: "coop" }));
  const page = await openPage(t, browser, null, SMALL);
  const dialled = page.waitForEvent("websocket");
  await page.goto(url);
  await dialled;
  await page.locator(".gate").waitFor();
  const other = await page.context().newPage();
  await other.goto(url);
  await enterAs(other, "Elsewhere");
  await inRoom(other);
  await enterAs(page, "Unused");
  await inRoom(page);
  await page.locator(".person", { hasText: "Elsewhere" }).waitFor({ state: "attached" });
});

test("a daily whose start went unanswered is found again", async (t) => {
  const page = await openPage(t, browser, null, SMALL);
  let lost;
  await page.routeWebSocket(/\/ws$/, (route) => {
    const far = route.connectToServer();
    if (lost) return;
    far.onMessage((text) => {
      const { room } = JSON.parse(text);
      if (room?.phase !== "playing") return;
      lost = room.match;
      route.close({ code: 1001 });
    });
  });
  await page.goto(`${server.url}?play=minesweeper&daily=1`);
  assert.equal((await inRoom(page)).match, lost);
});

test("a page from before an upgrade loads itself anew when a screen's file is gone", async (t) => {
  const page = await openPage(t, browser, server.url, SMALL);
  await page.route("**/assets/lobby-*", (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.getByRole("link", { name: "Find a room" }).click();
  await page.locator(".lobby-head").waitFor();
});
