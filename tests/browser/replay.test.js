import assert from "node:assert/strict";
import { test } from "node:test";
import { copyRecord } from "../store/past.js";
import { admin, ask, winGame } from "../support/api.js";
import { assertAccessible, screenshot } from "../support/browser.js";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { signup } from "../support/http.js";
import { cellsShowing, clearByDeduction, startGame } from "../support/minesweeper.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";
import { openAs, playAuction, playDuel, playSnake, shownBoard } from "./account/people.js";
import { click } from "./minesweeper/board.js";
import { press, see, sharedStage } from "./shell.js";

const stage = sharedStage();

const inState = (page, state) => page.locator(`.replay-transport[data-state=${state}]`).waitFor();
const numbersOf = (board) => board.map((row) => row.replace(/\D/g, "."));

async function openReplay(t, match, more = "") {
  const page = await stage.open(t, `?page=replay&match=${match}${more}`);
  await inState(page, "paused");
  return page;
}

/** What `look` sees must be `expected` at the end, both played to and jumped to, and not before. */
async function assertEndsAt(page, look, expected) {
  const start = await look(page);
  assert.notDeepEqual(start, expected);
  for (const key of ["+", "+", "+", "k"]) await page.keyboard.press(key);
  await inState(page, "ended");
  assert.deepEqual(await look(page), expected);
  await page.keyboard.press("Home");
  assert.deepEqual(await look(page), start);
  await page.keyboard.press("End");
  assert.deepEqual(await look(page), expected);
}

test("Minesweeper: steps, scrubbing and the review, and a click does nothing", async (t) => {
  const player = await connectPlayer(stage.server, "Sweeper");
  let opening;
  const { match } = await winGame(player, {}, () => {
    opening = numbersOf(player.state.board);
  });
  const page = await openReplay(t, match);
  await assertEndsAt(page, shownBoard, numbersOf(player.state.board));
  await see(page, "3BV/s");

  await page.getByLabel("Position").click({ position: { x: 20, y: 16 } });
  await inState(page, "paused");
  await page.keyboard.press("Home");
  await click(page, 4, 4);
  assert.equal(cellsShowing(await shownBoard(page), ".").length, 64);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await shownBoard(page), opening);
  await press(page, "Review");
  await see(page, "Move 2 of");
});

test("Minesweeper: a duel, and a race from the winner's seat", async (t) => {
  const racers = await seatPlayers(stage.server, ["Slow", "Fast"], "minesweeper", { mode: "race" });
  await racers[0].start();
  const duel = await playDuel(stage.server, ["Left", "Right"], { width: 8, height: 8, mines: 11 });
  await assertEndsAt(await openReplay(t, duel.over.match), shownBoard, numbersOf(duel.state.board));

  const [slow, fast] = racers;
  await fast.until(() => fast.state?.status === "playing");
  await clearByDeduction(fast);
  if (!fast.over) await clearByDeduction(slow);
  const { match } = await fast.until(() => fast.over);
  const page = await openReplay(t, match, "&seat=1");
  await assertEndsAt(page, shownBoard, numbersOf(fast.state.board));
});

test("Minus Auction: the last position, another seat's view, and an admin's strike", async (t) => {
  const people = await Promise.all(["Ara", "Bo", "Cy"].map((name) => signup(stage.server, name)));
  await admin(stage.server, "promote", "Ara");
  const { over } = await playAuction(stage.server, people);
  const page = await openAs(t, stage, people[0], `?page=replay&match=${over.match}`);
  await inState(page, "paused");
  const scores = async () =>
    (await page.locator(".auction-total").allTextContents()).map((text) =>
      Number(text.replace("−", "-").match(/-?\d+/)),
    );
  await assertEndsAt(
    page,
    scores,
    over.results.map(({ score }) => score),
  );

  await page.getByLabel("Seen by").selectOption({ label: "Bo" });
  await page.locator(".auction-seat.own", { hasText: "Bo" }).waitFor();
  await inState(page, "ended");
  assert.match(page.url(), /&seat=1$/);

  await page.locator(".replay-results li", { hasText: "Cy" }).getByText("Strike").click();
  await page.locator("dialog .danger").click();
  await see(page, "Struck");
  assert.match(await page.locator("li", { hasText: "Struck" }).innerText(), /Cy/);
});

test("Snake: the last position", async (t) => {
  const { over, state } = await playSnake(stage.server, "Slither");
  const page = await openReplay(t, over.match);
  // The first row of the board in which something green is drawn.
  const headRow = () =>
    page.$eval(
      ".snake-board canvas",
      async (canvas, rows) => {
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        const green = data.findIndex(
          (value, i) =>
            i % 4 === 1 && value > data[i - 1] + 40 && value > data[i + 1] + 10 && data[i + 2] > 80,
        );
        return Math.floor((green / data.length) * rows);
      },
      state.height,
    );
  await assertEndsAt(page, headRow, 0);
});

test("today's daily is sealed, and says until when", async (t) => {
  const player = await connectPlayer(stage.server, "Early");
  await startGame(player, { daily: true });
  while (!player.over) {
    await player.ok({ type: "click", ...cellsShowing(player.state.board, ".")[0] });
  }
  const page = await stage.open(t, `?page=replay&match=${player.over.match}`);
  await see(page, "Its replay opens on");
  assert.equal(await page.locator(".mines").count(), 0);
});

test("a record whose replay is no longer kept says so, on the profile and on its own page", async (t) => {
  const server = await startServer(t);
  const { match } = await winGame(await connectPlayer(server, await signup(server, "Elder")));
  await server.stop();
  copyRecord(server, match, 5, 40);
  await server.start();
  await until(async () => !(await ask(server, "GET matches/old5")).replay_kept);
  for (const [options, mark, sentence] of [
    [{ language: "en" }, "Replay no longer kept", "This replay is no longer kept"],
    [{ language: "ko", phone: true }, "리플레이 보관 기간 지남", "리플레이 보관 기간이 지났어요"],
  ]) {
    const page = await stage.open(t, "?page=profile&name=Elder", { server, ...options });
    const rings = page.locator(".profile-plot circle.gone", { hasText: mark });
    await rings.first().click();
    await page.getByRole("img", { name: mark }).first().waitFor();
    assert.equal(await rings.count(), 5);
    assert.equal(await page.getByRole("img", { name: mark }).count(), 5);
    assert.equal(await page.locator('a[href*="match=old"]').count(), 0);
    await assertAccessible(page);
    await page.getByRole("img", { name: mark }).last().scrollIntoViewIfNeeded();
    await screenshot(page, `replay-gone-profile-${options.language}`);
    await page.goto(`${server.url}?page=replay&match=old1`);
    await see(page, sentence);
    await screenshot(page, `replay-gone-${options.language}`);
  }
});
