import assert from "node:assert/strict";
import { test } from "node:test";
import { sql } from "../store/past.js";
import { admin, ask, RECORD_BOARD, winGame } from "../support/api.js";
import { assertAccessible } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { guest, PASSWORD, signup } from "../support/http.js";
import { until } from "../support/wait.js";
import { openAs, playAuction, playSnake, submit } from "./account/people.js";
import { press, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const SETTLED = ".ranks-rows:not([aria-busy])";

/** Each row's rank and name. */
async function rowsOf(page) {
  await page.locator(`${SETTLED} table`).waitFor();
  return page.$$eval("tbody tr", (rows) =>
    rows.map((row) => `${row.cells[0].textContent} ${row.querySelector("bdi").textContent}`),
  );
}

test("ties keep their ranks forward and back, around a player and among friends", async (t) => {
  const { server } = stage;
  const names = Array.from({ length: 110 }, (_, i) => `Tied ${i}`);
  const people = await Promise.all(names.map((name) => guest(server, name)));
  await Promise.all(people.map((who) => playSnake(server, who)));
  const first = await ask(server, "GET leaderboards/snake?limit=100");
  const rest = await ask(server, `GET leaderboards/snake?limit=100&cursor=${first.next}`);
  const all = [...first.rows, ...rest.rows];
  const expected = all.map(({ rank, player }) => `${rank} ${player.name}`);
  assert.equal(all[49].rank, all[109].rank);

  const me = people.find(({ player }) => player.id === all[70].player.id);
  const page = await openAs(t, stage, me, "?page=leaderboards");
  await page.getByLabel("Snake").check();
  for (const [way, from] of [
    [null, 0],
    ["Next", 50],
    ["Next", 100],
    ["Previous", 50],
  ]) {
    if (way) await press(page, way);
    assert.deepEqual(await rowsOf(page), expected.slice(from, from + 50));
  }
  await page.reload();
  assert.deepEqual(await rowsOf(page), expected.slice(50, 100));
  await press(page, "Previous");
  assert.deepEqual(await rowsOf(page), expected.slice(0, 50));
  assert.equal(await page.locator("tbody .badge", { hasText: "Guest" }).count(), 50);
  assert.equal(await page.locator("tbody a[href*='page=replay']").count(), 50);

  await page.getByLabel("Around me").check();
  assert.ok((await rowsOf(page)).slice(20, 30).includes(expected[70]));
  await page.getByLabel("Week").check();
  await page.getByLabel("Friends", { exact: true }).check();
  const typed = ` ${all[105].player.name.toUpperCase()} ,, nobody，${all[3].player.name}`;
  await page.getByLabel("Friends' names").fill(typed);
  await page.keyboard.press("Enter");
  const friends = [3, 70, 105].map((i) => expected[i]);
  assert.deepEqual(await rowsOf(page), friends);
  await page.reload();
  assert.deepEqual(await rowsOf(page), friends);
  assert.ok(await page.getByLabel("Week").isChecked());
  const href = await page.getByRole("link", { name: "CSV" }).getAttribute("href");
  const csv = await (await page.request.get(server.url + href)).text();
  assert.equal(csv.trim().split("\n").length, 4);
});

test("a name of any kind is found among friends, and an invisible one can be pressed", async (t) => {
  const { server } = stage;
  const names = ["Kim, Joon", "金、俊", "../x/metrics", "a+b&c=#?%;", "Unseen"];
  const people = await Promise.all(names.map((name) => signup(server, name)));
  await Promise.all(people.map((who) => playSnake(server, who)));
  const { id } = people.at(-1).player;
  sql(
    server,
    `PRAGMA wal_autocheckpoint = 0; UPDATE entries SET name = char(821) WHERE player = '${id}';
    UPDATE players SET name = char(821), name_key = char(821) WHERE id = '${id}'`,
  );
  const page = await stage.open(t, "?page=leaderboards&board=snake");
  await page.getByLabel("Friends", { exact: true }).check();
  await page
    .getByLabel("Friends' names")
    .fill("Kim， Joon, 金、俊,../x/metrics、a+b&c=#?%;,\u0335");
  await page.keyboard.press("Enter");
  const shown = [...names.slice(0, -1), "\u0335(invisible name)"];
  await until(async () => (await rowsOf(page)).length === shown.length);
  const links = await page.locator("tbody bdi").allTextContents();
  assert.deepEqual(links.sort(), [...shown].sort());
  await page.locator("tbody a", { hasText: "(invisible name)" }).click();
  await page.getByRole("heading", { level: 1, name: "(invisible name)" }).waitFor();
});

test("the daily's dates, an empty board, a bad address and no connection each have a face", async (t) => {
  const page = await stage.open(t, "?page=leaderboards&board=minesweeper-daily&date=2024-03-01");
  await see(page, "No results yet.");
  const asked = page.waitForRequest(/minesweeper-daily\?date=2024-02-29$/);
  await press(page, "The day before");
  await asked;
  await page.context().setOffline(true);
  await press(page, "The day after");
  await see(page, "No connection to the server.");
  await page.context().setOffline(false);
  await press(page, "Try again");
  await see(page, "No results yet.");
  for (const [query, text] of [
    ["board=chess", "There is no such leaderboard."],
    ["period=year", "Period: this value cannot be used."],
    ["cursor=x", "Page: this value cannot be used."],
  ]) {
    await page.goto(`${stage.server.url}?page=leaderboards&${query}`);
    await see(page, text);
  }
});

test("a name stays text, and leads to its profile", async (t) => {
  const page = await stage.open(t, null);
  for (const name of ["<img src=x> &amp; {n}", "a/b?c#d%20+;", "../.."]) {
    const account = await signup(stage.server, name);
    await winGame(await connectPlayer(stage.server, account));
    await page.goto(`${stage.server.url}?page=leaderboards&board=${RECORD_BOARD}`);
    await page.getByRole("link", { name, exact: true }).click();
    assert.equal(await page.locator(".profile h1").innerText(), name);
    await page.getByRole("link", { name: "Replay" }).first().click();
    assert.equal(await page.locator(".replay-name").innerText(), name);
    assert.equal(await page.locator("main img").count(), 0);
  }
});

for (const [language, phone] of [
  ["en", false],
  ["ko", true],
]) {
  test(`every page is accessible, translated and as wide as the screen: ${language}`, async (t) => {
    const { server } = stage;
    const accounts = await Promise.all(
      ["별빛수달", "Rival", "Third"].map((name) => signup(server, name + language)),
    );
    await admin(server, "promote", accounts[0].player.name);
    const { over } = await playAuction(server, accounts);
    const player = await connectPlayer(server, accounts[0]);
    for (let i = 0; i < 4; i++) await winGame(player);

    const page = await stage.open(t, null, { language, phone });
    const check = async (ready) => {
      await page.locator(ready).first().waitFor();
      await assertAccessible(page);
      const text = await page.locator("body").innerText();
      assert.doesNotMatch(
        text,
        /\b(me|ranks|profile|replay|admin|account|board)\.[a-z]|undefined|NaN/,
      );
      const spare = await page.$eval(".screen", (all) => all.clientWidth - all.scrollWidth);
      assert.equal(spare, 0, ready);
    };
    const visit = async (query, ready) => {
      await page.goto(`${server.url}?page=${query}`);
      await check(ready);
    };
    await visit("account&card=recover", "[data-card=recover]");
    await visit("account&card=signup", "[data-card=signup]");
    await submit(page, { name: `Newcomer ${language}`, password: PASSWORD });
    await check(".me-code");
    await page.context().clearCookies();
    await visit("account", "[data-card=login]");
    await submit(page, { login: accounts[0].player.name, password: PASSWORD });
    await check(".me-menu");
    await page.locator(".me-danger").click();
    await check("dialog form");
    await visit(`leaderboards&board=${RECORD_BOARD}`, "tr[aria-current]");
    await visit("profile", ".profile:has(.profile-plot):has(.account-titled small:not(:empty))");
    await visit("admin", ".admin-list");
    await visit(`replay&match=${over.match}`, ".replay-transport[data-state]");
  });
}
