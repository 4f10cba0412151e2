// An event's pages: the organiser's controls, and each face that a player may meet.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertAccessible, screenshot } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { actOnEvent, createEvent, readEvent } from "../support/events.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";
import { cuttableLine, inRoom, pressKey, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const SOLO = { game: "minesweeper", options: { level: "expert" } };
const DUEL = { game: "minesweeper", options: { mode: "duel", turn_seconds: 600 } };

const face = (page, state) => page.locator(`.event-own[data-state="${state}"]`).waitFor();
const roundNames = (page) => page.locator(".event-rounds b").allTextContents();
const confirm = (page) => page.locator("dialog[open] .row.end .danger").click();
const keyOfFocus = (page) => page.evaluate(() => document.activeElement.dataset.key);

async function check(page, name) {
  await assertAccessible(page);
  await screenshot(page, `event-${name}`);
}

async function joinAs(page, name) {
  await page.locator(".event [name=name]").fill(name);
  await page.keyboard.press("Enter");
  await page.locator(".event-foot .name").waitFor();
}

async function addGuests(server, code, names) {
  const guests = await Promise.all(names.map((name) => connectPlayer(server, name)));
  await Promise.all(guests.map((guest) => actOnEvent(server, guest, code, "join")));
  return guests;
}

async function organise(t) {
  const server = await startServer(t, { "base-path": "/games/" });
  const page = await stage.open(t, "?page=lobby", { server, timezoneId: "Asia/Seoul" });
  await page.route("**/api/events", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), wait_s: 600 } }),
  );
  await pressKey(page, "host-event");
  await pressKey(page, "create");
  await see(page, "Add at least one round.");
  await pressKey(page, "night-0");
  await page.locator('[data-key="earlier-2"]').press("Enter");
  assert.equal(await keyOfFocus(page), "later-1");
  for (const round of [6, 5, 4]) await pressKey(page, `drop-${round}`);
  await page.locator("[name=title]").fill("Friday <b>night</b>");
  const day = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  await page.locator("[name=starts_at]").fill(`${day}T20:00`);
  await page.reload();
  await pressKey(page, "change-2");
  await page.locator("label:has([name=level][value=custom])").click();
  assert.equal(await page.locator("[name=mode][value=coop]").count(), 0);
  await page.locator("dialog [name=mines]").fill("9999");
  await page.locator("dialog [type=submit]").click();
  assert.deepEqual(await roundNames(page), ["1. Minus Auction", "2. Minesweeper", "3. Snake"]);
  await page.locator("[name=name]").fill("Olga");
  await pressKey(page, "create");
  await see(page, /^Round 2: Too many mines/);
  await check(page, "setup");
  await pressKey(page, "drop-2");
  await pressKey(page, "create");

  const code = await page.locator(".event[data-phase=waiting]").getAttribute("data-code");
  const created = await readEvent(server, code);
  assert.equal(created.starts_at, Date.parse(`${day}T11:00Z`));
  assert.equal(await page.locator("h1").textContent(), "Friday <b>night</b>");
  assert.match(await page.locator(".invite-link input").inputValue(), /\/games\/\?event=\w{6}$/);
  const abroad = await stage.open(t, "?page=lobby", { server, timezoneId: "UTC" });
  await abroad.locator(".lobby-code input").fill(` ${code.toLowerCase()}`);
  await abroad.keyboard.press("Enter");
  await see(abroad, /^Starts .*11:00\sAM UTC$/);
  await joinAs(abroad, "Mina");

  // The list is redrawn as people come, under a focus that stays.
  const mina = (await readEvent(server, code)).standings[0].player.id;
  await page.locator(`[data-key="player-${mina}"]`).focus();
  const names = Array.from({ length: 21 }, (_, i) => `Guest ${i + 1}`);
  await addGuests(server, code, names.slice(0, 5));
  await see(page, "Players · 6");
  assert.equal(await keyOfFocus(page), `player-${mina}`);
  await addGuests(server, code, names.slice(5));
  await see(page, "1–20 of 22");
  await check(page, "organiser-waiting");
  await page.locator('.event-roster [data-key="find"]').fill(" MI na");
  await pressKey(page, `player-${mina}`);
  await pressKey(page, "remove");
  await confirm(page);
  await face(abroad, "removed");
  await page.getByRole("button", { name: "Let back in: Mina" }).click();
  await face(abroad, "ready");

  await pressKey(page, "add-round");
  await page.locator("label:has([name=game][value=pingpong])").click();
  await page.locator("dialog [type=submit]").click();
  await see(page, "3. Ping-pong");
  await pressKey(page, "drop-2");
  await confirm(page);
  await see(page, "2. Ping-pong");
  await pressKey(page, "edit");
  await page.locator("[name=starts_at]").fill("");
  await page.locator("[name=pause_s]").selectOption("600");
  await page.locator("dialog [type=submit]").click();
  await see(page, "It starts when you say so.");

  // What is being typed on another page is not thrown away.
  await abroad.locator('#nav a[href="?page=lobby"]').click();
  await abroad.locator(".escort").waitFor();
  await abroad.locator(".lobby-code input").fill("AB");
  await pressKey(page, "next");
  await see(abroad, "Your table is ready");
  assert.equal(await abroad.locator(".lobby-code input").inputValue(), "AB");
  await pressKey(abroad, "escort");
  await inRoom(abroad, "waiting");
  assert.equal(await abroad.locator(".escort").count(), 0);
  await page.locator('[data-key="end-4"]').waitFor();
  await check(page, "organiser-playing");
  for (const number of [1, 2, 3, 4]) {
    await pressKey(page, `end-${number}`);
    await confirm(page);
  }
  await face(abroad, "ended");
  await see(abroad, /^Starts in (10:00|9:\d\d)$/);

  await pressKey(page, `player-${mina}`);
  await pressKey(page, "hand-over");
  await confirm(page);
  await page.locator(".event-run").waitFor({ state: "detached" });
  await pressKey(abroad, "finish");
  await confirm(abroad);
  await see(abroad, "You finished #1 of 22, with 100 points.");
  await pressKey(abroad, "round-1");
  assert.match(await abroad.locator(".event-results > li").first().textContent(), /Mina\+100/);
  await check(abroad, "afterwards");

  await abroad.goto(`${server.url}?page=profile`);
  await abroad.getByRole("row", { name: /Friday <b>night<\/b>.*#1 of 22/ }).waitFor();
  await abroad.route("**/assets/portal-*", () => {});
  await abroad.goto(server.url);
  await abroad.locator(`.yours-events [data-code="${code}"]`).waitFor();
}

async function playOnPhone(t) {
  const { server } = stage;
  const organiser = await connectPlayer(server, "Olga");
  const rounds = [DUEL, SOLO, SOLO, SOLO];
  const { code } = await createEvent(server, organiser, { rounds, wait_s: 600 });
  const act = (action, body) => actOnEvent(server, organiser, code, action, body);
  const endTables = async () => {
    for (const { room, state } of (await readEvent(server, code)).tables)
      if (state !== "over") await act("end-table", { room });
  };
  const rivals = await addGuests(server, code, ["Joon", "Sora"]);
  const [{ room: duel }] = (await act("next")).tables;
  for (const rival of rivals) await rival.join(duel);

  const phone = await stage.open(t, null, { phone: true, language: "ko" });
  const line = await cuttableLine(phone);
  let reads = 0;
  phone.on("request", (request) => (reads += request.url().endsWith(`api/events/${code}`)));
  await phone.goto(`${server.url}?event=${code}`);
  await face(phone, "outside");
  await check(phone, "phone-join");
  await joinAs(phone, "민아");
  await face(phone, "late");
  await pressKey(phone, "watch-1");
  assert.equal((await inRoom(phone)).code, duel);

  // From another's table, and across a lost connection in which that one is ended.
  await line.cut();
  await endTables();
  await act("next");
  await line.mend();
  await see(phone, "2/4 라운드");
  const table = await inRoom(phone);
  await phone.reload();
  assert.deepEqual(await inRoom(phone), table);
  await see(phone, /^제한 시간 [23]:\d\d$/);
  const offered = '[data-key="invite"], [data-key="options"], [data-key="menu"], [data-key="seat"]';
  assert.equal(await phone.locator(offered).count(), 0);
  const aids = ":is([data-tool=hint], [data-tool=pause], .mines-setup):not([hidden])";
  assert.equal(await phone.locator(`${aids}, .mines-face:enabled`).count(), 0);
  await check(phone, "phone-table");

  // Whoever steps out is not sent back.
  await phone.evaluate(() => document.querySelector('#nav a[href="?page=lobby"]').click());
  await see(phone, "내 테이블이 준비됐어요");
  await pressKey(phone, "escort");
  await inRoom(phone);
  await pressKey(phone, "to-event");
  await face(phone, "seated");
  await pressKey(phone, "to-table");
  await inRoom(phone);
  const board = await phone.locator(".stage-view canvas").first().boundingBox();
  // Pressed by the page itself, since a slow machine would miss the few seconds that it is there.
  const stayed = phone.waitForFunction(() => {
    const stay = document.querySelector('[data-key="stay"]');
    stay?.click();
    return stay;
  });
  await until(async () => {
    // The end card will cover the lower half.
    const [x, y] = [board.width, board.height / 3].map((side) => Math.random() * side);
    await phone.touchscreen.tap(board.x + x, board.y + y);
    return phone.locator(".room[data-phase=over]").count();
  }, "a mine");
  await stayed;
  await see(phone, "다음 라운드가 시작되면 바로 이동해요.");
  await see(phone, /^이벤트 점수 현재 \+\d+점$/);
  await pressKey(phone, "again");
  await face(phone, "played");
  await pressKey(phone, "leave");
  await face(phone, "away");
  await endTables();
  assert.equal((await act("next")).tables.length, 2);
  await pressKey(phone, "return");
  await face(phone, "late");
  await endTables();

  await line.cut();
  await act("add-round", SOLO);
  await act("next");
  await endTables();
  await line.mend();
  await face(phone, "absent");
  assert.equal(reads, 1);
  await act("finish");
  await phone.locator(".event-podium").waitFor();
  await check(phone, "phone-afterwards");
  await phone.goto(`${server.url}?room=${code}`);
  await phone.locator(".event-podium").waitFor();
}

// Side by side, since each mostly waits for news.
describe("an event's pages", { concurrency: true }, () => {
  test("an organiser sets a night up under a sub-path, and runs it", organise);
  test("a phone is taken to its tables and back, and never polls", playOnPhone);
});
