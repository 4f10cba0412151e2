import assert from "node:assert/strict";
import { test } from "node:test";
import { RECORD_BOARD, winGame } from "../support/api.js";
import { assertAccessible } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { signup } from "../support/http.js";
import { playRecorded } from "../support/minesweeper.js";
import { click, expectStatus, linkTo, REST_OF_SMALL, SMALL } from "./minesweeper/board.js";
import { see, sharedStage } from "./shell.js";

const FIRST = [0, 4];

const stage = sharedStage();

test("the sitting takes the rules' place, counts a restart, and outlasts a reload", async (t) => {
  const page = await stage.open(t, linkTo(SMALL));
  await expectStatus(page, "ready");
  await page.locator(".room-rules").waitFor();
  for (const [x, y] of [FIRST, ...REST_OF_SMALL]) await click(page, x, y);
  const figures = page.locator(".room-sitting dl");
  await figures.getByText("100%").waitFor();
  await page.keyboard.press("F2");
  await expectStatus(page, "ready");
  await click(page, ...FIRST);
  await expectStatus(page, "playing");
  await page.keyboard.press("F2");
  await figures.getByText("50%").waitFor();
  await page.reload();
  await figures.getByText("50%").waitFor();
  assert.equal(await page.locator(".room-rules").isVisible(), false);
  await assertAccessible(page);
});

test("a record's figures are on the leaderboard, the profile and the replay", async (t) => {
  const account = await signup(stage.server, "Chaser");
  const player = await connectPlayer(stage.server, account);
  for (const last of [2, 5]) {
    const layout = [2, 5, 7].map((x) => [x, 0]);
    const moves = [0, last].map((x) => ["click", x, 0]);
    await playRecorded(player, { width: 8, height: 1, layout, moves });
  }
  do await winGame(player);
  while (!player.over.board);
  const { bbbv, clicks } = player.over.results[0];
  const efficiency = `${Math.round((100 * bbbv) / clicks)}%`;

  const page = await stage.open(t, `?page=leaderboards&board=${RECORD_BOARD}`);
  await page.getByRole("cell", { name: "No flags", exact: true }).waitFor();
  await page.getByRole("link", { name: "Chaser", exact: true }).click();
  await see(page, "50% avoidable");
  const latest = page.locator(".profile-matches tbody tr").first();
  await latest.getByRole("cell", { name: efficiency, exact: true }).waitFor();
  await page.getByLabel("Measure").selectOption("Efficiency");
  await page.getByRole("img", { name: `to ${efficiency}.` }).waitFor();
  await latest.getByRole("link").click();
  await page.locator(".replay-results", { hasText: `Efficiency ${efficiency} No flags` }).waitFor();
});
