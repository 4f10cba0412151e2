// Minesweeper from 150 ms away. A stopped server shows what the page does with no answer at all.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openPage } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { startGame } from "../support/minesweeper.js";
import { startProxy } from "../support/proxy.js";
import { until } from "../support/wait.js";
import {
  cellPoint,
  click,
  expectCell,
  expectStatus,
  linkTo,
  REST_OF_SMALL,
  SMALL,
  sharedSite,
} from "./minesweeper/board.js";
import { cuttableLine, inRoom, press, pressKey, see } from "./shell.js";

const MOVE_EVERY_MS = 200;
const STILL = { reducedMotion: "reduce" };
const site = sharedSite();

async function whileStopped(action) {
  process.kill(site.server.pid, "SIGSTOP");
  try {
    return await action();
  } finally {
    process.kill(site.server.pid, "SIGCONT");
  }
}

/** Keeps what the page's socket hears, and which of its requests have no answer yet. */
function overhear(page) {
  const heard = { ahead: new Set(), unanswered: new Set(), over: null };
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => {
      const { id } = JSON.parse(payload);
      if (id) heard.unanswered.add(id);
    });
    socket.on("framereceived", ({ payload }) => {
      const message = JSON.parse(payload);
      heard.unanswered.delete(message.id);
      if (message.type === "over") heard.over = message;
      if (message.type !== "ahead") return;
      for (const [x, y, run] of message.cells)
        for (let step = 0; step < run.length; step++) heard.ahead.add(`${x + step},${y}`);
    });
  });
  return heard;
}

/** The canvas's pixels in the middle of a cell, once the next frame is drawn. */
async function pictureOf(page, { x, y }) {
  const point = await cellPoint(page, x, y);
  return page.evaluate(({ x, y, size }) => {
    const canvas = document.querySelector(".mines canvas:last-of-type");
    const { left, top } = canvas.getBoundingClientRect();
    const side = Math.floor(size * 0.7);
    const corner = [x - left - side / 2, y - top - side / 2];
    return canvas
      .getContext("2d")
      .getImageData(...corner, side, side)
      .data.join();
  }, point);
}

/** An expert board, and the cells in the order that the server's own solver opens them. */
async function solvedExpertGame() {
  const player = await connectPlayer(site.server, "Solver");
  await startGame(player, { level: "expert", no_guess: true });
  const cells = [{ x: 16, y: 8 }];
  for (;;) {
    await player.ok({ type: "click", ...cells.at(-1) });
    if (player.state.status !== "playing") break;
    await player.ok({ type: "hint" });
    const { kind, x, y } = player.state.hint;
    assert.equal(kind, "safe");
    cells.push({ x, y });
  }
  const { summary } = player.over ?? (await player.waitFor("over"));
  await player.close();
  return { board: summary, cells };
}

test("an expert game is won by mouse at five moves a second, with cells drawn before their answers", async (t) => {
  const { board, cells } = await solvedExpertGame();
  const port = await startProxy(t, site.server, { oneWayMs: 75 });
  const page = await openPage(t, site.browser, null, STILL);
  const heard = overhear(page);
  await page.goto(`http://127.0.0.1:${port}/${linkTo(board)}`);
  await expectStatus(page, "ready");
  await click(page, cells[0].x, cells[0].y);
  await expectStatus(page, "playing");
  const origin = await cellPoint(page, 0, 0);
  const clickOn = ({ x, y }) =>
    page.mouse.click(origin.x + x * origin.size, origin.y + y * origin.size);
  const isAhead = ({ x, y }) => heard.ahead.has(`${x},${y}`);
  const allAnswered = () => until(() => heard.unanswered.size === 0);

  let foreseen = 0;
  const proofs = [];
  for (const [at, cell] of cells.slice(1).entries()) {
    const beat = sleep(MOVE_EVERY_MS);
    foreseen += isAhead(cell);
    if (isAhead(cell) && at >= 25 * proofs.length && at < cells.length - 2) {
      await allAnswered();
      const covered = await pictureOf(page, cell);
      const early = await whileStopped(async () => {
        await clickOn(cell);
        await until(() => heard.unanswered.size === 1);
        return pictureOf(page, cell);
      });
      await allAnswered();
      proofs.push([early !== covered, early === (await pictureOf(page, cell))]);
    } else await clickOn(cell);
    await beat;
  }
  await expectStatus(page, "won");
  const { results } = await until(() => heard.over);
  assert.deepEqual([results[0].won, results[0].clicks], [true, cells.length]);
  assert.ok(proofs.length >= 3);
  assert.deepEqual(proofs, Array(proofs.length).fill([true, true]));
  t.diagnostic(`${foreseen} of ${cells.length} clicks needed no answer`);
});

