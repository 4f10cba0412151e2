import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { FOLLOWS_SNAKE } from "../snake/fold.js";
import { openTerminal } from "../snake/terminal.js";
import { assertAccessible, launchBrowser, openPage, screenshot } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { startProxy } from "../support/proxy.js";
import { startServer } from "../support/server.js";

// A 2D canvas is far quicker on the CPU than on an emulated GPU.
const FLAGS = ["--disable-gpu"];

let server;
let browser;
before(async () => {
  [server, browser] = await Promise.all([startServer(null), launchBrowser(null, FLAGS)]);
});
after(async () => {
  await browser.close();
  await server.stop();
});

/** A room whose host, a script, has seat 0, and a page in seat 1. */
async function hostPage(t, options, { url = server.url, ...pageOptions } = {}) {
  const host = await connectPlayer(server, "Mina", FOLLOWS_SNAKE);
  const code = await host.create("snake", options);
  const page = await openPage(t, browser, null, pageOptions);
  await page.request.post(`${url}api/guest`, { data: { name: "Jun" } });
  await page.goto(`${url}?room=${code}`);
  await host.until(() => host.room.players.length === 2);
  return { host, page, code };
}

async function start(host, page) {
  await host.start();
  await page.waitForSelector(`.room[data-match="${host.room.match}"] .snake-board[data-head]`);
}

const heads = (host, seat, dir) => host.until(() => host.state.snakes[seat].dir === dir);

test("a terminal player and a browser player share an arena", async (t) => {
  const { host, page, code } = await hostPage(t, { width: 24, height: 24, tick_ms: 400 });
  const link = `${server.url}?room=${code}`;
  const terminal = openTerminal(t, [link, "--name", "<b>Tty</b>"], { columns: 100, rows: 30 });
  await terminal.shows(/> <b>Tty/);
  await start(host, page);
  await page.locator(".snake-scores").getByText("<b>Tty</b>").waitFor();
  await terminal.shows(/Arrows: steer/);

  await host.ok({ type: "steer", dir: "left" });
  terminal.press("Right");
  await page.keyboard.press("a");
  await heads(host, 2, "right");
  await heads(host, 1, "left");
  const { results } = await host.waitFor("over");
  const winner = results.find(({ won }) => won);
  assert.equal(winner.seat, 1);
  await terminal.shows(new RegExp(`Game Over: ${winner.player.name} wins`));
  await page.locator(".end-card").waitFor();
  assert.equal(await page.locator(".snake-score.out").count(), 2);
  await terminal.quit();
});

/** In the page: presses a key every third cell, and gives what was on screen each time. */
function driveInASquare(keys) {
  const board = document.querySelector(".snake-board");
  const head = () => board.dataset.head.split(",").map(Number);
  const presses = [];
  const start = head();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const [x, y] = head();
      const [fromX, fromY] = presses.at(-1)?.cell ?? start;
      if (Math.abs(x - fromX) + Math.abs(y - fromY) >= 3) {
        const code = keys[presses.length];
        board.dispatchEvent(new KeyboardEvent("keydown", { code, bubbles: true }));
        presses.push({ cell: [x, y], heardTick: Number(board.dataset.tick) });
      }
      if (presses.length < keys.length && !board.closest('[data-phase="over"]')) return;
      observer.disconnect();
      resolve(presses);
    });
    observer.observe(document.body, { attributes: true, subtree: true });
  });
}

/** The cells on which the server turned a seat's snake, and the tick that brought it to each. */
async function watchCorners(host, seat, count) {
  const corners = [];
  let last = host.state;
  const note = () => {
    const [before, now] = [last.snakes[seat], host.state.snakes[seat]];
    if (now.dir !== before.dir) corners.push({ cell: before.body[0], tick: last.tick });
    last = host.state;
  };
  host.on("message", note);
  await host.until(() => host.over || corners.length >= count);
  host.off("message", note);
  return corners;
}

