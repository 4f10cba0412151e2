import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { startServer } from "../support/server.js";
import { until } from "../support/wait.js";
import { enterAs, inRoom, press, pressKey, see, sharedStage } from "./shell.js";

const stage = sharedStage();

async function openRoom(server, game, title, options, fields) {
  const host = await connectPlayer(server, `Host of ${game}`);
  await host.create(game, options, { title, ...fields });
  return host;
}

const titles = (page) => page.locator(".room-front .room-title").allTextContents();
const showing = (page, count) => until(async () => (await titles(page)).length === count);

test("the lobby is live, pages, filters, and a card flips to let you in", async (t) => {
  const server = await startServer(t);
  const page = await stage.open(t, "?page=lobby", { server });
  await see(page, "No open rooms yet.");
  await openRoom(server, "auction", "Hidden", {}, { private: true });
  const auction = await openRoom(server, "auction", "Bids");
  for (let n = 1; n <= 7; n++) await openRoom(server, "minesweeper", `Mines ${n}`);
  await showing(page, 6);
  const first = await titles(page);
  await press(page, "Next page");
  await showing(page, 2);
  const all = new Set([...first, ...(await titles(page))]);
  assert.deepEqual([all.size, all.has("Hidden")], [8, false]);
  await press(page, "Previous page");
  await showing(page, 6);
  assert.deepEqual(await titles(page), first);

  await page.getByRole("radio", { name: "Minus Auction" }).check();
  await showing(page, 1);
  await page.getByRole("button", { name: /Bids.*Host of auction/ }).press("Enter");
  await auction.ok({ type: "add_bot" });
  await page.locator(".room-count", { hasText: "2/6" }).waitFor({ state: "attached" });
  await page.keyboard.press("Enter");
  await enterAs(page, "Mina");
  assert.equal((await inRoom(page, "waiting")).code, auction.room.code);
});

test("New Room opens one, and its code lets a friend in", async (t) => {
  const page = await stage.open(t, "?page=lobby");
  await press(page, "New Room");
  await page.getByLabel("Nickname").fill("Mina");
  await page.getByLabel("Title").fill("x".repeat(500));
  await press(page, "Create");
  await see(page, "Title: too long");
  await page.getByLabel("Title").fill("Friday");
  await press(page, "Create");
  const { code } = await inRoom(page, "waiting");

  const friend = await stage.open(t, "?page=lobby");
  await see(friend, "Friday");
  await friend.getByLabel("Room code").fill(` ${code.toLowerCase()} `);
  await press(friend, "Join");
  await enterAs(friend, "Joon");
  await see(friend, "Waiting for Mina to start.");
  await press(page, "Press to Start");
  await inRoom(friend);
  await pressKey(friend, "menu");
  await press(friend, "Leave the room");
  await see(page, "Joon left");

  await friend.locator(".room-front", { hasText: "Friday" }).click();
  await friend.getByRole("link", { name: "Watch" }).click();
  await see(page, "Watching · 1");
  await friend.getByRole("link", { name: "Take a seat" }).click();
  await see(page, "Players · 2/32");
});

for (const [language, phone] of [
  ["en", false],
  ["ko", true],
]) {
  test(`axe finds no serious fault on any screen (${language})`, async (t) => {
    const options = { mode: "coop", width: 3, height: 1, layout: [[0, 0]] };
    const host = await openRoom(stage.server, "minesweeper", "Axe", options, { password: "moon" });
    const page = await stage.open(t, null, { language, phone, deviceScaleFactor: 1 });
    const check = async (selector) => {
      await page.locator(selector).first().waitFor();
      await assertAccessible(page);
      const overflow = await page.evaluate(() =>
        [document.body, document.querySelector(".screen")].some((e) => e.scrollWidth > innerWidth),
      );
      assert.ok(!overflow, `${selector} is wider than the screen`);
    };
    const checkDialog = async (opener) => {
      await opener;
      await check("dialog");
      await page.keyboard.press("Escape");
    };
    await page.route("**/assets/portal-*", (route) => route.abort());
    await page.goto(stage.server.url);
    await check(".picker[data-portal]");
    await pressKey(page, "lobby");
    await page.locator(`[data-code="${host.room.code}"] .room-front`).click();
    await check(".flipped");
    await checkDialog(page.locator(".lobby-head .primary").click());
    await pressKey(page, "join");
    await check(".gate");
    await enterAs(page, "민아");
    await page.locator("input[name=password]").fill("moon");
    await page.keyboard.press("Enter");
    await check(".waiting-main");
    await host.start();
    await host.ok({ type: "click", x: 2, y: 0 });
    await host.ok({ type: "chat", text: "gg" });
    await check(".end-card");
    await checkDialog(pressKey(page, "invite"));
    await host.ok({ type: "leave" });
    await checkDialog(pressKey(page, "options"));
    await checkDialog(pressKey(page, "menu"));
    if (phone) await pressKey(page, "side");
    await check(".chat");
  });
}
