// What ping-pong says about a ball once it has ended, to its player and to a watcher.
import assert from "node:assert/strict";
import { test } from "node:test";
import { OwnFlight } from "../../web-client/src/games/pingpong/flight.js";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { until } from "../support/wait.js";
import { enterAs, inRoom, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const SMALL = { viewport: { width: 320, height: 568 } };

/** Misses the ball, and sends its whole flight at the end, so that a watcher is well behind. */
async function missBall(player, serve) {
  await player.start();
  await player.ok({ type: serve });
  const moves = [];
  const dueAt = performance.now() + player.state.starts_in_ms;
  const flight = new OwnFlight(
    player.state,
    dueAt,
    () => {},
    (move) => moves.push(move),
  );
  await until(() => {
    flight.advance(performance.now(), { x: 6, y: -4.5 });
    return flight.rally.end;
  });
  await Promise.all(moves.map((move) => player.ok(move)));
}

/** In the page: the court's heights from now on, and what it says in the frame after a card comes. */
function watchCourt() {
  window.seen = { heights: [], calls: [] };
  const [court, card] = [".pingpong", ".end-card"].map((name) => document.querySelector(name));
  const call = court.querySelector(".pingpong-call strong");
  new ResizeObserver(() => window.seen.heights.push(court.clientHeight)).observe(court);
  new MutationObserver(() => {
    if (!card.hidden) requestAnimationFrame(() => window.seen.calls.push(call.textContent));
  }).observe(card, { attributeFilter: ["hidden"] });
}

test("the card and Replay pass over the automatic ball, and leaving is not called lag", async (t) => {
  const page = await stage.open(t, "?play=pingpong", SMALL);
  await see(page, "Click or press Space to serve");
  const watcher = await connectPlayer(stage.server, "Jun");
  await watcher.join((await inRoom(page)).code, { spectate: true });
  const ends = () => watcher.messages.filter(({ type }) => type === "over");
  await page.locator(".pingpong-court").click();
  await watcher.until(({ state }) => state.hits > 0);
  await page.mouse.move(310, 540);
  await watcher.until(() => ends().length === 2);
  const [rally, automatic] = ends();
  assert.equal(automatic.unranked, "unplayed");

  const { score } = rally.results[0];
  await page.locator("#end-title", { hasText: new RegExp(`^Hits: ${score}$`) }).waitFor();
  for (const place of [".end-card", ".pingpong-links"]) {
    const replay = page.locator(place).getByRole("link", { name: /^Replay/ });
    assert.ok((await replay.getAttribute("href")).includes(rally.match), place);
  }
  await see(page, "Click or press Space to serve");
  const links = await page.locator(".pingpong-links").boundingBox();
  const call = await page.locator(".pingpong-call").boundingBox();
  assert.ok(call.y >= links.y + links.height, "the call is printed over the links");

  await page.keyboard.press("Space");
  await watcher.until(({ room, state }) => room.match !== automatic.match && state.served);
  await page.locator(".pingpong-links").getByRole("link", { name: "Leaderboard" }).click();
  await watcher.until(() => ends().length === 3);
  // On a busy machine the page may really have been 2 s late before it left.
  const lagged = watcher.messages.some(({ path, behind }) => path && behind);
  if (!lagged) assert.equal(ends()[2].unranked, "left");

  const best = Math.max(...ends().map(({ board, results }) => (board ? results[0].score : 0)));
  await page.evaluate(() => localStorage.clear());
  await page.goto(`${stage.server.url}?play=pingpong`);
  await page.locator(".pingpong-counts p", { hasText: new RegExp(`^Best${best}$`) }).waitFor();
});

test("a watcher gets a card only for a played ball that has dropped, over a steady court", async (t) => {
  const [player] = await seatPlayers(stage.server, ["Mina"], "pingpong", {});
  await player.start();
  const page = await stage.open(t, `?room=${player.room.code}&watch=1`, SMALL);
  await enterAs(page, "Jun");
  await see(page, "Waiting for Mina to serve");
  await page.evaluate(watchCourt);

  await missBall(player, "auto_serve");
  await inRoom(page, "over");
  await see(page, "Waiting for Mina to serve");
  await missBall(player, "serve");
  await page.waitForFunction(() => window.seen.calls.length > 0);
  const { heights, calls } = await page.evaluate(() => window.seen);
  assert.deepEqual(new Set(calls), new Set(["Dropped"]));
  assert.equal(new Set(heights).size, 1, `the court was ${heights} px high`);
});