test("a guess waits, and no input is lost to a restart or a cut line", async (t) => {
  const page = await openPage(t, site.browser, null, STILL);
  const line = await cuttableLine(page);
  await page.goto(site.server.url + linkTo(SMALL));
  await expectStatus(page, "ready");
  await click(page, 3, 0);
  await expectStatus(page, "lost");
  await page.locator(".end-card").waitFor();

  await whileStopped(async () => {
    await page.keyboard.press("F2");
    await click(page, 3, 0);
    await page.keyboard.press("F2");
    await expectStatus(page, "ready");
    await click(page, 3, 2, "right");
    await click(page, 0, 0);
    await expectCell(page, 3, 2, "flag");
    await expectCell(page, 2, 1, "covered");
  });
  await expectCell(page, 2, 1, "2");
  await expectCell(page, 3, 2, "flag");

  await line.cut();
  await click(page, 3, 0, "right");
  await expectCell(page, 3, 0, "flag");
  await line.mend();
  await inRoom(page);
  await click(page, 2, 1);
  await expectCell(page, 3, 1, "2");
  await page.reload();
  await expectCell(page, 3, 0, "flag");
  for (const [x, y] of REST_OF_SMALL.slice(1)) await click(page, x, y);
  await expectStatus(page, "won");

  await page.locator(".end-card").waitFor();
  await whileStopped(async () => {
    await press(page, "Play again");
    await click(page, 0, 0);
  });
  await expectStatus(page, "playing");

  // On the old board, this cell is a mine.
  await whileStopped(async () => {
    await page.getByLabel("Level").selectOption("intermediate");
    await click(page, 3, 2);
    await click(page, 15, 15, "right");
  });
  await expectStatus(page, "playing");
  await page.reload();
  await expectStatus(page, "playing");
  assert.equal(await page.getByRole("grid").getAttribute("aria-colcount"), "16");

  const { match } = await inRoom(page);
  await line.cut();
  await page.keyboard.press("F2");
  await expectStatus(page, "ready");
  await click(page, 8, 8);
  await line.mend();
  await page.locator(`.room:not([data-match="${match}"]) .mines[data-status=playing]`).waitFor();
  await expectCell(page, 8, 8, "empty");
});

test("a look at Invite leaves the boards solo, and the daily asks before it is given up", async (t) => {
  const page = await site.open(t, "?play=minesweeper", STILL);
  const { match } = await inRoom(page);
  await pressKey(page, "invite");
  await page.getByLabel("Invite link").waitFor();
  await press(page, "Close");
  await page.keyboard.press("F2");
  await page.locator(`.room:not([data-match="${match}"]) .mines[data-mode=solo]`).waitFor();

  await page.goto(`${site.server.url}?play=minesweeper&daily=1`);
  const daily = await inRoom(page);
  const decline = async () => {
    await see(page, "your only attempt");
    await press(page, "Cancel");
    await page.getByText("your only attempt").waitFor({ state: "detached" });
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  };
  await pressKey(page, "options");
  await page.getByRole("dialog").getByRole("radio", { name: "Snake" }).check();
  await press(page, "Apply");
  await decline();
  await pressKey(page, "menu");
  await press(page, "Leave the room");
  await decline();
  await page.reload();
  assert.deepEqual(await inRoom(page), daily);
});
