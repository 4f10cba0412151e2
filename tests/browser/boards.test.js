// What the leaderboard and admin pages say, keep and hand out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crowdBoard } from "../store/crowd.js";
import { admin, ask, RECORD_BOARD, winGame } from "../support/api.js";
import { assertAccessible } from "../support/browser.js";
import { connectPlayer, seatPlayers } from "../support/client.js";
import { signup } from "../support/http.js";
import { until } from "../support/wait.js";
import { openAs } from "./account/people.js";
import { person, press, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const BOARD = `?page=leaderboards&board=${RECORD_BOARD}`;

/** The admin 민아, who leads a board of 121. */
let leader;
async function openAsLeader(t, query, options) {
  const { server } = stage;
  leader ??= await (async () => {
    const account = await signup(server, "민아");
    const { match } = await winGame(await connectPlayer(server, account));
    crowdBoard(server, match, 120, ["=1+1", "金、俊"]);
    await admin(server, "promote", "민아");
    return account;
  })();
  return openAs(t, stage, leader, query, options);
}

const settled = (page) => page.locator(".ranks-rows:not([aria-busy]) > *").first().waitFor();

/** Follows `link` and comes back: the address, the focus and the link's place are as they were. */
async function assertKeepsPlace(page, link, ready) {
  await link.scrollIntoViewIfNeeded();
  const place = async () => [page.url(), Math.round((await link.boundingBox()).y)];
  const before = await place();
  assert.ok(await page.$eval(".screen", ({ scrollTop }) => scrollTop > 500));
  await link.click();
  await page.locator(ready).waitFor();
  await page.goBack();
  await link.and(page.locator(":focus")).waitFor();
  assert.deepEqual(await place(), before);
}

test("a board keeps its place, downloads whole, and names the friends it lacks", async (t) => {
  const page = await openAsLeader(t, BOARD);
  await press(page, "Next");
  await settled(page);
  const replay = page.locator("tbody a[href*='page=replay']").nth(40);
  await assertKeepsPlace(page, replay, ".replay-transport[data-state]");
  assert.match(page.url(), /cursor=/);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download the whole board" }).click(),
  ]);
  const lines = readFileSync(await download.path(), "utf8").split("\r\n");
  assert.equal(lines.length, 123);
  assert.match(lines[0], /^\uFEFFrank,name,/);
  assert.match(lines[1], /^1,민아,/);
  assert.ok(lines.some((line) => line.includes(",'=1+1,")));

  await signup(stage.server, "Joon");
  await page.getByLabel("Friends", { exact: true }).check();
  await page.getByLabel("Friends' names").fill("Runer 5, joon, 金、俊, Runner 6、<b>Ari");
  await page.keyboard.press("Enter");
  await see(page, "No player has");
  assert.deepEqual(await page.locator(".ranks-missing").allTextContents(), [
    "No player has these names: Runer 5, <b>Ari",
    "No result here yet: joon",
  ]);
  assert.equal(await page.locator("tbody tr").count(), 3);
  // Nobody typed the viewer's own name, so it is not missed.
  await page.getByLabel("Expert").check();
  await see(page, "None of them has a result here.");
  assert.equal(
    await page.locator(".ranks-missing.dim").textContent(),
    "No result here yet: joon, 金、俊, Runner 6",
  );
});

test("every level is in sight and whole on the narrowest phone", async (t) => {
  const page = await openAsLeader(t, BOARD, { phone: true, viewport: { width: 320, height: 568 } });
  await settled(page);
  const whole = await page.$$eval(
    ".ranks-levels label",
    (chips) =>
      chips.filter((chip) => {
        const { left, right, bottom } = chip.getBoundingClientRect();
        return left > 0 && right < 320 && bottom < 568 && chip.scrollWidth <= chip.clientWidth;
      }).length,
  );
  assert.equal(whole, 9);
  for (const [chip, board] of [
    ["Intermediate", "intermediate-noguess"],
    ["No guessing", "intermediate"],
    ["Daily", "daily"],
  ]) {
    await page.getByLabel(chip).click();
    await page.waitForURL(`**board=minesweeper-${board}`);
    await page.getByLabel(chip).and(page.locator(":focus")).waitFor();
  }
  assert.ok(await page.getByLabel("No guessing").isDisabled());

  await page.getByLabel("Friends", { exact: true }).check();
  await page.getByLabel("Friends' names").fill("Mnia");
  await page.keyboard.press("Enter");
  await until(async () => (await page.locator(".ranks-missing").boundingBox()).y < 540);
});

test("an admin is asked before a ban, can lift it, and no link leads to the banned", async (t) => {
  const { server } = stage;
  const pest = await connectPlayer(server, await signup(server, "Runner <i>"));
  const page = await openAsLeader(t, "?page=admin");
  const { match } = await winGame(pest);
  await see(page, "Nobody is banned.");
  const search = page.getByRole("searchbox");
  await search.fill("runner");
  await page.keyboard.press("Enter");
  await see(page, "There are more.");
  const found = page.locator("[role=search] + div");
  await assertKeepsPlace(page, found.getByRole("link").nth(40), ".profile h1");
  assert.equal(await search.inputValue(), "runner");

  await search.fill(`${server.url}?page=profile&name=Runner+%3Ci%3E`);
  await page.keyboard.press("Enter");
  await until(async () => (await found.locator("li").count()) === 1);
  await press(page, "Ban");
  await see(page, "Runner <i> is sent out at once");
  await press(page, "Cancel");
  await pest.sync();
  await press(page, "Ban");
  await page.locator("dialog .danger").click();
  assert.equal((await pest.waitForClose()).reason, "banned");
  await found.getByText("Unban").waitFor();
  assert.equal(await found.getByRole("link").count(), 0);
  await assertAccessible(page);

  await page.goto(`${server.url}?page=replay&match=${match}`);
  await page.locator(".replay-name", { hasText: "Runner <i>" }).waitFor();
  assert.equal(await page.locator(".replay-name a").count(), 0);

  await page.goto(`${server.url}?page=admin`);
  await press(page, "Unban");
  await see(page, "Nobody is banned.");
  await ask(server, "GET me", { who: pest });
});

test("a room offers the profile of someone who is away, unless they were banned", async (t) => {
  const { server } = stage;
  const accounts = await Promise.all(["Gone", "Barred"].map((name) => signup(server, name)));
  const [host, gone] = await seatPlayers(server, ["Host", ...accounts], "auction", {});
  await host.start();
  const page = await openAsLeader(t, `?room=${host.room.code}&watch=1`);
  await gone.drop();
  await ask(server, `POST admin/players/${accounts[1].player.id}/ban`, { who: leader });
  const profile = page.locator("dialog a[href*='page=profile']");
  for (const [name, state] of [
    ["Gone", "visible"],
    ["Barred", "detached"],
  ]) {
    await person(page, name).filter({ hasText: "away" }).click();
    await page.getByRole("dialog", { name }).waitFor();
    await profile.waitFor({ state });
    await page.keyboard.press("Escape");
  }
});
