import assert from "node:assert/strict";
import { test } from "node:test";
import { admin } from "../support/api.js";
import { assertAccessible, screenshot } from "../support/browser.js";
import { connectPlayer } from "../support/client.js";
import { guest, signup } from "../support/http.js";
import { connectAccount, enter, keepRoom, playDuel, roomsOf } from "../support/kept-rooms.js";
import { inRoom, person, pressKey, see, sharedStage } from "./shell.js";

const stage = sharedStage();
const dialog = (page) => page.locator("dialog[open]").last();
const answer = (page, name) => dialog(page).getByRole("button", { name, exact: true }).click();

/** Without home's 3D picker, which would take most of the time. */
async function openAs(t, { token }, query, options) {
  const page = await stage.open(t, null, options);
  await page.context().addCookies([{ name: "nolpan_token", value: token, url: stage.server.url }]);
  await page.route("**/assets/portal-*", (route) => route.abort());
  await page.goto(stage.server.url + query);
  return page;
}

async function look(page, name) {
  await assertAccessible(page);
  await screenshot(page, `kept-${name}`);
}

test("an account keeps a room from home, finds it there, and closes it", async (t) => {
  const mina = await signup(stage.server, "Mina");
  const page = await openAs(t, mina, "");
  await see(page, "A room that you keep is still there next week.");
  await page.getByRole("link", { name: "Keep a new room" }).click();
  assert.ok(await dialog(page).locator("[name=keep]").isChecked());
  await dialog(page).locator("[name=title]").fill("<b>Friday</b> 7pm");
  await look(page, "new");
  await page.keyboard.press("Enter");
  const { code } = await inRoom(page, "waiting");
  await page.locator(".room-bar .badge", { hasText: "Kept" }).waitFor();

  await pressKey(page, "menu");
  await look(page, "menu");
  await dialog(page).locator("[name=keep]").uncheck();
  await answer(page, "Save");
  await answer(page, "Stop keeping it");
  await page.locator('[data-key="keep"]').waitFor();
  await look(page, "waiting");
  assert.deepEqual(await roomsOf(stage.server, mina), []);
  await pressKey(page, "keep");
  await see(page, "Kept. You will find it");

  await pressKey(page, "menu");
  await answer(page, "Leave the room");
  const tile = page.locator(`.yours [data-code="${code}"]`);
  assert.match(await tile.innerText(), /<b>Friday<\/b> 7pm\s+Minesweeper · (today|yesterday)/);
  await look(page, "home");
  const close = tile.getByRole("button", { name: "Close the room" });
  await close.click();
  await answer(page, "Cancel");
  assert.equal((await roomsOf(stage.server, mina)).length, 1);
  await close.press("Enter");
  await answer(page, "Close the room");
  await tile.waitFor({ state: "detached" });
  await page.locator("a:focus", { hasText: "Keep a new room" }).waitFor();
  assert.deepEqual(await roomsOf(stage.server, mina), []);
});

test("on a phone, in Korean, the owner sees the running score, starts anew and closes", async (t) => {
  const owner = await connectAccount(stage.server, "하늘");
  await keepRoom(owner);
  const code = await keepRoom(owner, { title: "금요일 저녁 7시" });
  const joon = await enter(stage.server, "준호", code);
  await playDuel(joon, owner, owner);
  await joon.ok({ type: "leave" });
  await owner.ok({ type: "configure", game: "auction" });
  await owner.close();

  const page = await openAs(t, owner, "", { phone: true, language: "ko" });
  const tile = page.locator(`.yours [data-code="${code}"]`);
  assert.ok((await tile.boundingBox()).y < 400);
  await look(page, "home-phone");
  await tile.getByRole("link").click();
  await inRoom(page, "waiting");
  await pressKey(page, "side");
  assert.equal(await person(page, "준호").locator("> b").innerText(), "2");
  await look(page, "score-phone");
  await page.keyboard.press("Escape");

  await pressKey(page, "menu");
  await look(page, "menu-phone");
  await answer(page, "점수 새로 시작");
  await see(page, "모두의 점수가 0으로");
  await answer(page, "점수 새로 시작");
  await person(page, "준호").waitFor({ state: "detached" });

  await pressKey(page, "menu");
  await answer(page, "방 닫기");
  await see(page, "‘금요일 저녁 7시’ 방이");
  await answer(page, "방 닫기");
  await see(page, "방이 닫혔어요.");
  assert.equal(await page.locator(".toast").count(), 0);
  assert.equal((await roomsOf(stage.server, owner)).length, 1);
});

test("a guest is offered an account, and as a stand-in only the lock", async (t) => {
  const visitor = await guest(stage.server, "Visitor");
  const page = await openAs(t, visitor, "?page=lobby&new=kept");
  const keep = dialog(page).locator("[name=keep]");
  assert.deepEqual([await keep.isDisabled(), await keep.isChecked()], [true, false]);
  await look(page, "guest");
  await page.getByRole("link", { name: "Sign up to keep rooms" }).click();
  await see(page, "Create account");

  const owner = await connectPlayer(stage.server, await signup(stage.server, "Away"));
  const code = await keepRoom(owner, { title: "Club" });
  await owner.ok({ type: "leave" });
  await page.goto(`${stage.server.url}?room=${code}`);
  await inRoom(page, "waiting");
  await pressKey(page, "menu");
  await see(page, "Only its owner can change");
  assert.equal(await dialog(page).locator("input").count(), 1);
  await look(page, "stand-in");
  await dialog(page).getByRole("checkbox").check();
  await answer(page, "Save");
  await page.locator(".room-bar .badge", { hasText: "Locked" }).waitFor();
});

test("a member finds the club's room at home, and an admin lists and closes it", async (t) => {
  const code = await keepRoom(await connectAccount(stage.server, "Chair"), {
    title: "Chess night",
  });
  const page = await openAs(t, await signup(stage.server, "Member"), `?room=${code}`);
  await inRoom(page, "waiting");
  await page.goto(stage.server.url);
  await page.getByRole("link", { name: "Back to “Chess night”" }).waitFor();
  const tile = page.locator(`.yours [data-code="${code}"]`);
  await tile.getByRole("link", { name: "Enter" }).waitFor();
  assert.equal(await tile.getByRole("button").count(), 0);
  await look(page, "visited");

  await admin(stage.server, "promote", "Member");
  await page.goto(`${stage.server.url}?page=admin`);
  const row = page.locator(".admin-list li", { hasText: /Chess night.*Last visit/ });
  await row.scrollIntoViewIfNeeded();
  await look(page, "admin");
  await row.getByRole("button").click();
  await page.locator("dialog .danger").click();
  await row.waitFor({ state: "detached" });
});