test("at 100 ms of round trip, each turn lands on the cell that was on screen", async (t) => {
  const port = await startProxy(t, server, { oneWayMs: 50 });
  const small = { url: `http://127.0.0.1:${port}/`, viewport: { width: 480, height: 480 } };
  const { host, page } = await hostPage(t, { width: 40, height: 40 }, small);
  const keys = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];
  const cells = (list) => list.map(({ cell }) => cell).join(" ");
  // A busy machine adds delay of its own, so there are a few tries. With no running ahead, all miss.
  let [presses, corners] = [[], []];
  for (let tries = 0; tries < 4; tries++) {
    await start(host, page);
    [presses, corners] = await Promise.all([
      page.evaluate(driveInASquare, keys),
      watchCorners(host, 1, keys.length),
    ]);
    if (corners.length === keys.length && cells(corners) === cells(presses)) break;
  }
  assert.equal(cells(corners), cells(presses));
  assert.equal(corners.length, keys.length);
  for (const [i, { tick }] of corners.entries()) assert.ok(presses[i].heardTick < tick);
});

test("on a phone in Korean, swipes and the pad steer, and axe finds no fault", async (t) => {
  const { host, page } = await hostPage(t, { tick_ms: 1000 }, { phone: true, language: "ko" });
  for (const level of ["easy", "hard"]) await host.ok({ type: "add_bot", level });
  await start(host, page);
  const touch = await page.context().newCDPSession(page);
  const { x, y } = await page.locator(".snake-board").boundingBox();
  const at = (dx) => [{ x: x + dx, y: y + 200 }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(200) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(140) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await screenshot(page, "snake-arena-phone-ko");
  await heads(host, 1, "left");
  for (const key of await page.locator(".snake-pad button").all()) {
    const { width, height } = await key.boundingBox();
    assert.ok(width >= 44 && height >= 44);
  }
  await page.getByRole("button", { name: "아래", exact: true }).tap();
  await heads(host, 1, "down");
  await assertAccessible(page);
});

test("a host who is out need not watch the bots finish", async (t) => {
  const { host: friend, page } = await hostPage(t, { width: 24, height: 12, tick_ms: 200 });
  // Of two bots, one now and then dies a tick after the host, which ends the match.
  for (const level of ["hard", "hard", "hard"]) await friend.ok({ type: "add_bot", level });
  await start(friend, page);
  await friend.ok({ type: "leave" });
  await page.getByRole("button", { name: "Start again" }).click();
  await page.waitForSelector(`.room:not([data-match="${friend.room.match}"]) .snake.steering`);
  await screenshot(page, "snake-arena-start");
});

/** In the page: plays a stored match in the view, as the replay player does, pressing keys all along. */
async function playReplay(match) {
  const { loadGame } = await import("./src/games/registry.js");
  const replay = await (await fetch(`api/matches/${match}/replay`)).json();
  const stage = document.querySelector(".stage");
  const log = { sent: 0, pictures: [] };
  let now = 0;
  const view = (await loadGame("snake")).mount(stage, {
    replay: true,
    now: () => now,
    send: async () => log.sent++,
  });
  const canvas = stage.lastElementChild.querySelector("canvas");
  view.snapshot({ room: { match, players: [] }, seat: 0, state: replay.state });
  for (const frame of replay.frames) {
    now = frame.at;
    view.diff(frame);
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyA" }));
    for (const part of frame.tick === 5 ? [25, 25, 75] : []) {
      now = frame.at + part;
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      log.pictures.push(canvas.toDataURL());
    }
  }
  await new Promise(requestAnimationFrame);
  return { ...log, tick: canvas.parentElement.dataset.tick };
}

test("an untouched solo game sets no record, and its replay follows its own clock and takes no keys", async (t) => {
  const page = await openPage(t, browser, `${server.url}?play=snake`, { phone: true });
  await page.waitForSelector(".snake-board");
  await screenshot(page, "snake-solo-start");
  await page.locator(".end-card").getByText("Game Over").waitFor();
  await page.locator(".end-card").getByText("You hit the wall.").waitFor();
  await page.locator(".end-card").getByText("Unranked: the snake was never steered.").waitFor();
  assert.doesNotMatch(await page.locator(".end-card").innerText(), /personal best|#1/);
  await assertAccessible(page);
  await screenshot(page, "snake-solo-over");
  await page.setViewportSize({ width: 667, height: 375 });
  await page.waitForFunction(() => {
    const body = document.querySelector(".end-body");
    const isWhole = body.scrollHeight <= body.clientHeight;
    return isWhole && body.getBoundingClientRect().bottom <= innerHeight;
  });

  const match = await page.locator(".room").getAttribute("data-match");
  const { sent, tick, pictures } = await page.evaluate(playReplay, match);
  assert.deepEqual({ sent, tick }, { sent: 0, tick: "13" });
  assert.ok(pictures[0] === pictures[1] && pictures[1] !== pictures[2]);
});
