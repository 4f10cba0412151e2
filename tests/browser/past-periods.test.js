import assert from "node:assert/strict";
import { test } from "node:test";
import { RECORD_BOARD, winGame } from "../support/api.js";
import { assertAccessible, launchBrowser, openPage } from "../support/browser.js";
import { calendarAt } from "../support/calendar.js";
import { connectPlayer } from "../support/client.js";
import { startServer } from "../support/server.js";
import { press, see } from "./shell.js";

const WEEKS = 8;

test("the leaderboard steps through past weeks and months, by the server's zone", async (t) => {
  // Mondays in Seoul, which are still Sundays in UTC and for the browser.
  const monday = (week) =>
    new Date(Date.parse("2031-02-03T01:00:00+09:00") + week * 7 * 86_400_000);
  const calendar = calendarAt(t, monday(0).toISOString());
  const [server, browser] = await Promise.all([
    startServer(t, { "time-zone": "Asia/Seoul" }, calendar.options),
    launchBrowser(t),
  ]);
  for (let week = 0; week < WEEKS; week++) {
    const player = await connectPlayer(server, `Winner ${week}`);
    while (!(await winGame(player)).board);
    await player.close();
    calendar.moveTo(monday(week + 1).toISOString());
  }
  const address = `${server.url}?page=leaderboards&board=${RECORD_BOARD}`;
  const options = { timezoneId: "America/Los_Angeles", reducedMotion: "reduce" };
  const page = await openPage(t, browser, address, options);
  const row = (text) => page.locator("tbody tr", { hasText: text });
  const winners = page.locator(".ranks-winners li");

  await page.getByLabel("Week").check();
  await see(page, "This week · 7 days left");
  await see(page, "No results yet.");
  await press(page, "Earlier");
  assert.equal(await row("Winner 7").locator("time").innerText(), "Mar 24, 2031");
  assert.match(await page.locator(".ranks-when").innerText(), /Mar\s24\s–\s30,\s2031\s+Finished/);
  await see(page, "days begin at 00:00 Asia/Seoul");
  await page.keyboard.press("Enter");
  await row("Winner 6").waitFor();
  await page.reload();
  await row("Winner 6").waitFor();
  const href = await page.getByRole("link", { name: "CSV" }).getAttribute("href");
  assert.match(await (await page.request.get(server.url + href)).text(), /\n1,Winner 6,/);
  await press(page, "Later");
  await press(page, "Later");
  await see(page, "This week");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Earlier");

  await press(page, "Show more");
  await winners.nth(WEEKS - 1).waitFor();
  await assertAccessible(page);
  assert.match(await winners.last().innerText(), /Feb\s3\s–\s9,\s2031\s+Winner 0/);
  await winners.last().getByRole("link", { name: "Feb 3" }).click();
  await row("Winner 0").waitFor();
  await press(page, "Earlier");
  await see(page, "Nobody is on this list.");
  await page.getByLabel("Month").check();
  await row("Winner 3").waitFor();
  assert.equal(await row("Winner").count(), 4);

  await page.goto(`${server.url}?page=leaderboards&board=minesweeper-daily`);
  await see(page, /Next daily in 2[23] h/);
  assert.equal(await page.getByLabel("Date").inputValue(), "2031-03-31");

  const korean = await openPage(t, browser, `${address}&period=week&date=2031-03-05`, {
    language: "ko",
    phone: true,
  });
  await see(korean, "2031년 3월 3일 ~ 3월 9일");
  assert.equal((await korean.locator(".ranks-when b").textContent()).split(" ").length, 3);
  await see(korean, "역대 우승자");
  assert.equal(await korean.$eval(".screen", (all) => all.clientWidth - all.scrollWidth), 0);
});
