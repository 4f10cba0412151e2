// The shell with whatever games a server has: many, odd, edited, removed, or not to be had.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { assertAccessible, launchBrowser, openPage } from "../support/browser.js";
import { manyGames, viewSaying, writeGame } from "../support/many-games.js";
import { startServer, temporaryFolder } from "../support/server.js";
import { inRoom, press, see } from "./shell.js";

let server;
let browser;
before(async () => {
  [server, browser] = await Promise.all([
    startServer(null, { games: manyGames(null, 18) }),
    launchBrowser(null, ["--disable-3d-apis"]),
  ]);
});
after(async () => {
  await browser.close();
  await server.stop();
});

const open = (t, query, options) =>
  openPage(t, browser, query === null ? null : server.url + query, {
    reducedMotion: "reduce",
    ...options,
  });

/** In the page: the text of whatever sticks out at a side. */
const outside = (elements) =>
  elements
    .filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return left < 0 || right > innerWidth;
    })
    .map((element) => element.textContent);

test("thirty games fit the narrowest phone, and their words stay text", async (t) => {
  const page = await open(t, "", { viewport: { width: 320, height: 568 } });
  await page.getByRole("button", { name: "+19 more" }).press("Enter");
  assert.equal(await page.locator(".game-card").count(), 30);
  assert.equal(await page.locator(".game-card:nth-child(12) :focus").count(), 1);
  assert.deepEqual(await page.locator(".picker > *, .game-card *").evaluateAll(outside), []);
  const odd = page.locator(".game-card:has(#card-logo)");
  assert.deepEqual(await odd.locator("h2, p").allTextContents(), [
    "<b>{site}</b> & co",
    "<img src=x> {n}",
  ]);
  await assertAccessible(page);

  await page.getByRole("link", { name: "Find a room" }).click();
  await page.locator("select[name=filter]").selectOption("long");
  await press(page, "New Room");
  assert.equal(await page.locator("dialog select[name=game]").inputValue(), "long");
  assert.deepEqual(await page.locator("select, dialog").evaluateAll(outside), []);
});

test("without the list, the home screen offers another try, and a ranking still shows", async (t) => {
  const page = await open(t, null);
  await page.route("**/api/games", (route) => route.abort());
  await page.goto(`${server.url}?page=leaderboards&board=minesweeper-expert`);
  await see(page, "No results yet.");
  await page.goto(server.url);
  await see(page, "No connection to the server.");
  await page.unroute("**/api/games");
  await press(page, "Try again");
  await page.getByRole("link", { name: "Omok", exact: true }).click();
  assert.equal((await inRoom(page, "waiting")).game, "omok");
});

test("a match keeps its view through an edit, and its pages outlast the game", async (t) => {
  const folder = temporaryFolder(t);
  const edit = (label) =>
    writeGame(folder, "lamp", {
      card: `title = "Lamp", records = "highest", pitch = "${label}",`,
      seats: 1,
      files: { "view.js": viewSaying(label) },
    });
  edit("First");
  const own = await startServer(t, { games: folder });
  const page = await openPage(t, browser, `${own.url}?play=lamp`, { reducedMotion: "reduce" });
  const { code, match } = await inRoom(page);

  edit("Second");
  await own.restart();
  await page.reload();
  await press(page, "First");
  await inRoom(page, "over");
  await page.locator('.end-card [data-key="again"]').dispatchEvent("click");
  await page.locator(".stage-view button", { hasText: "Second" }).waitFor();

  rmSync(join(folder, "lamp"), { recursive: true });
  await own.restart();
  await page.goto(`${own.url}?room=${code}`);
  await page.getByRole("heading", { name: "Lamp" }).waitFor();
  await page.locator(".stage-view button", { hasText: "Second" }).waitFor();
  await page.goto(`${own.url}?page=profile`);
  await page.locator(".profile-places tr", { hasText: /Lamp · Solo.*7/ }).waitFor();
  await page.locator(".profile-matches tr", { hasText: "Lamp" }).getByRole("link").click();
  await page.getByRole("heading", { name: "Lamp" }).waitFor();
  await page.locator(".replay-view button", { hasText: "First" }).waitFor();
  assert.match(page.url(), new RegExp(match));
});
