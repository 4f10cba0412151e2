import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { steadyHand } from "../pingpong/script.js";
import { assertAccessible, launchBrowser, openPage, screenshot } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { get } from "../support/http.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";

let server;
let browser;
before(async () => {
  [server, browser] = await Promise.all([startServer(null), launchBrowser(null)]);
});
after(async () => {
  await browser.close();
  await server.stop();
});

const showsHits = (page, hits) =>
  page.locator(".pingpong-hits").getByText(String(hits), { exact: true }).waitFor();

/** A page that is ready to serve, and a socket that watches its room. */
async function openCourt(t, { file = "", ...options } = {}) {
  const page = await openPage(t, browser, `${server.url}${file}?play=pingpong`, options);
  await page.locator(".pingpong-call strong:not(:empty)").waitFor();
  const watcher = await connectPlayer(server, "Jun");
  await watcher.join(await page.locator(".room").getAttribute("data-code"), { spectate: true });
  return { page, watcher };
}

/**
 * In the page: a hand that moves the pointer before each step, however slow the frames are. The
 * page's clock follows the real one in steps of 10 ms, so that the hand is never late.
 */
async function playByPointer(hits) {
  const { OwnFlight } = await import("./src/games/pingpong/flight.js");
  const { DISTANCE, framing, PITCH } = await import("./src/games/pingpong/camera.js");
  const court = document.querySelector(".pingpong-court");
  const point = ({ x, y }) => {
    const { left, top, width, height } = court.getBoundingClientRect();
    const { halfHeight, centreY } = framing(width / height);
    const scale = height / 2 / halfHeight / (1 - ((y - centreY) * Math.sin(PITCH)) / DISTANCE);
    const clientX = left + width / 2 + x * scale;
    const clientY = top + height / 2 - (y - centreY) * Math.cos(PITCH) * scale;
    court.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true }));
  };
  let rally;
  const { advance } = OwnFlight.prototype;
  OwnFlight.prototype.advance = function (...args) {
    rally = this.rally;
    advance.apply(this, args);
  };
  const realNow = performance.now.bind(performance);
  let now = realNow();
  // Never behind the real clock at the serve, which would put the page ahead of the server.
  performance.now = () => (rally ? now : Math.max(now, realNow()));
  const timer = setInterval(() => {
    if (!rally) now = realNow();
    while (rally && !rally.end && now + 10 <= realNow()) {
      now += 10;
      point(rally.hits < hits ? window.steadyHand(rally) : { x: 6, y: -4.5 });
    }
    if (!rally?.end) return;
    clearInterval(timer);
    performance.now = realNow;
  }, 5);
}

test("a scripted paddle scores 20, the server agrees, and a new ball comes", async (t) => {
  // The hand reaches into a module, which only the plain source allows.
  const viewport = { width: 640, height: 480 };
  const { page, watcher } = await openCourt(t, { file: "source.html", viewport });
  await assertAccessible(page);
  await page.evaluate(`window.steadyHand = ${steadyHand}`);
  await page.evaluate(playByPointer, 20);
  await page.locator(".pingpong-court").click();
  const over = await watcher.waitFor("over", () => true, 90_000);
  const { score } = over.results[0];
  assert.ok(score >= 20, `only ${score} hits`);
  // On a busy machine one software frame can take 2 s, which costs the rank but not the count.
  assert.ok(over.board === "pingpong" || over.unranked === "behind", over.unranked);

  const replay = page.getByRole("link", { name: `Replay: ${score}` });
  await replay.waitFor();
  assert.equal(await page.locator(".end-card").isVisible(), false);
  await watcher.until(() => watcher.room.match !== over.match && watcher.state.served);

  await replay.click();
  await page.locator('.pingpong-court[role="img"]').waitFor();
  await page.locator(".replay-transport").waitFor();
  await page.keyboard.press("End");
  await showsHits(page, score);
  await page.keyboard.press("Home");
  await showsHits(page, 0);
  for (const key of ["+", "+", "+", "k"]) await page.keyboard.press(key);
  await showsHits(page, score);
  await screenshot(page, "pingpong-replay");
});

test("after kill -9 the page picks up the ball from the server's state", async (t) => {
  const { page, watcher } = await openCourt(t, { viewport: { width: 640, height: 480 } });
  await page.locator(".pingpong-court").click();
  await watcher.until(() => watcher.state.steps > 0);
  await server.restart();
  const { match } = watcher.room;
  const ended = async () =>
    (await get(server, `/api/matches/${match}`)).text.match(/"cause":"(\w+)"/);
  assert.notEqual((await until(ended))[1], "stalled");
  await page.locator(".pingpong-call").getByText("Unranked: the game was interrupted").waitFor();
});

test("in Korean on a phone, a finger serves and keys move the paddle", async (t) => {
  const { page, watcher } = await openCourt(t, { phone: true, language: "ko" });
  await page.getByText("화면을 눌러 서브").waitFor();
  await assertAccessible(page);
  await screenshot(page, "pingpong-phone");
  await page.touchscreen.tap(240, 520);
  await watcher.until(() => watcher.state.paddle.x > 1);
  await page.keyboard.down("ArrowLeft");
  await watcher.until(() => watcher.state.paddle.x < -1);
});

test("without WebGL the page says so, and Invite still gives a link for watching", async (t) => {
  const page = await openPage(t, browser);
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  await page.goto(`${server.url}?play=pingpong`);
  await page.getByText("Ping-pong needs WebGL").waitFor();
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByText("friends watch and chat").waitFor();
});

test("friends take turns, and a player who is not the host keeps a seat that nobody wants", async (t) => {
  const host = await connectPlayer(server, "Mina");
  const code = await host.create("pingpong");
  const page = await openPage(t, browser, null, { viewport: { width: 640, height: 480 } });
  await page.request.post(`${server.url}api/guest`, { data: { name: "Jun" } });
  await page.goto(`${server.url}?room=${code}`);
  await host.until(() => host.room.players.length === 2);
  const seatOf = (name) => host.room.players.find((player) => player.name === name).seat;
  do await host.start();
  while (seatOf("Jun") !== 0);
  const dropBall = async () => {
    await page.getByText("Click or press Space to serve").waitFor();
    const over = host.next("over");
    await page.locator(".pingpong-court").click();
    await page.mouse.move(10, 470);
    await page.keyboard.down("ArrowLeft");
    await over;
    await page.keyboard.up("ArrowLeft");
    return host.room.match;
  };
  const first = await dropBall();
  await page.getByText("Next up: Mina").waitFor();
  await page.locator(".pingpong-court").click();
  await host.sync();
  assert.deepEqual([host.room.match, host.room.phase], [first, "over"]);
  await host.ok({ type: "ready" });
  await page.getByText("Waiting for Mina to serve").waitFor();

  await host.ok({ type: "stand" });
  await host.start();
  const second = await dropBall();
  await host.until(() => host.room.match !== second && host.state.served);
  assert.equal(seatOf("Jun"), 0);
});
